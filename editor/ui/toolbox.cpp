#include "ui/toolbox.hpp"

#include <algorithm>

#include "debug/vectors.hpp"
#include "view/theme.hpp"

namespace shove::editor {
namespace {

/// A press that wanders less than this many points is a click.
constexpr float click_slop = 3;

}  // namespace

Toolbox::Toolbox(Services& services, const Parts& parts, Workbench& bench, ActionQueue& actions,
                 Panes& panes)
    : services_(services),
      parts_(parts),
      bench_(bench),
      actions_(actions),
      panes_(panes),
      kind_(&parts.tools.front()),
      tool_(kind_->make(services)) {}

void Toolbox::use(std::string_view id) {
  kind_ = &*std::ranges::find(parts_.tools, id, &ToolKind::id);
  renew();
  panes_.show(kind_->panel);
}

void Toolbox::renew() {
  cancel_stroke();
  tool_ = kind_->make(services_);
}

bool Toolbox::offer_keys(const std::string& shortcut) {
  if (in_stroke() || !tool_->takes(shortcut)) return false;
  actions_.defer([this, shortcut] {
    if (tool_->takes(shortcut)) tool_->key(shortcut);
    put_down_if_done();
  });
  return true;
}

void Toolbox::begin_stroke(const Pointer& pointer) {
  actions_.notice.clear();
  stroke_ = {pointer};
  bench_.begin_gesture();
  tool_->press(pointer);
}

bool Toolbox::stroke_lags(const Pointer& pointer) const {
  if (!stroke_) return false;
  if (!stroke_->moved) return length(pointer.pixel - stroke_->last.pixel) >= px(click_slop);
  return pointer.world != stroke_->last.world || pointer.shift != stroke_->last.shift;
}

void Toolbox::continue_stroke(const Pointer& pointer) {
  if (!stroke_lags(pointer)) return;
  stroke_ = {pointer, true};
  tool_->drag(pointer);
}

void Toolbox::end_stroke(const Pointer& pointer) {
  if (!stroke_) return;
  actions_.attempt([&] { continue_stroke(pointer); });
  actions_.attempt([&] { tool_->release(pointer); });
  tool_->forget_stroke();
  stroke_.reset();
  bench_.end_gesture();
  put_down_if_done();
}

void Toolbox::cancel_stroke() {
  if (!stroke_) return;
  stroke_.reset();
  tool_->forget_stroke();
  bench_.cancel_gesture();
}

void Toolbox::put_down_if_done() {
  if (!in_stroke() && tool_->done())
    use(keeps_tool && tool_->adds() ? kind_->id : tool_->successor());
}

}  // namespace shove::editor
