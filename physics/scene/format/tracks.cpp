#include "format/tracks.hpp"

#include <unordered_set>

namespace shove::scene {
namespace {

template <class Value>
bool same_batch(const Batch<Value>& a, const Batch<Value>& b) {
  return a.step == b.step &&
         (a.samples == b.samples || std::ranges::equal(std::as_bytes(std::span(*a.samples)),
                                                       std::as_bytes(std::span(*b.samples))));
}

const Tracks::Data& data_of(const Tracks& tracks) {
  static const Tracks::Data none;
  return tracks.data ? *tracks.data : none;
}

}  // namespace

bool Tracks::operator==(const Tracks& other) const {
  const Data& a = data_of(*this);
  const Data& b = data_of(other);
  return &a == &b || (std::ranges::equal(a.steering, b.steering, same_batch<Vec2>) &&
                      std::ranges::equal(a.keyframes, b.keyframes, same_batch<PoseAndVelocity>) &&
                      (a.cast == b.cast || (a.steering.empty() && a.keyframes.empty())));
}

const Tracks::Data& tracks_of(const Scene& scene) { return data_of(scene.tracks); }

void edit_tracks(Scene& scene, const std::function<void(Tracks::Data&)>& change) {
  auto data = std::make_shared<Tracks::Data>(tracks_of(scene));
  change(*data);
  if (data->steering.empty() && data->keyframes.empty()) data = nullptr;
  scene.tracks.data = std::move(data);
}

void forget_outcome(Scene& scene) {
  scene.hashes.clear();
  cut_keyframes_after(scene, -1);
}

bool has_keyframes(const Scene& scene) { return !tracks_of(scene).keyframes.empty(); }

void cut_keyframes_after(Scene& scene, int step) {
  if (!has_keyframes(scene)) return;
  edit_tracks(scene, [&](Tracks::Data& data) {
    std::erase_if(data.keyframes, [&](const auto& batch) { return batch.step > step; });
  });
}

std::span<const std::string> tracked_names(const Scene& scene) { return tracks_of(scene).cast; }

void rename_in_tracks(Scene& scene, const std::function<void(std::string&)>& rename) {
  edit_tracks(scene, [&](Tracks::Data& data) { std::ranges::for_each(data.cast, rename); });
}

void unshare_tracks(Scene& scene) {
  edit_tracks(scene, [](Tracks::Data&) {});
}

std::size_t count_steering(const Scene& scene) { return count_samples(tracks_of(scene).steering); }

std::size_t count_steering(const Scene& scene, int step) {
  return count_samples(batches_at(tracks_of(scene).steering, step));
}

bool steers_after(const Scene& scene, int step) {
  const auto& steering = tracks_of(scene).steering;
  return !steering.empty() && steering.back().step > step;
}

void cut_steering_after(Scene& scene, int step) {
  edit_tracks(scene, [&](Tracks::Data& data) {
    std::erase_if(data.steering, [&](const Batch<Vec2>& batch) { return batch.step > step; });
  });
}

std::size_t count_samples(std::span<const Batch<Vec2>> steering) {
  std::size_t count = 0;
  for (const Batch<Vec2>& batch : steering) count += batch.samples->size();
  return count;
}

SetBody set_velocity(std::string name, Vec2 velocity) {
  return {{std::move(name), {.velocity = velocity}}, {"velocity"}};
}

std::vector<ScriptEntry> whole_script(const Scene& scene) {
  const Tracks::Data& tracks = tracks_of(scene);
  std::unordered_set<std::string_view> alive;
  for (const Body& body : scene.bodies) alive.insert(body.name);
  std::vector<ScriptEntry> script;
  auto entry = scene.script.begin();
  for (const Batch<Vec2>& batch : tracks.steering) {
    for (; entry != scene.script.end() && entry->step < batch.step; ++entry) {
      if (const auto* add = std::get_if<AddBody>(&entry->action)) alive.insert(add->body.name);
      if (const auto* remove = std::get_if<RemoveBody>(&entry->action)) alive.erase(remove->name);
      script.push_back(*entry);
    }
    for (const auto& [body, velocity] : *batch.samples) {
      if (alive.contains(tracks.cast[body]))
        script.push_back({batch.step, set_velocity(tracks.cast[body], velocity)});
    }
  }
  script.insert(script.end(), entry, scene.script.end());
  return script;
}

}  // namespace shove::scene
