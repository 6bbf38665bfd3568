#include "workbench/edit_preview.hpp"

#include <utility>

namespace shove::editor {

EditPreview::EditPreview(const scene::Runner& present, std::string label)
    : start_(present), shown_(present), label_(std::move(label)) {
  for (const scene::ScriptEntry& entry : present.scene().script) {
    if (entry.step <= present.step_index()) cues_->script.push_back(entry);
  }
  start_.continue_with(cues_);
}

void EditPreview::show(std::vector<scene::SetBody> changes) {
  std::vector<scene::ScriptEntry>& script = cues_->script;
  script.resize(script.size() - changes_.size());
  changes_ = std::move(changes);
  for (const scene::SetBody& change : changes_) script.push_back({start_.step_index(), change});
  shown_ = start_;
  shown_.apply_script();
}

}  // namespace shove::editor
