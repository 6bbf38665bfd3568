#include "debug/influence.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace shove::editor {
namespace {

/// True if `to` has changed.
bool pass_on(const Influence::Causes& from, Influence::Causes& to) {
  bool changed = false;
  for (const std::size_t cause : from) {
    const bool full = to.size() >= Influence::most_followed;
    if (full && cause > *to.rbegin()) break;
    if (!to.insert(cause).second) continue;
    if (full) to.erase(std::prev(to.end()));
    changed = true;
  }
  return changed;
}

}  // namespace

void Influence::add_step(const scene::Runner& runner, const Trace& trace, bool follows_chases) {
  // A wall takes nothing in, and so passes nothing on from one neighbour to another.
  std::unordered_set<BodyId> walls{bounds_id};
  for (const TraceBody& body : trace.bodies) {
    if (body.activity == Activity::wall) walls.insert(body.id);
  }
  std::vector<std::pair<BodyId, BodyId>> acts;
  const auto add = [&](BodyId from, BodyId to, bool mutual) {
    if (!from || !to) return;
    if (!walls.contains(to)) acts.emplace_back(from, to);
    if (mutual && !walls.contains(from)) acts.emplace_back(to, from);
  };
  for (const TraceLoad& load : trace.loads) add(load.a, load.b, true);
  for (const TracePush& push : trace.pushes) add(push.a, push.b, push.shared);
  for (const Event& event : trace.events) {
    if (event.type != EventType::breakage) continue;
    acts.emplace_back(event.a, event.b);
    acts.emplace_back(event.b, event.a);
  }
  for (const TraceBody& body : trace.bodies) {
    if (!follows_chases || !runner.world().contains(body.id)) continue;
    const std::optional<scene::Chase>& chase = runner.appearance(body.id).chase;
    if (const auto* quarry = chase ? std::get_if<std::string>(&chase->to) : nullptr)
      add(runner.find(*quarry), body.id, false);
  }
  std::ranges::sort(acts);
  acts.erase(std::unique(acts.begin(), acts.end()), acts.end());
  for (const auto& [from, to] : acts) acts_on_[runner.name(from)].push_back(runner.name(to));
}

void Influence::spread(const Sources& sources) {
  const auto acts_on = std::exchange(acts_on_, {});
  std::vector<const std::string*> pending;
  pending.reserve(acts_on.size());
  for (const auto& entry : acts_on) pending.push_back(&entry.first);
  while (!pending.empty()) {
    const std::string& from = *pending.back();
    pending.pop_back();
    const auto targets = acts_on.find(from);
    if (targets == acts_on.end()) continue;
    Causes causes = reaching(from);
    if (const auto own = sources.find(from); own != sources.end()) pass_on(own->second, causes);
    for (const std::string& to : targets->second) {
      if (!causes.empty() && pass_on(causes, reached_[to])) pending.push_back(&to);
    }
  }
}

Influence::Causes Influence::reaching(const std::string& body) const {
  const auto found = reached_.find(body);
  return found != reached_.end() ? found->second : Causes{};
}

}  // namespace shove::editor
