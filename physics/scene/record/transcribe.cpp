#include "record/transcribe.hpp"

#include <shove/scene/runner.hpp>

#include "format/names.hpp"

namespace shove::scene::record {
namespace {

class Namer {
 public:
  explicit Namer(const History& history) : wishes_(history.names) {}

  const std::string& operator()(BodyId id) {
    const auto [entry, is_new] = given_.try_emplace(id);
    if (is_new) {
      const auto wish = wishes_.find(id);
      entry->second =
          pool_.take(wish != wishes_.end() ? wish->second : "body" + std::to_string(id.index));
    }
    return entry->second;
  }

 private:
  const std::unordered_map<BodyId, std::string>& wishes_;
  std::unordered_map<BodyId, std::string> given_;
  NamePool pool_;
};

Action action_of(const Call& call, Namer& name) {
  if (const auto* added = std::get_if<Added>(&call)) return AddBody{{name(added->id), added->body}};
  if (const auto* removed = std::get_if<Removed>(&call)) return RemoveBody{name(removed->id)};
  if (const auto* changed = std::get_if<Changed>(&call)) {
    return difference({{}, changed->before}, {name(changed->id), changed->after});
  }
  if (const auto* pair = std::get_if<RuledPair>(&call))
    return SetPair{{name(pair->a), name(pair->b), pair->rule}};
  if (const auto* queried = std::get_if<Queried>(&call)) {
    Query query = queried->query;
    if (queried->ignore) query.filter.ignore = name(queried->ignore);
    return query;
  }
  return SetSettings{std::get<Settings>(call)};
}

}  // namespace

Scene transcribe(const History& history) {
  const Path path = path_to_present(history);
  Namer name(history);
  Scene scene = scene_of(path.start->image, [&](BodyId id) { return Body{name(id)}; });
  for (std::size_t step = 0; step < path.calls.size(); ++step) {
    scene.hashes.push_back(step == 0 ? path.start->hash
                                     : history.frame(path.start->step + step).hash);
    for (const Call* call : path.calls[step]) {
      scene.script.push_back({static_cast<int>(step), action_of(*call, name)});
    }
  }
  std::size_t folded = 0;  // Up to the last change before the first step.
  for (std::size_t i = 0; i < scene.script.size() && scene.script[i].step == 0; ++i) {
    if (!std::holds_alternative<Query>(scene.script[i].action)) folded = i + 1;
  }
  if (folded == 0) return scene;
  // The calls before the first step are often the level being built. Folded into the bodies, they
  // keep the recording from opening on an empty room.
  Runner runner(std::move(scene));
  for (; folded > 0; --folded) runner.apply_next_entry();
  return runner.capture();
}

}  // namespace shove::scene::record
