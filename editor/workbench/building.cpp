#include "workbench/building.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <shove/error.hpp>
#include <shove/scene/edit.hpp>

#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "document/anchors.hpp"
#include "document/compounds.hpp"
#include "document/edits.hpp"
#include "document/walls.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

constexpr float chase_widths_per_second = 4;

/// The selected bodies, of which there must be `least`, none of them locked.
std::vector<scene::Body> editable(Workbench& bench, std::size_t least) {
  std::vector<scene::Body> bodies = bench.selected_bodies();
  if (bodies.size() < least)
    throw Error("Select at least " + counted(least, "body", "bodies") + ".");
  for (const scene::Body& body : bodies) refuse_locked(bench, body.name);
  return bodies;
}

std::vector<Aabb> boxes_of(const std::vector<scene::Body>& bodies) {
  std::vector<Aabb> boxes;
  boxes.reserve(bodies.size());
  for (const scene::Body& body : bodies)
    boxes.push_back(bounding_box(body.def.shape, body.def.pose()));
  return boxes;
}

void shift_each(Workbench& bench, const char* label, int axis, const std::vector<float>& shifts) {
  auto shift = shifts.begin();
  bench.edit_selection(label, [&](scene::Body& body) { body.def.position[axis] += *shift++; });
}

std::vector<scene::Body> bodies_now(Workbench& bench) {
  const scene::Runner& present = bench.present();
  std::vector<scene::Body> bodies;
  for (const BodyId id : present.world().bodies()) bodies.push_back(present.body(id));
  return bodies;
}

/// The changes that give `before` another def, and keep the sensors of all `owners` in place on it.
std::vector<scene::SetBody> reshaping(const std::vector<scene::Body>& all, const Selection& owners,
                                      const scene::Body& before, const BodyDef& def) {
  scene::Body after = before;
  after.def = def;
  const auto seat_on = [](scene::Body& sensor, const scene::Body& owner) {
    attach_in_place(sensor.def, owner.def.pose());
    sensor.attached_to = owner.name;
  };
  scene::detach_from(after, [&](const std::string& name) { return owners.contains(name); });
  if (after.def.attach)
    seat_on(after, *std::ranges::find(all, after.attached_to, &scene::Body::name));
  std::vector changes{scene::difference(before, after)};
  for (const scene::Body& sensor : all) {
    if (!owners.contains(sensor.attached_to) || owners.contains(sensor.name)) continue;
    scene::Body seated = sensor;
    seat_on(seated, after);
    changes.push_back(scene::difference(sensor, seated));
  }
  return changes;
}

/// For a body whose frame moves to `pose` while its outline stays. `pairs` are those in force,
/// before and after.
void keep_anchors_in_place(scene::Scene& scene, int step, std::vector<scene::Pair>& pairs,
                           const scene::Body& body, Pose pose) {
  const auto place = [&](const std::string& name, Vec2 anchor) {
    return name == body.name ? anchor_at(pose, anchor_in_world(body.def.pose(), anchor)) : anchor;
  };
  for (const scene::Pair& link : retied(pairs, place)) {
    set_pair(scene, step, link);
    *std::ranges::find_if(
        pairs, [&](const scene::Pair& old) { return old.a == link.a && old.b == link.b; }) = link;
  }
}

/// Gives the body the first def, adds a copy of it for each other, and returns all their names.
std::vector<std::string> break_up(scene::Scene& scene, int step,
                                  const std::vector<scene::Body>& all, const scene::Body& body,
                                  const std::vector<BodyDef>& pieces,
                                  std::vector<scene::Pair>& pairs, scene::Notes& notes) {
  keep_anchors_in_place(scene, step, pairs, body, pieces.front().pose());
  change_bodies(scene, step, reshaping(all, Selection({body.name}), body, pieces.front()));
  std::vector<scene::Body> others(pieces.size() - 1, body);
  for (std::size_t index = 0; index < others.size(); ++index) {
    others[index].def = pieces[index + 1];
    if (body.def.attach) {
      attach_in_place(others[index].def,
                      std::ranges::find(all, body.attached_to, &scene::Body::name)->def.pose());
    }
  }
  std::vector<std::string> names = add_copies(scene, step, std::move(others));
  if (const auto member = notes.group_of.find(body.name); member != notes.group_of.end()) {
    for (const std::string& name : names) notes.group_of[name] = member->second;
    scene.editor = to_text(notes);
  }
  names.insert(names.begin(), body.name);
  return names;
}

}  // namespace

float usual_size(const Frame& frame) {
  std::vector<float> sizes;
  sizes.reserve(frame.bodies.size());
  for (const ShownBody& body : frame.bodies) sizes.push_back(shorter_side(body.box));
  if (sizes.empty()) return 1;
  const auto middle = sizes.begin() + std::ssize(sizes) / 2;
  std::ranges::nth_element(sizes, middle);
  if (*middle >= 0.1F && *middle < 8) return 1;
  return std::max(std::exp2(std::round(std::log2(*middle))), 8 * min_size);
}

void repeat_selection(Workbench& bench, const Pattern& pattern) {
  const scene::Scene part = selected_part(bench);
  if (part.bodies.empty()) throw Error("Select the bodies to repeat.");
  if (const std::size_t added = pattern.copies() * part.bodies.size(); added > max_added_bodies) {
    throw Error("Repeat: that is " + grouped(added) + " new bodies, and the most at one time is " +
                grouped(max_added_bodies) + ".");
  }
  Selection all = bench.selection();
  add_copies(bench, "Repeat", part, pattern.moves(centre_of(box_round(boxes_of(part.bodies)))));
  for (const std::string& name : bench.selection().names()) all.add(name);
  bench.select(std::move(all));
}

void align_selection(Workbench& bench, int axis, float at) {
  shift_each(bench, "Align", axis, aligning(boxes_of(editable(bench, 2)), axis, at));
}

void distribute_selection(Workbench& bench, int axis) {
  shift_each(bench, "Distribute", axis, distributing(boxes_of(editable(bench, 3)), axis));
}

void mirror_selection(Workbench& bench, int axis) {
  const float at = centre_of(box_round(boxes_of(editable(bench, 1))))[axis];
  const std::vector<scene::Pair> links =
      retied(bench.present().pairs(), [&](const std::string& name, Vec2 anchor) {
        if (bench.selection().contains(name)) anchor[axis] = 0 - anchor[axis];
        return anchor;
      });
  bench.begin_gesture();
  try {
    bench.edit_selection(
        "Mirror", [&](scene::Body& body) { body.def = mirrored(body.def, axis, at); }, true);
    bench.edit("Mirror", [&](scene::Scene& scene, int step) {
      for (const scene::Pair& link : links) set_pair(scene, step, link);
    });
  } catch (const Error&) {
    bench.cancel_gesture();
    throw;
  }
  bench.end_gesture();
}

void merge_selection(Workbench& bench) {
  const std::vector<scene::Body> bodies = editable(bench, 2);
  std::vector<BodyDef> defs;
  std::vector<std::string> others;
  for (const scene::Body& body : bodies) {
    defs.push_back(body.def);
    if (&body != &bodies.front()) others.push_back(body.name);
  }
  const auto changes =
      reshaping(bodies_now(bench), bench.selection(), bodies.front(), merged_body(defs));
  std::vector<scene::Pair> pairs = bench.present().pairs();
  bench.edit("Merge", [&](scene::Scene& scene, int step) {
    change_bodies(scene, step, changes);
    keep_anchors_in_place(scene, step, pairs, bodies.front(), merged_body(defs).pose());
    remove_bodies(scene, step, others);
  });
  bench.select(Selection({bodies.front().name}));
}

void split_selection(Workbench& bench) {
  const std::vector<scene::Body> bodies = editable(bench, 1);
  const std::vector<scene::Body> all = bodies_now(bench);
  Selection pieces = bench.selection();
  scene::Notes notes = bench.notes();
  std::vector<scene::Pair> pairs = bench.present().pairs();
  bench.edit("Split", [&](scene::Scene& scene, int step) {
    for (const scene::Body& body : bodies) {
      if (!std::holds_alternative<Compound>(body.def.shape)) continue;
      for (const std::string& name :
           break_up(scene, step, all, body, split_body(body.def), pairs, notes))
        pieces.add(name);
    }
  });
  bench.select(std::move(pieces));
}

void edit_parts(Workbench& bench, const std::string& label,
                const std::function<void(std::vector<Part>&)>& change) {
  bench.edit_selection(label, [&](scene::Body& body) {
    if (auto* compound = std::get_if<Compound>(&body.def.shape)) change(compound->parts);
  });
}

void chain_selection(Workbench& bench) {
  const std::vector<scene::Body> bodies = editable(bench, 2);
  const scene::Runner& present = bench.present();
  std::vector<scene::Pair> links;
  for (std::size_t index = 1; index < bodies.size(); ++index) {
    const scene::Body& a = bodies[index - 1];
    const scene::Body& b = bodies[index];
    PairRule rule = present.world().pair_rule(present.find(a.name), present.find(b.name));
    rule.max_distance = link_span(a.def.pose(), b.def.pose(), rule);
    if (rule.max_distance == 0 && rule.anchors == PairRule{}.anchors)
      throw Error("Chain: " + a.name + " and " + b.name + " are on one spot.");
    links.push_back({a.name, b.name, rule});
  }
  bench.edit("Chain", [&](scene::Scene& scene, int step) {
    for (const scene::Pair& link : links) set_pair(scene, step, link);
  });
}

void chase_with_selection(Workbench& bench, const std::variant<Vec2, std::string>& target) {
  const std::vector<scene::Body> bodies = editable(bench, 1);
  const auto* quarry = std::get_if<std::string>(&target);
  if (quarry && !all_names(bench.scene()).contains(*quarry))
    throw Error("Chase: no body is named " + *quarry);
  // One speed for all that are at rest, so that a mixed crowd keeps together.
  const float from_rest = tidied(chase_widths_per_second * shorter_side(boxes_of(bodies).front()),
                                 usual_size(bench.frame()) / 2);
  bench.edit_selection("Chase", [&](scene::Body& body) {
    if (quarry && *quarry == body.name) return;
    const float own = length(body.def.velocity);
    body.chase = {target, body.chase ? body.chase->speed : own > 0 ? own : from_rest};
  });
}

void rename_selection(Workbench& bench, const std::string& name) {
  const std::vector<scene::Body> bodies = bench.selected_bodies();
  if (bodies.size() == 1 || name.empty()) return rename_bodies(bench, {{bodies.at(0).name, name}});
  std::unordered_set<std::string> taken = all_names(bench.scene());
  for (const scene::Body& body : bodies) taken.erase(body.name);
  scene::Renames renames;
  int number = 0;
  for (const scene::Body& body : bodies) {
    std::string& next = renames[body.name];
    while (next.empty() || taken.contains(next)) next = name + std::to_string(++number);
  }
  rename_bodies(bench, std::move(renames));
}

void group_selection(Workbench& bench, const std::string& group) {
  const std::vector<scene::Body> bodies = bench.selected_bodies();
  bench.edit_notes(group.empty() ? "Ungroup" : "Group", [&](scene::Notes& notes) {
    for (const scene::Body& body : bodies) {
      notes.group_of[body.name] = group;
      if (group.empty()) notes.group_of.erase(body.name);
    }
  });
}

void mark_bodies(Workbench& bench, std::set<std::string> scene::Notes::* marked,
                 const std::vector<std::string>& bodies, bool on) {
  const char* label =
      marked == &scene::Notes::locked ? (on ? "Lock" : "Unlock") : (on ? "Hide" : "Show");
  bench.edit_notes(label, [&](scene::Notes& notes) {
    for (const std::string& name : bodies) {
      (notes.*marked).insert(name);
      if (!on) (notes.*marked).erase(name);
    }
  });
  if (on || marked != &scene::Notes::hidden) return;
  FrameFilter filter = bench.filter();
  const Frame& frame = bench.frame();
  for (const std::string& name : bodies) {
    const ShownBody* body = frame.find(frame.runner->find(name));
    if (body && body->hidden) filter.hidden_layers &= ~body->def.layers;
  }
  bench.set_filter(filter);
}

void add_room(Workbench& bench, const Aabb& room, float thickness) {
  const std::array corners{room.min, Vec2{room.max.x, room.min.y}, room.max,
                           Vec2{room.min.x, room.max.y}, room.min};
  const std::vector<scene::Body> all = bodies_now(bench);
  std::vector<scene::Body> walls;
  for (std::size_t side = 0; side < 4; ++side) {
    const auto is_there = [&](const scene::Body& body) {
      return runs_within(body.def, corners[side], corners[side + 1]);
    };
    if (std::ranges::none_of(all, is_there))
      walls.push_back({"wall1", wall_between(corners[side], corners[side + 1], thickness)});
  }
  bench.edit("Add room", [&](scene::Scene& scene, int step) { add_copies(scene, step, walls); });
  bench.select({});
}

void add_door(Workbench& bench, Vec2 pivot, Vec2 tip, float thickness) {
  const std::vector<scene::Body> all = bodies_now(bench);
  scene::Notes notes = bench.notes();
  std::vector<std::string> names;
  std::vector<scene::Pair> pairs = bench.present().pairs();
  bench.edit("Add door", [&](scene::Scene& scene, int step) {
    for (const scene::Body& wall : all) {
      if (!runs_within(wall.def, pivot, tip)) continue;
      refuse_locked(bench, wall.name);
      const std::vector<BodyDef> pieces = cut_gap(wall.def, pivot, tip);
      if (pieces.empty()) {
        remove_bodies(scene, step, {wall.name});
      } else {
        break_up(scene, step, all, wall, pieces, pairs, notes);
      }
    }
    names = add_copies(scene, step, {{"door1", door_between(pivot, tip, thickness)}});
  });
  bench.select(Selection(names));
}

}  // namespace shove::editor
