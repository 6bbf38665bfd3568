#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <shove/scene/limits.hpp>
#include <shove/scene/runner.hpp>

#include "format/names.hpp"
#include "format/tracks.hpp"
#include "json/reading.hpp"
#include "play/remainder.hpp"
#include "play/state.hpp"
#include "world/continuation.hpp"

namespace shove::scene {

/// Who is who. Checkpoints share one until a script entry changes it.
struct Roster {
  std::unordered_map<std::string, BodyId> alive;  ///< As the script sees it: the broken too.
  std::unordered_map<BodyId, Body> known{{bounds_id, Body{bounds_name}}};  ///< The removed too.

  /// The latest body at each index, since an editor asks for all of them in every frame.
  std::vector<const Body*> by_index;
  std::set<BodyId> chasers;  ///< All that have had a chase.

  Roster() = default;
  Roster(const Roster& other)
      : alive(other.alive),
        known(other.known),
        by_index(other.by_index.size()),
        chasers(other.chasers) {
    for (const auto& [id, body] : known) {
      if (id.index < by_index.size() && other.by_index[id.index] == &other.known.at(id))
        by_index[id.index] = &body;
    }
  }
  Roster& operator=(const Roster&) = delete;

  void add(BodyId id, const Body& body) {
    alive[body.name] = id;
    if (by_index.size() <= id.index) by_index.resize(id.index + 1);
    by_index[id.index] = &(known[id] = body);
    if (body.chase) chasers.insert(id);
  }
};

/// All of a run but its world, which is not copyable.
struct Playhead {
  std::shared_ptr<const Scene> scene;
  std::shared_ptr<Roster> roster = std::make_shared<Roster>();
  bool roster_changed = false;
  int step = 0;
  std::size_t next_entry = 0;
  bool steered = false;          ///< The present step's steering has been applied.
  std::vector<BodyId> cast_ids;  ///< As last looked up, for each name of the tracks' cast.
  std::string warning;
  std::optional<int> divergence;
};

namespace {

std::shared_ptr<const Scene> validated(std::shared_ptr<const Scene> scene) {
  if (!scene) throw Error("the scene is null");
  validate(*scene);
  return scene;
}

BodyDef detached(BodyDef def) {
  def.attach.reset();
  return def;
}

/// Along `way`, and no faster than covers it in one step.
Vec2 velocity_over(Vec2 way, float speed, float steps_per_second) {
  const double x = way.x;
  const double y = way.y;
  const double distance = std::sqrt(x * x + y * y);
  const double rate = distance * steps_per_second > speed ? speed / distance : steps_per_second;
  return {static_cast<float>(x * rate), static_cast<float>(y * rate)};
}

}  // namespace

struct Runner::Impl : Playhead {
  World world;

  explicit Impl(std::shared_ptr<const Scene> source)
      : Playhead{validated(std::move(source))}, world(scene->settings) {
    detail::limit_pairs(world, max_pairs);
    if (!resume_from_state()) {
      // A sensor may be listed before the body that it is attached to.
      for (const Body& body : scene->bodies) {
        const BodyId id = body.def.attach ? world.add(detached(body.def)) : world.add(body.def);
        roster->add(id, body);
      }
      for (const Body& body : scene->bodies) {
        if (body.def.attach) world.set_body(id_of(body.name), def_of(body));
      }
      for (const Pair& pair : scene->pairs) set_rule(pair);
    }
    compare_hash();
  }

  Impl(const Impl& other) : Playhead(other) { detail::copy_state(other.world, world); }

  bool resume_from_state() {
    if (scene->state.empty()) return false;
    try {
      Resumed resumed = resume(*scene);
      world = std::move(resumed.world);
      for (const auto& [id, name] : resumed.removed) roster->known.emplace(id, Body{name});
      for (std::size_t i = 0; i < resumed.ids.size(); ++i)
        roster->add(resumed.ids[i], scene->bodies[i]);
      return true;
    } catch (const Error& error) {
      warning = std::string("the state block cannot be used (") + error.what() +
                "); playing on from the bodies";
      return false;
    }
  }

  void compare_hash() {
    if (!divergence && step < std::ssize(scene->hashes) && scene->hashes[step] != world.hash()) {
      divergence = step;
    }
  }

  Roster& own_roster() {
    if (roster.use_count() > 1) roster = std::make_shared<Roster>(*roster);
    roster_changed = true;
    return *roster;
  }

  [[nodiscard]] BodyId id_of(const std::string& name) const {
    const auto found = roster->alive.find(name);
    if (found == roster->alive.end()) throw Error("there is no body named " + excerpt(name));
    return found->second;
  }

  /// As the engine takes it. A sensor whose body has broken stays where it is.
  [[nodiscard]] BodyDef def_of(const Body& body) const {
    BodyDef def = body.def;
    if (def.attach) def.attach->to = id_of(body.attached_to);
    return def.attach && !world.contains(def.attach->to) ? detached(def) : def;
  }

  [[nodiscard]] Body body_now(const Body& known, BodyId id) const {
    Body body = known;
    set_def(body, world.body(id), [&](BodyId owner) { return roster->known.at(owner).name; });
    return body;
  }

  /// Null or stale if no such body exists now.
  BodyId id_in_cast(std::uint32_t place) {
    const std::vector<std::string>& cast = tracks_of(*scene).cast;
    if (cast_ids.size() < cast.size()) cast_ids.resize(cast.size());
    BodyId& id = cast_ids[place];
    if (world.contains(id)) return id;
    const auto found = roster->alive.find(cast[place]);
    return id = found != roster->alive.end() ? found->second : BodyId{};
  }

  void steer() {
    if (std::exchange(steered, true)) return;
    for (const Batch<Vec2>& batch : batches_at(tracks_of(*scene).steering, step)) {
      for (const auto& [place, velocity] : *batch.samples) {
        if (const BodyId id = id_in_cast(place); world.contains(id))
          world.set_velocity(id, velocity);
      }
    }
  }

  /// Which bodies have broken may differ too.
  void return_to(const Batch<PoseAndVelocity>& keyframe) {
    std::unordered_set<BodyId> seen;
    for (const auto& [place, value] : *keyframe.samples) {
      BodyId id = id_in_cast(place);
      if (!id) continue;
      Body body = roster->known.at(id);
      if (!world.contains(id)) own_roster().add(id = world.add(detached(body.def)), body);
      body.def = world.body(id);
      body.def.position = value.pose.position;
      body.def.angle = value.pose.angle;
      body.def.velocity = value.velocity;
      world.set_body(id, body.def);
      seen.insert(id);
    }
    for (const Sample<PoseAndVelocity>& sample : detail::sample_bodies(world)) {
      const BodyId id = roster->alive.at(roster->by_index[sample.body]->name);
      if (!seen.contains(id) && world.body(id).strength != unbreakable) world.remove(id);
    }
  }

  void set_rule(const Pair& pair) {
    const BodyId a = id_of(pair.a);
    const BodyId b = id_of(pair.b);
    if (world.contains(a) && world.contains(b)) world.set_pair_rule(a, b, pair.rule);
  }

  void operator()(const SetBody& change) {
    const BodyId id = id_of(change.values.name);
    if (!world.contains(id)) return;
    const Body& before = roster->known.at(id);
    Body body = body_now(before, id);
    apply(change, body);
    world.set_body(id, def_of(body));
    body.def = before.def;
    body.attached_to = before.attached_to;
    if (body != before) own_roster().add(id, body);
  }
  void operator()(const AddBody& add) { own_roster().add(world.add(def_of(add.body)), add.body); }
  void operator()(const RemoveBody& remove) {
    world.remove(id_of(remove.name));
    own_roster().alive.erase(remove.name);
  }
  void operator()(const SetSettings& change) {
    world.shift_origin(change.shift_origin);
    world.set_settings(change.settings);
    if (change.shift_origin == Vec2{0, 0} || roster->chasers.empty()) return;
    for (const BodyId id : own_roster().chasers) {
      std::optional<Chase>& chase = roster->known.at(id).chase;
      if (Vec2* point = chase ? std::get_if<Vec2>(&chase->to) : nullptr)
        *point -= change.shift_origin;
    }
  }
  void operator()(const SetPair& change) { set_rule(change.pair); }
  void operator()(const Query& /*changes_nothing*/) {}

  [[nodiscard]] std::optional<Vec2> target_of(const Chase& chase) const {
    if (const Vec2* point = std::get_if<Vec2>(&chase.to)) return *point;
    const auto found = roster->alive.find(std::get<std::string>(chase.to));
    if (found == roster->alive.end() || !world.contains(found->second)) return std::nullopt;
    return world.position(found->second);
  }

  void aim_chasers() {
    for (const BodyId id : roster->chasers) {
      if (!world.contains(id)) continue;
      const std::optional<Chase>& chase = roster->by_index[id.index]->chase;
      if (const std::optional<Vec2> target = chase ? target_of(*chase) : std::nullopt) {
        world.set_velocity(id, velocity_over(*target - world.position(id), chase->speed,
                                             world.settings().steps_per_second));
      }
    }
  }

  template <class... Traced>
  void advance(Traced&... trace) {
    try {
      aim_chasers();
      world.step(trace...);
    } catch (const Error& error) {
      throw Error("step " + std::to_string(step + 1) + ": " + error.what());
    }
    ++step;
    steered = false;
    compare_hash();
    if (!divergence) return;
    for (const auto& keyframe : batches_at(tracks_of(*scene).keyframes, step)) return_to(keyframe);
  }
};

Runner::Runner(Scene scene) : Runner(std::make_shared<const Scene>(std::move(scene))) {}
Runner::Runner(std::shared_ptr<const Scene> scene)
    : impl_(std::make_unique<Impl>(std::move(scene))) {}
Runner::Runner(const Runner& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}
Runner& Runner::operator=(const Runner& other) {
  if (this != &other) impl_ = std::make_unique<Impl>(*other.impl_);
  return *this;
}
Runner::Runner(Runner&& other) noexcept = default;
Runner& Runner::operator=(Runner&& other) noexcept = default;
Runner::~Runner() = default;

void Runner::step() {
  apply_script();
  impl_->advance();
}

void Runner::step(Trace& trace) {
  apply_script();
  impl_->advance(trace);
}

void Runner::apply_script() {
  while (apply_next_entry() != nullptr) {
  }
}

const ScriptEntry* Runner::apply_next_entry() {
  const std::vector<ScriptEntry>& script = impl_->scene->script;
  std::size_t& next = impl_->next_entry;
  impl_->steer();
  if (next >= script.size() || script[next].step > impl_->step) return nullptr;
  try {
    std::visit(*impl_, script[next].action);
  } catch (const Error& error) {
    throw Error("the script at step " + std::to_string(impl_->step) + ": " + error.what());
  }
  return &script[next++];
}

void Runner::continue_with(std::shared_ptr<const Scene> scene) {
  if (!scene) throw Error("the scene is null");
  if (scene->script.size() < impl_->next_entry) {
    throw Error("the new scene lacks script entries that have been applied");
  }
  if (scene->tracks.data != impl_->scene->tracks.data) impl_->cast_ids.clear();
  impl_->scene = std::move(scene);
  if (impl_->divergence >= std::ssize(impl_->scene->hashes)) impl_->divergence.reset();
}

int Runner::step_index() const { return impl_->step; }
const Scene& Runner::scene() const { return *impl_->scene; }
const World& Runner::world() const { return impl_->world; }

BodyId Runner::find(std::string_view name) const {
  if (name == bounds_name) return bounds_id;
  const auto found = impl_->roster->alive.find(std::string(name));
  return found != impl_->roster->alive.end() && world().contains(found->second) ? found->second
                                                                                : BodyId{};
}

bool Runner::has_broken(std::string_view name) const {
  const auto found = impl_->roster->alive.find(std::string(name));
  return found != impl_->roster->alive.end() && !world().contains(found->second);
}

std::vector<Pair> Runner::pairs() const {
  std::vector<Pair> named;
  for (const auto& [a, b, rule] : world().pair_rules()) named.push_back({name(a), name(b), rule});
  return named;
}

const std::string& Runner::name(BodyId id) const {
  static const std::string none;
  const auto found = impl_->roster->known.find(id);
  return found == impl_->roster->known.end() ? none : found->second.name;
}

const Body& Runner::appearance(BodyId id) const {
  if (!impl_->world.contains(id)) throw Error("the body's id is stale");
  return *impl_->roster->by_index[id.index];
}

Body Runner::body(BodyId id) const { return impl_->body_now(appearance(id), id); }

Scene Runner::capture() const {
  Scene captured = scene_of(detail::image_of(world()), [&](BodyId id) {
    return world().contains(id) ? appearance(id) : Body{name(id)};
  });
  captured.description = scene().description;
  captured.user = scene().user;
  captured.caveat = scene().caveat;
  captured.editor = scene().editor;
  add_remainder(*this, impl_->next_entry, impl_->steered, captured);
  return captured;
}

const std::string& Runner::warning() const { return impl_->warning; }
std::optional<int> Runner::divergence() const { return impl_->divergence; }

std::size_t Runner::bytes() const {
  constexpr std::size_t bytes_per_name = sizeof(Body) + 128;
  const std::size_t names = impl_->roster_changed ? impl_->roster->known.size() : 0;
  return sizeof(Impl) + detail::state_bytes(impl_->world) + names * bytes_per_name;
}

}  // namespace shove::scene
