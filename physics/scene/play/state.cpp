#include "play/state.hpp"

#include <array>
#include <concepts>
#include <limits>
#include <optional>
#include <set>
#include <unordered_map>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>
#include <shove/scene/text.hpp>

#include "format/event_kinds.hpp"
#include "format/names.hpp"
#include "json/reading.hpp"
#include "play/digests.hpp"
#include "world/memory_layout.hpp"

namespace shove::scene {
namespace {

using json::as_list;
using json::require;
using json::Value;

/// Raise it whenever the block's layout or meaning changes.
constexpr int state_version = 3;
constexpr int oldest_state_version = 1;

/// Ties the block to the bodies that it was saved with.
std::uint64_t digest_bodies(const std::vector<BodyDef>& bodies) {
  std::uint64_t hash = 0;
  for (const BodyDef& body : bodies) hash = digest(body, hash);
  return hash;
}

template <class Row>
constexpr std::size_t member_count = std::tuple_size_v<decltype(detail::layout<Row>)>;

/// A struct is a list of its members, in the order of a snapshot's bytes.
template <class Item>
std::string spell(const Item& item) {
  if constexpr (std::same_as<Item, float>) {
    return json_number(item);
  } else if constexpr (std::same_as<Item, Vec2>) {
    return json_vector(item);
  } else if constexpr (std::same_as<Item, EventType>) {
    return json_string(event_name(item));
  } else if constexpr (std::integral<Item>) {
    return fmt::format("{}", item);
  } else if constexpr (std::ranges::range<Item>) {
    return list_text(item, spell<typename Item::value_type>);
  } else {
    const auto members = [&](auto... member) { return std::array{spell(item.*member)...}; };
    return list_text(std::apply(members, detail::layout<Item>), std::identity());
  }
}

const std::vector<Value>& row(const Value& value, std::size_t size) {
  if (as_list(value).size() != size) json::refuse(value, fmt::format("a list of {}", size));
  return value.items;
}

/// How many items a struct's list has, and how many of those are its first members.
struct RowSize {
  std::size_t stored;
  std::size_t used = stored;
};

template <class Item>
void read_item(const Value& value, Item& item, std::optional<RowSize> old_size = {}) {
  if constexpr (std::same_as<Item, float>) {
    item = json::as_float(value);
  } else if constexpr (std::same_as<Item, Vec2>) {
    item = json::as_vector(value);
  } else if constexpr (std::same_as<Item, EventType>) {
    item = read_event_type(value);
  } else if constexpr (std::same_as<Item, bool>) {
    item = json::as_bool(value);
  } else if constexpr (std::unsigned_integral<Item>) {
    item = static_cast<Item>(json::as_unsigned(value, std::numeric_limits<Item>::max()));
  } else if constexpr (std::same_as<Item, BodyId>) {
    // The engine sizes its arrays by index, so a small file must not claim a huge one.
    item.index = static_cast<std::uint32_t>(json::as_unsigned(row(value, 2)[0], 4 * max_bodies));
    read_item(value.items[1], item.generation);
  } else if constexpr (std::ranges::range<Item>) {
    for (const Value& each : as_list(value)) read_item(each, item.emplace_back(), old_size);
  } else {
    const RowSize size = old_size.value_or(RowSize{member_count<Item>});
    const std::vector<Value>& items = row(value, size.stored);
    std::size_t next = 0;
    const auto read_next = [&](auto& member) {
      if (next < size.used) read_item(items[next++], member);
    };
    std::apply([&](auto... member) { (read_next(item.*member), ...); }, detail::layout<Item>);
  }
}

/// The block's name for each member of WorldMemory.
constexpr std::array<std::string_view, member_count<detail::WorldMemory>> memory_names{
    "bodies", "free_ids", "contacts", "events", "constraints", "last_rank", "solver_steps"};
static_assert(!memory_names.back().empty());

template <class Memory, class Visit>
void for_each_member(Memory& memory, Visit visit) {
  std::size_t next = 0;
  std::apply([&](auto... member) { (visit(memory_names[next++], memory.*member), ...); },
             detail::layout<detail::WorldMemory>);
}

detail::WorldMemory read_memory(const Value& block, int version) {
  detail::WorldMemory memory;
  if (version == state_version) {
    for_each_member(memory, [&](std::string_view name, auto& member) {
      read_item(require(block, name), member);
    });
    return memory;
  }
  // Versions 1 and 2 have shorter rows. The engine makes what they lack in the first step.
  read_item(require(block, "bodies"), memory.bodies, RowSize{version == 1 ? 5U : 8U});
  read_item(require(block, "free_ids"), memory.free_ids);
  read_item(require(block, "contacts"), memory.contacts, version == 1 ? RowSize{5} : RowSize{8, 6});
  read_item(require(block, "events"), memory.pending_events, RowSize{10});
  return memory;
}

/// Fills in the rules and the attachments. The scene's bodies match those of the image one to one.
void resolve_names(const Scene& scene, WorldImage& image) {
  std::unordered_map<std::string_view, BodyId> ids;
  const auto id_of = [&](std::string_view name) {
    if (ids.empty()) {
      for (std::size_t i = 0; i < scene.bodies.size(); ++i)
        ids[scene.bodies[i].name] = image.memory.bodies[i].id;
    }
    return ids.at(name);
  };
  for (const auto& [a, b, rule] : scene.pairs) {
    if (rule != PairRule{}) image.rules.push_back({id_of(a), id_of(b), rule});
  }
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (auto& attach = image.bodies[i].attach) attach->to = id_of(scene.bodies[i].attached_to);
  }
}

Resumed resume_from(const Scene& scene, const Value& block) {
  const int version = json::as_int(require(block, "version"));
  if (version < oldest_state_version || version > state_version) {
    throw Error(
        fmt::format("it has version {}, and this release uses version {}", version, state_version));
  }
  WorldImage image{scene.settings, {}, read_memory(block, version), {}};
  auto& [settings, bodies, memory, rules] = image;
  bodies.reserve(scene.bodies.size());
  for (const Body& body : scene.bodies) bodies.push_back(body.def);
  if (bodies.size() != memory.bodies.size() ||
      json::as_hash(require(block, "bodies_digest")) != digest_bodies(bodies)) {
    throw Error("the bodies have been edited since it was saved");
  }
  resolve_names(scene, image);
  if (json::as_hash(require(block, "pairs_digest")) != digest(rules)) {
    throw Error("the pairs have been edited since it was saved");
  }
  Resumed resumed{detail::recall(image, max_pairs), {}, {}};
  for (const detail::BodyMemory& body : memory.bodies) resumed.ids.push_back(body.id);
  for (const Value& item : as_list(require(block, "removed"))) {
    auto& [id, name] = resumed.removed.emplace_back();
    read_item(row(item, 2)[0], id);
    name = json::as_text(item.items[1]);
  }
  return resumed;
}

}  // namespace

Scene scene_of(const WorldImage& image, const std::function<Body(BodyId)>& appearance) {
  Scene scene;
  scene.settings = image.settings;
  std::set<BodyId> removed;
  for (const Event& event : image.memory.pending_events) removed.insert({event.a, event.b});
  removed.erase(bounds_id);
  for (std::size_t i = 0; i < image.bodies.size(); ++i) {
    removed.erase(image.memory.bodies[i].id);
    scene.bodies.push_back(appearance(image.memory.bodies[i].id));
    set_def(scene.bodies.back(), image.bodies[i],
            [&](BodyId owner) { return appearance(owner).name; });
  }
  for (const auto& [a, b, rule] : image.rules)
    scene.pairs.push_back({appearance(a).name, appearance(b).name, rule});
  ObjectText text;
  text.add("version", std::to_string(state_version));
  text.add("bodies_digest", json_string(hash_text(digest_bodies(image.bodies))));
  text.add("pairs_digest", json_string(hash_text(digest(image.rules))));
  for_each_member(image.memory, [&](std::string_view name, const auto& member) {
    text.add(name, spell(member));
  });
  text.add("removed", list_text(removed, [&](BodyId id) {
             return fmt::format("[{}, {}]", spell(id), json_string(appearance(id).name));
           }));
  scene.state = text.str();
  return scene;
}

Resumed resume(const Scene& scene) {
  const Value block = json::parse(scene.state);
  try {
    return resume_from(scene, block);
  } catch (const json::Misread& error) {
    const std::string path = json::path_to(block, *error.value);
    throw Error(fmt::format("state{}{}: {}", path.empty() ? "" : ".", path, error.what()));
  }
}

}  // namespace shove::scene
