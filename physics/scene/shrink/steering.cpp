#include "shrink/steering.hpp"

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "format/names.hpp"
#include "format/tracks.hpp"

namespace shove::scene {
namespace {

using SamplesByStep = std::map<int, std::vector<Sample<Vec2>>>;

void add_steering(Tracks::Data& tracks, SamplesByStep& added) {
  for (auto& [step, samples] : added) tracks.steering.emplace_back(step, std::move(samples));
  std::ranges::stable_sort(tracks.steering, {}, &Batch<Vec2>::step);
}

/// For each place in the cast.
std::vector<bool> among(const Scene& scene, std::span<const std::string> names) {
  const std::unordered_set<std::string_view> wanted(names.begin(), names.end());
  std::vector<bool> found;
  for (const std::string& name : tracks_of(scene).cast) found.push_back(wanted.contains(name));
  return found;
}

/// One body's velocities during one run.
struct Mean {
  int first = -1;
  int since = 0;
  Vec2 present{0, 0};
  glm::dvec2 travel{0, 0};

  void change(int step, Vec2 velocity) {
    if (first < 0) first = since = step;
    travel += glm::dvec2(present) * static_cast<double>(step - since);
    since = step;
    present = velocity;
  }
};

}  // namespace

Scene with_steering_gathered(Scene scene) {
  edit_tracks(scene, [&](Tracks::Data& tracks) {
    std::unordered_map<std::string, std::uint32_t> places;
    for (std::uint32_t place = 0; place < tracks.cast.size(); ++place)
      places[tracks.cast[place]] = place;
    std::unordered_map<std::string, int> scripted_at;
    SamplesByStep gathered;
    std::erase_if(scene.script, [&](const ScriptEntry& entry) {
      const std::string* name = subject(entry.action);
      if (name == nullptr) return false;
      int& last = scripted_at.try_emplace(*name, -1).first->second;
      const auto* set = std::get_if<SetBody>(&entry.action);
      if (set == nullptr || set->fields.size() != 1 || set->fields[0] != "velocity" ||
          last == entry.step) {
        last = entry.step;
        return false;
      }
      const auto [place, is_new] =
          places.try_emplace(*name, static_cast<std::uint32_t>(tracks.cast.size()));
      if (is_new) tracks.cast.push_back(*name);
      gathered[entry.step].push_back({place->second, set->values.def.velocity});
      return true;
    });
    add_steering(tracks, gathered);
  });
  return scene;
}

Scene with_steering_scripted(Scene scene) {
  scene.script = whole_script(scene);
  scene.tracks = {};
  return scene;
}

std::vector<std::string> steered_bodies(const Scene& scene, std::size_t times) {
  const Tracks::Data& tracks = tracks_of(scene);
  std::vector<std::size_t> counts(tracks.cast.size());
  std::vector<std::string> names;
  for (const Batch<Vec2>& batch : tracks.steering) {
    for (const Sample<Vec2>& sample : *batch.samples) {
      if (counts[sample.body]++ == times) names.push_back(tracks.cast[sample.body]);
    }
  }
  return names;
}

Scene with_steady_velocities(Scene scene, std::span<const std::string> names, int runs,
                             int last_step) {
  const std::vector<bool> chosen = among(scene, names);
  const std::vector<Batch<Vec2>>& steering = tracks_of(scene).steering;
  SamplesByStep steady;
  auto batch = steering.begin();
  for (std::int64_t run = 1; run <= runs; ++run) {
    const auto end = static_cast<int>(last_step * run / runs);
    std::map<std::uint32_t, Mean> means;
    for (; batch != steering.end() && batch->step < end; ++batch) {
      for (const auto& [body, velocity] : *batch->samples) {
        if (chosen[body]) means[body].change(batch->step, velocity);
      }
    }
    for (auto& [body, mean] : means) {
      mean.change(end, {});
      steady[mean.first].push_back(
          {body, Vec2(mean.travel / static_cast<double>(end - mean.first))});
    }
  }
  const std::vector<std::string> cast = tracks_of(scene).cast;
  drop_steering(scene, names);
  edit_tracks(scene, [&](Tracks::Data& tracks) {
    tracks.cast = cast;
    add_steering(tracks, steady);
  });
  return scene;
}

void drop_steering(Scene& scene, std::span<const std::string> names) {
  const std::vector<bool> dropped = among(scene, names);
  edit_tracks(scene, [&](Tracks::Data& tracks) {
    for (Batch<Vec2>& batch : tracks.steering) {
      std::vector<Sample<Vec2>> kept = *batch.samples;
      std::erase_if(kept, [&](const Sample<Vec2>& sample) { return dropped[sample.body]; });
      batch = {batch.step, std::move(kept)};
    }
    std::erase_if(tracks.steering, [](const Batch<Vec2>& batch) { return batch.samples->empty(); });
  });
}

}  // namespace shove::scene
