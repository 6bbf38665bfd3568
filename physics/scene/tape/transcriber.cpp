#include "tape/transcriber.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <shove/scene/runner.hpp>
#include <shove/scene/text.hpp>

#include "format/validate.hpp"
#include "geometry/validation.hpp"
#include "play/state.hpp"
#include "world/snapshot_bytes.hpp"

namespace shove::scene::tape {
namespace {

/// With more entries than this in a step, even single velocities go to the tracks.
constexpr std::size_t crowded_script = 64;

template <class Item>
void shorten(std::vector<Item>& items, std::size_t length) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(length), items.end());
}

template <class Value>
void add_batch(ByteReader& in, std::size_t cast_size, std::vector<Batch<Value>>& batches) {
  const int step = in.get<int>();
  std::vector<Sample<Value>> samples = read_samples<Value>(in);
  if (step > max_steps || (!batches.empty() && step < batches.back().step) ||
      std::ranges::any_of(samples, [&](const auto& sample) { return sample.body >= cast_size; }))
    throw Error("a track is out of order, or names no body");
  batches.emplace_back(step, std::move(samples));
}

void read_chase(ByteReader& in, Scene& scene) {
  const auto place = in.get<std::uint32_t>();
  Body* body = !scene.script.empty()         ? values_of(scene.script.back().action)
               : place < scene.bodies.size() ? &scene.bodies[place]
                                             : nullptr;
  if (body == nullptr) throw Error("a chase is of no body");
  body->chase = in.get<Chase>();
}

/// The calls before the first step are often the level being built. Folded into the bodies, they
/// keep the recording from opening on an empty room.
Scene with_first_calls_folded(Scene scene) {
  std::size_t folded = 0;
  for (std::size_t i = 0; i < scene.script.size() && scene.script[i].step == 0; ++i) {
    if (!std::holds_alternative<Query>(scene.script[i].action)) folded = i + 1;
  }
  if (folded == 0) return scene;
  Runner runner(std::move(scene));
  for (; folded > 0; --folded) runner.apply_next_entry();
  return runner.capture();
}

}  // namespace

void Transcriber::note_names(std::string_view records) {
  for_each_record(records, [&](Tag tag, std::string_view content) {
    if (tag != Tag::names) return;
    for (Named& named : ByteReader(content, max_recording_bytes).get<std::vector<Named>>()) {
      if (!wishes_.contains(named.id)) weigh(128 + named.name.size());
      wishes_[named.id] = valid_utf8(std::move(named.name));
    }
  });
}

void Transcriber::transcribe(std::string_view records) {
  for_each_record(records, [&](Tag tag, std::string_view content) {
    const std::size_t room = max_recording_bytes - (mode_ == Mode::script ? 0 : weight_);
    ByteReader in(content, room);
    try {
      read(tag, in);
      weigh(room - in.room());
    } catch (const Error& error) {
      throw Error(fmt::format("after step {}: {}", scene_ ? std::max(step(), 0) : 0, error.what()));
    }
  });
}

Scene Transcriber::finish() && {
  if (!scene_) throw Error("it ends before its first step");
  Scene scene = std::move(*scene_);
  edit_tracks(scene, [](Tracks::Data& /*dropped_if_empty*/) {});
  drop_lost_chases(scene);  // The file may be cut off before their body is added.
  validate(scene);
  return of_a_game_ ? with_first_calls_folded(std::move(scene)) : std::move(scene);
}

int Transcriber::take_unchanged_step() {
  return std::exchange(unchanged_step_, scene_ ? step() : 0);
}

BodyId Transcriber::id_of(std::string_view name) const {
  for (const Tenant& tenant : tenants_) {
    if (tenant.id && tracks_->cast[tenant.place] == name) return tenant.id;
  }
  return name == bounds_name ? bounds_id : BodyId{};
}

void Transcriber::weigh(std::size_t bytes) {
  if (mode_ != Mode::script && bytes > max_recording_bytes - weight_)
    throw Error(fmt::format("it needs more than the limit of {} MiB", max_recording_bytes >> 20U));
  weight_ += bytes;
}

void Transcriber::read(Tag tag, ByteReader& in) {
  if (tag > Tag::editor) throw Error("a record is of no known kind");
  if (tag >= Tag::head) return read_saved(tag, in);
  if (tag == Tag::status) status = in.get<GameStatus>();
  if (tag == Tag::caveat) caveat_ = valid_utf8(in.get<std::string>());
  if (!scene_) {
    if (tag == Tag::checkpoint) start(in);
    return;
  }
  if (!of_a_game_) throw Error("a saved scene has a game's records");
  if (tag == Tag::rewind) rewind(in.get<std::uint64_t>());
  if (!is_call(tag)) return;
  weigh(sizeof(Lengths));
  before_calls_.push_back({scene_->script.size(), tracks_->steering.size(),
                           tracks_->keyframes.size(), scene_->marks.size(), scene_->hashes.size(),
                           tracks_->cast.size(), evicted_.size()});
  read_call(tag, in);
}

void Transcriber::read_call(Tag tag, ByteReader& in) {
  const auto valid = [](auto value) {
    validate(value);
    return value;
  };
  if (tag == Tag::add) {
    const auto id = in.get<BodyId>();
    Body body;
    set_def(body, valid(in.get<BodyDef>()), [&](BodyId owner) { return name(owner.index); });
    body.name = admit(id);
    script(AddBody{std::move(body)});
  } else if (tag == Tag::change) {
    change(in);
  } else if (tag == Tag::remove) {
    const auto index = in.get<std::uint32_t>();
    script(RemoveBody{name(index)});
    evicted_.emplace_back(index, tenants_[index]);
    tenants_[index].id = {};
  } else if (tag == Tag::settings) {
    const auto change = in.get<SetSettings>();
    detail::check_magnitude("origin", change.shift_origin);
    script(SetSettings{valid(change.settings), change.shift_origin});
  } else if (tag == Tag::rule) {
    const auto [a, b, rule] = in.get<RuledPair>();
    if (a.index == b.index) throw Error("a body is paired with itself");
    script(SetPair{{name(a.index), name(b.index), valid(rule)}});
  } else if (tag == Tag::query) {
    auto query = in.get<Query>();
    check_query(query, {"query"});
    const auto ignored = in.get<BodyId>();
    query.filter.ignore = ignored ? tracks_->cast[tenant(ignored.index).place] : "";
    weigh(query.filter.ignore.size());
    script(std::move(query));
  } else if (tag == Tag::steer) {
    steer(read_samples<Vec2>(in));
  } else if (tag == Tag::step) {
    if (step() == max_steps) throw Error(fmt::format("over the limit of {} steps", max_steps));
    scene_->hashes.push_back(in.fixed<std::uint64_t>());
  } else if (tag == Tag::mark) {
    Mark mark{step(), valid_utf8(in.get<std::string>())};
    if (const auto id = in.get<BodyId>();
        id && id.index < tenants_.size() && tenants_[id.index].id == id)
      mark.body = tracks_->cast[tenants_[id.index].place];
    weigh(sizeof mark + mark.body.size());
    scene_->marks.push_back(std::move(mark));
  } else if (mode_ != Mode::script) {
    auto samples = read_samples<PoseAndVelocity>(in);
    for (auto& sample : samples) sample.body = tenant(sample.body).place;
    weigh(128);
    tracks_->keyframes.emplace_back(step(), std::move(samples));
  }
}

void Transcriber::read_saved(Tag tag, ByteReader& in) {
  if (mode_ == Mode::live) throw Error("this is a saved scene, which no game is writing");
  if (of_a_game_ || (tag == Tag::head) != (scene_ == nullptr))
    throw Error("a record is out of place");
  weigh(tag == Tag::entry ? entry_weight : tag == Tag::hash ? sizeof(std::uint64_t) : 128);
  if (tag == Tag::head) {
    begin(in.get<Scene>());
    in(tracks_->cast);
  }
  if (tag == Tag::entry) scene_->script.push_back(in.get<ScriptEntry>());
  if (tag == Tag::steering) add_batch(in, tracks_->cast.size(), tracks_->steering);
  if (tag == Tag::keyframe) add_batch(in, tracks_->cast.size(), tracks_->keyframes);
  if (tag == Tag::hash) scene_->hashes.push_back(in.fixed<std::uint64_t>());
  if (tag == Tag::editor) in(scene_->editor);
  if (tag == Tag::chase) read_chase(in, *scene_);
}

void Transcriber::begin(Scene scene) {
  if (!tracks_) tracks_ = std::make_shared<Tracks::Data>();
  scene_ = std::make_shared<Scene>(std::move(scene));
  scene_->tracks.data = tracks_;
}

void Transcriber::start(ByteReader& in) {
  first_position_ = in.get<std::uint64_t>();
  const auto hash = in.fixed<std::uint64_t>();
  const WorldImage image = detail::image_in(in.rest());
  if (image.bodies.size() != image.memory.bodies.size() || image.bodies.size() > max_bodies)
    throw Error(fmt::format("a checkpoint is damaged, or has over {} bodies", max_bodies));
  weigh(4 * in.rest().size() + entry_weight * image.bodies.size());
  tracks_ = std::make_shared<Tracks::Data>();
  names_ = {};
  cast_wishes_.clear();
  tenants_.clear();
  before_calls_.clear();
  for (const detail::BodyMemory& body : image.memory.bodies) admit(body.id);
  Scene scene = scene_of(image, [&](BodyId id) {
    const bool alive = id && id.index < tenants_.size() && tenants_[id.index].id == id;
    Body body{alive ? tracks_->cast[tenants_[id.index].place] : names_.take(wish_of(id))};
    weigh(body.name.size());
    return body;
  });
  for (Tenant& tenant : tenants_) tenant.scripted_at = -1;
  scene.hashes = {hash};
  scene.caveat = caveat_;
  validate(scene);
  begin(std::move(scene));
  of_a_game_ = true;
  unchanged_step_ = 0;
}

void Transcriber::rewind(std::uint64_t position) {
  if (position < first_position_) {
    scene_ = nullptr;  // The game sends a checkpoint next.
    tenants_.clear();
    return;
  }
  if (position - first_position_ >= before_calls_.size()) return;
  const auto calls = static_cast<std::size_t>(position - first_position_);
  const Lengths lengths = before_calls_[calls];
  shorten(before_calls_, calls);
  shorten(scene_->script, lengths.script);
  shorten(scene_->marks, lengths.marks);
  shorten(scene_->hashes, lengths.hashes);
  shorten(tracks_->steering, lengths.steering);
  shorten(tracks_->keyframes, lengths.keyframes);
  for (; tracks_->cast.size() > lengths.cast; tracks_->cast.pop_back(), cast_wishes_.pop_back())
    names_.give_back(tracks_->cast.back(), cast_wishes_.back());
  for (; evicted_.size() > lengths.evicted; evicted_.pop_back())
    tenants_[evicted_.back().first] = evicted_.back().second;
  unchanged_step_ = std::min(unchanged_step_, step());
}

// Tracks play before the script. The velocity of a finite mass can go there unless an earlier entry
// of the step is about the same body, as no other call depends on it.
void Transcriber::steer(std::vector<Sample<Vec2>> samples) {
  const std::vector<ScriptEntry>& entries = scene_->script;
  const bool crowded =
      entries.size() >= crowded_script && entries[entries.size() - crowded_script].step == step();
  const bool batched = mode_ != Mode::script && (crowded || samples.size() >= least_batch);
  std::size_t kept = 0;
  for (const auto [index, velocity] : samples) {
    if (const Tenant& body = tenant(index); batched && body.scripted_at < step()) {
      samples[kept++] = {body.place, velocity};
    } else {
      script(set_velocity(name(index), velocity));
    }
  }
  samples.resize(kept);
  weigh(128);
  if (kept > 0) tracks_->steering.emplace_back(step(), std::move(samples));
}

void Transcriber::change(ByteReader& in) {
  SetBody set{{name(in.get<std::uint32_t>())}};
  BodyDef def;
  const std::uint64_t changed = in.changes(def);
  detail::validate_each_field(def);
  set_def(set.values, std::move(def), [&](BodyId owner) { return name(owner.index); });
  detail::for_each_body_field([&](const auto& field, std::uint64_t bit) {
    if ((changed & bit) != 0) set.fields.emplace_back(field.name);
  });
  weigh(set.fields.size() * sizeof(std::string));
  script(std::move(set));
}

void Transcriber::script(Action action) {
  weigh(sizeof(ScriptEntry));
  scene_->script.push_back({step(), std::move(action)});
}

const std::string& Transcriber::admit(BodyId id) {
  if (!id || id.index >= 4 * max_bodies) throw Error("a body's id is out of range");
  std::string wish = wish_of(id);
  weigh(256 + 4 * wish.size());
  if (tenants_.size() <= id.index) tenants_.resize(id.index + 1);
  evicted_.emplace_back(id.index, tenants_[id.index]);
  tenants_[id.index] = {id, static_cast<std::uint32_t>(tracks_->cast.size()), scene_ ? step() : 0};
  tracks_->cast.push_back(names_.take(wish));
  cast_wishes_.push_back(std::move(wish));
  return tracks_->cast.back();
}

std::string Transcriber::wish_of(BodyId id) const {
  const auto wish = wishes_.find(id);
  return wish != wishes_.end() && !wish->second.empty() ? wish->second
                                                        : "body" + std::to_string(id.index);
}

Transcriber::Tenant& Transcriber::tenant(std::uint32_t index) {
  if (index >= tenants_.size() || !tenants_[index].id) throw Error("a record names no body");
  return tenants_[index];
}

const std::string& Transcriber::name(std::uint32_t index) {
  Tenant& body = tenant(index);
  body.scripted_at = std::max(body.scripted_at, step());
  weigh(tracks_->cast[body.place].size());
  return tracks_->cast[body.place];
}

}  // namespace shove::scene::tape
