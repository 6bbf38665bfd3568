#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/notes.hpp>

#include "document/document.hpp"
#include "workbench/edit_preview.hpp"
#include "workbench/frame.hpp"
#include "workbench/selection.hpp"
#include "workbench/transport.hpp"

namespace shove::editor {

/// What is on show: a document at a place in its run, with a selection. It changes no document.
class Viewer : public Transport {
 public:
  [[nodiscard]] const Document& document() const { return document_; }
  /// How often another document has been opened.
  [[nodiscard]] int openings() const { return openings_; }
  /// The document's scene, with any unkept driving.
  [[nodiscard]] const ScenePtr& running_scene() const {
    return unkept_driving_ ? unkept_driving_ : document_.scene();
  }
  [[nodiscard]] const scene::Scene& scene() const { return *running_scene(); }
  /// Unkept driving is steering and drags that play, but are no part of the document.
  [[nodiscard]] bool has_unkept_driving() const { return unkept_driving_ != nullptr; }
  [[nodiscard]] const scene::Notes& notes() const { return notes_; }

  /// What to draw. Valid until the next call that changes anything.
  [[nodiscard]] const Frame& frame();
  [[nodiscard]] const FrameFilter& filter() const { return filter_; }
  void set_filter(const FrameFilter& filter);
  /// The run as an edit finds it, with the previewed edit if there is one.
  [[nodiscard]] const scene::Runner& present();

  [[nodiscard]] const Selection& selection() const { return selection_; }
  void select(Selection selection);
  /// Those that exist now, as they are now.
  [[nodiscard]] std::vector<scene::Body> selected_bodies();

  using Transport::go_to;
  /// Also selects these bodies.
  void go_to(int step, const std::vector<std::string>& bodies);
  /// Goes to the deepest overlap of the steps so far, and selects its pair. False if there is none.
  bool go_to_deepest_overlap();

 protected:
  explicit Viewer(Document document);

  /// At step 0, with nothing selected or hidden. Throws Error, and changes nothing, if it cannot be
  /// played.
  void show_document(Document document);
  /// From the document, if they have changed there.
  void read_notes();
  /// After the document or the unkept driving has changed.
  void scene_changed();
  [[nodiscard]] const scene::Runner& shown_runner();

  Document document_;
  ScenePtr unkept_driving_;
  std::optional<EditPreview> preview_;
  scene::Notes notes_;
  std::string notes_text_;  ///< The document's, as last read.

 private:
  [[nodiscard]] std::optional<BreakHit> after_step() override;
  [[nodiscard]] BodyId walked_body() const override;
  [[nodiscard]] bool may_look_ahead() const override { return !document_.in_gesture(); }

  Selection selection_;
  FrameFilter filter_;
  int openings_ = 0;
  Frame frame_;                     ///< It points into the timeline.
  std::uint64_t framed_trace_ = 0;  ///< The serial of the trace whose moment it shows, or 0.
  Trace survey_;
};

}  // namespace shove::editor
