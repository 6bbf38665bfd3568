#pragma once

#include <memory>
#include <string>
#include <vector>

#include <shove/scene/runner.hpp>

namespace shove::editor {

/// An edit tried out on a copy of the present, which is far cheaper than building a large scene
/// and its world anew.
class EditPreview {
 public:
  /// `present` must have applied its step's script.
  EditPreview(const scene::Runner& present, std::string label);

  /// Shows the present with these changes, in place of the earlier ones.
  void show(std::vector<scene::SetBody> changes);

  [[nodiscard]] const scene::Runner& runner() const { return shown_; }
  [[nodiscard]] const std::vector<scene::SetBody>& changes() const { return changes_; }
  [[nodiscard]] const std::string& label() const { return label_; }

 private:
  scene::Runner start_;
  scene::Runner shown_;
  /// Only a script: the entries that `start_` has applied, and then the changes.
  std::shared_ptr<scene::Scene> cues_ = std::make_shared<scene::Scene>();
  std::vector<scene::SetBody> changes_;
  std::string label_;
};

}  // namespace shove::editor
