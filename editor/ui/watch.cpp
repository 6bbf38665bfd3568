#include "ui/watch.hpp"

#include <exception>
#include <utility>

#include "document/edits.hpp"

namespace shove::editor {
namespace {

constexpr std::size_t most_bytes_a_frame = std::size_t{1} << 20U;
/// While the view trails the game by more steps, nothing is read. The game then skips ahead.
constexpr int most_lag = 1200;

}  // namespace

void Watch::start(std::unique_ptr<scene::live::Feed> feed) {
  bench_.set_game(nullptr);
  feed_ = std::move(feed);
  grows_ = false;
  breakpoints_.clear();
}

bool Watch::update() {
  if (!feed_) return false;
  const int ahead = bench_.timeline().length() - bench_.timeline().step();
  if (bench_.follows_game() && ahead > most_lag) return false;
  const bool was_at_end = bench_.step() >= bench_.timeline().length() && !bench_.moment();
  const bool was_held = holds_game();
  bool news = true;
  std::exception_ptr failure;
  try {
    news = feed_->poll(most_bytes_a_frame);
  } catch (const Error&) {
    failure = std::current_exception();
  }
  if (news) take_in(was_at_end, was_held);
  if (failure) std::rethrow_exception(failure);
  send_breakpoints();
  const bool caught_up = bench_.timeline().step() == bench_.timeline().length();
  if (!holds_game() || !bench_.follows_game() || !caught_up) return news;
  bench_.play(0);
  return true;
}

void Watch::take_in(bool was_at_end, bool was_held) {
  const ScenePtr run = feed_->run();
  const int unchanged_step = feed_->take_unchanged_step();
  if (run && run != runs_.latest()) {
    const bool attends = !has_run() || (shows_latest() && (was_at_end || bench_.follows_game()));
    bench_.set_game(nullptr);
    runs_.add(run, feed_->has_file());
    grows_ = true;
    if (attends && !bench_.document().modified() && files_.dialog.kind == DialogKind::none)
      show_latest();
  } else if (run && bench_.shows_game()) {
    const int length = bench_.timeline().length();
    bench_.take_in_growth(unchanged_step);
    // Word that the game is let go may come before its next step, or with it.
    const bool goes_on = bench_.timeline().length() > length || (has_game() && !holds_game());
    if (was_held && was_at_end && goes_on) bench_.follow_game();
  }
  if (feed_->has_game()) return;
  grows_ = false;
  breakpoints_.clear();
  bench_.set_game(nullptr);
}

std::string Watch::describe() const {
  if (!has_game())
    return (has_run() ? "The game has gone. Waiting at " : "Waiting for a game at ") +
           feed_->source() + ".";
  if (!grows_) return "Waiting for the game's next step.";
  if (!shows_latest()) return "A game is running.";
  if (holds_game()) return "The game is paused.";
  return bench_.follows_game() ? "Live." : "The game runs on.";
}

void Watch::show_latest() {
  if (!shows_latest()) show(runs_.latest());
  if (!grows_) return bench_.go_to(bench_.timeline().length());
  bench_.set_game(this);
  bench_.follow_game();
}

void Watch::save_before_quitting() {
  start(nullptr);
  const std::vector<ScenePtr> unsaved = runs_.unsaved();
  if (unsaved.empty()) return files_.quit();
  if (bench_.document().scene() != unsaved.front()) show(unsaved.front());
  files_.dialog.show(DialogKind::save_as);
  files_.dialog.then = [this] { files_.quit(); };
}

void Watch::show(ScenePtr run) {
  std::string title = run == runs_.latest() ? "The game" : "The game's previous run";
  // From one run of a game to the next, the user's place and notes still apply.
  const bool same_game = !bench_.document().title().empty();
  const scene::Notes notes = bench_.notes();
  Selection selection = bench_.selection();
  const Framing framing = files_.scenery.framing;
  files_.open(Document(std::move(run), std::move(title)));
  if (!same_game) return;
  bench_.edit_notes("Notes", [&](scene::Notes& own) { own = notes; });
  bench_.select(std::move(selection));
  files_.scenery.framing = framing;
}

void Watch::allow(std::optional<std::uint32_t> steps) {
  send(scene::live::Allow{steps});
  if (shows_latest()) show_latest();
}

void Watch::edit(const scene::Action& action) {
  std::vector<std::string> names = bodies_of({0, action});
  names.resize(2);
  if (const auto* set = std::get_if<scene::SetBody>(&action)) names[1] = set->values.attached_to;
  if (const auto* add = std::get_if<scene::AddBody>(&action)) names[1] = add->body.attached_to;
  send(scene::live::Edit{action, id_of(names[0]), id_of(names[1])});
}

void Watch::pull(const std::string& name, Vec2 target) {
  send(scene::live::Pull{id_of(name), target});
}

void Watch::send(const scene::live::Order& order) {
  if (!can_control())
    throw Error(
        "This game takes no orders; recorder.stream({.control = true}) lets it. Stop watching to "
        "edit its recording.");
  feed_->send(order);
}

void Watch::send_breakpoints() {
  if (!can_control()) return;
  const auto body = [&](const std::string& name) {
    return name.empty() ? std::nullopt : std::optional(id_of(name));
  };
  std::vector<scene::live::BreakAt> wanted;
  for (const Breakpoint& at : bench_.notes().breakpoints) {
    if (at.enabled && bench_.shows_game())
      wanted.push_back({at.kind, body(at.body), body(at.other), at.limit});
  }
  if (std::exchange(breakpoints_, wanted) != wanted) send(wanted);
}

}  // namespace shove::editor
