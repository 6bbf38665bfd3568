#include "play/state.hpp"

#include <set>
#include <unordered_map>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>
#include <shove/scene/text.hpp>

#include "format/event_kinds.hpp"
#include "format/names.hpp"
#include "json/reading.hpp"
#include "play/digests.hpp"

namespace shove::scene {
namespace {

using json::as_list;
using json::require;
using json::Value;

/// Raise it whenever the block's layout or meaning changes.
constexpr int state_version = 3;
/// Earlier versions have fewer items for each body, no constraints, and other items at the end of
/// each contact. The engine makes what is missing in the first step.
constexpr int oldest_state_version = 1;

/// Ties the block to the bodies that it was saved with.
std::uint64_t digest_bodies(const std::vector<BodyDef>& bodies) {
  std::uint64_t hash = 0;
  for (const BodyDef& body : bodies) hash = digest(body, hash);
  return hash;
}

std::string id_text(BodyId id) { return fmt::format("[{}, {}]", id.index, id.generation); }

std::string body_memory_text(const detail::BodyMemory& body) {
  return fmt::format("[{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]", id_text(body.id),
                     json_vector(body.last_move), body.awake, body.crush_steps,
                     json_vector(body.last_intended), body.has_moved, body.relaxation,
                     json_number(body.last_turn), body.rank, json_number(body.load),
                     json_number(body.core), json_vector(body.remainder));
}

std::string contact_text(const detail::ContactMemory& contact) {
  return fmt::format("[{}, {}, {}, {}, {}, {}]", contact.a, contact.b, json_number(contact.load),
                     json_vector(contact.normal), json_number(contact.depth),
                     json_number(contact.correction));
}

std::string constraint_text(const detail::ConstraintMemory& constraint) {
  return fmt::format("[{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]", constraint.a, constraint.b,
                     constraint.part_a, constraint.part_b, constraint.link, constraint.colour,
                     json_number(constraint.push), json_number(constraint.second_push),
                     json_number(constraint.friction), json_number(constraint.correction));
}

std::string event_text(const Event& event) {
  return fmt::format(R"(["{}", {}, {}, {}, {}, {}, {}, {}, {}, {}])", event_name(event.type),
                     id_text(event.a), id_text(event.b), event.user_a, event.user_b,
                     json_vector(event.point), json_vector(event.normal), json_number(event.mass),
                     json_number(event.distance), json_number(event.speed));
}

void add_memory(ObjectText& text, const detail::WorldMemory& memory) {
  text.add("bodies", list_text(memory.bodies, body_memory_text));
  text.add("free_ids", list_text(memory.free_ids, id_text));
  text.add("contacts", list_text(memory.contacts, contact_text));
  text.add("constraints", list_text(memory.constraints, constraint_text));
  text.add("last_rank", std::to_string(memory.last_rank));
  text.add("solver_steps", std::to_string(memory.solver_steps));
  text.add("events", list_text(memory.pending_events, event_text));
}

const std::vector<Value>& row(const Value& value, std::size_t size) {
  if (as_list(value).size() != size) json::refuse(value, fmt::format("a list of {}", size));
  return value.items;
}

std::uint32_t read_u32(const Value& value, std::uint32_t max = UINT32_MAX) {
  return static_cast<std::uint32_t>(json::as_unsigned(value, max));
}

BodyId read_id(const Value& value) {
  const auto& id = row(value, 2);
  // The engine sizes its arrays by index, so a small file must not claim a huge one.
  return {read_u32(id[0], 4 * max_bodies), read_u32(id[1])};
}

void read_constraints(const Value& block, detail::WorldMemory& memory) {
  for (const Value& item : as_list(require(block, "constraints"))) {
    const auto& lane = row(item, 10);
    memory.constraints.push_back({read_u32(lane[0]), read_u32(lane[1]), read_u32(lane[2]),
                                  read_u32(lane[3]), json::as_bool(lane[4]), read_u32(lane[5]),
                                  json::as_float(lane[6]), json::as_float(lane[7]),
                                  json::as_float(lane[8]), json::as_float(lane[9])});
  }
  memory.last_rank = read_u32(require(block, "last_rank"));
  memory.solver_steps = read_u32(require(block, "solver_steps"));
}

detail::WorldMemory read_memory(const Value& block, int version) {
  detail::WorldMemory memory;
  for (const Value& item : as_list(require(block, "bodies"))) {
    const auto& body = row(item, version == 1 ? 5 : version == 2 ? 8 : 12);
    memory.bodies.push_back(
        {read_id(body[0]), json::as_vector(body[1]), json::as_bool(body[2]), read_u32(body[3]),
         json::as_vector(body[4]), version > 1 && json::as_bool(body[5]),
         version > 1 ? read_u32(body[6]) : 0, version > 1 ? json::as_float(body[7]) : 0});
    if (version < 3) continue;
    detail::BodyMemory& read = memory.bodies.back();
    read.rank = read_u32(body[8]);
    read.load = json::as_float(body[9]);
    read.core = json::as_float(body[10]);
    read.remainder = json::as_vector(body[11]);
  }
  for (const Value& item : as_list(require(block, "free_ids")))
    memory.free_ids.push_back(read_id(item));
  for (const Value& item : as_list(require(block, "contacts"))) {
    const auto& contact = row(item, version == 1 ? 5 : version == 2 ? 8 : 6);
    memory.contacts.push_back({read_u32(contact[0]), read_u32(contact[1]),
                               json::as_float(contact[2]), json::as_vector(contact[3]),
                               json::as_float(contact[4]),
                               version > 1 ? json::as_float(contact[5]) : 0});
  }
  if (version >= 3) read_constraints(block, memory);
  for (const Value& item : as_list(require(block, "events"))) {
    const auto& event = row(item, 10);
    memory.pending_events.push_back({read_event_type(event[0]), read_id(event[1]),
                                     read_id(event[2]), json::as_unsigned(event[3]),
                                     json::as_unsigned(event[4]), json::as_vector(event[5]),
                                     json::as_vector(event[6]), json::as_float(event[7]),
                                     json::as_float(event[8]), json::as_float(event[9])});
  }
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
    const auto& body = row(item, 2);
    resumed.removed.emplace_back(read_id(body[0]), json::as_text(body[1]));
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
  add_memory(text, image.memory);
  text.add("removed", list_text(removed, [&](BodyId id) {
             return fmt::format("[{}, {}]", id_text(id), json_string(appearance(id).name));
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
