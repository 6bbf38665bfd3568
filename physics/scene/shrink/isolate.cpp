#include <algorithm>
#include <optional>
#include <unordered_set>

#include <fmt/core.h>
#include <shove/error.hpp>
#include <shove/scene/limits.hpp>
#include <shove/scene/shrink.hpp>

#include "format/names.hpp"
#include "format/tracks.hpp"
#include "play/judge.hpp"
#include "shrink/by_halves.hpp"
#include "shrink/edits.hpp"
#include "shrink/involvement.hpp"
#include "shrink/steering.hpp"

namespace shove::scene {
namespace {

/// The poses of some bodies, step by step. None while a body does not exist.
using Course = std::vector<std::optional<Pose>>;

bool is_same_course(const Course& a, const Course& b) {
  const float within = Expectation{}.within;
  return std::ranges::equal(a, b, [&](const auto& x, const auto& y) {
    if (!x || !y) return !x && !y;
    return distance(x->position, y->position) <= within &&
           angle_between(x->angle, y->angle) <= within;
  });
}

class Isolator {
 public:
  Isolator(std::vector<std::string> bodies, const Progress& progress, const BodyCount& count)
      : bodies_(std::move(bodies)), progress_(progress), count_(count) {
    std::ranges::sort(bodies_);
  }

  Scene run(const Scene& whole, int first, int last) {
    Runner runner(whole);
    while (runner.step_index() < first && go_on()) runner.step();
    best_ = runner.capture();
    while (runner.step_index() < last && go_on()) runner.step();
    if (stopped_) return whole;
    if (first == 0) best_.state = whole.state;
    end_at(last - first, runner);

    const Report report = play(best_, course_);
    if (stopped_) return whole;
    auto verdict = report.verdicts.begin();
    for (Expectation& expectation : std::exchange(best_.expect, {})) {
      if (verdict++->passed) best_.expect.push_back(std::move(expectation));
    }
    drop_others();
    Scene fresh = best_;
    fresh.state.clear();
    if (!best_.state.empty()) attempt(std::move(fresh));
    if (count_samples(tracks_of(best_).steering) <= most_scripted_velocities)
      best_ = with_steering_scripted(std::move(best_));
    return best_;
  }

 private:
  bool go_on() {
    stopped_ = stopped_ || (progress_ && !progress_(share_after(tries_)));
    return !stopped_;
  }

  [[nodiscard]] bool is_chosen(const std::string& name) const {
    return std::ranges::binary_search(bodies_, name);
  }

  /// `end` stands at that step of the captured scene.
  void end_at(int steps, const Runner& end) {
    forget_outcome(best_);
    best_.marks.clear();
    best_.caveat.clear();
    std::erase_if(best_.script, [&](const ScriptEntry& entry) {
      return entry.step >= steps || std::holds_alternative<Query>(entry.action);
    });
    cut_steering_after(best_, steps - 1);
    drop_lost_chases(best_);
    std::erase_if(best_.expect, [&](const Expectation& expectation) {
      const std::vector<std::string> names = subjects(expectation);
      return expectation.step > steps || names.empty() ||
             !std::ranges::all_of(
                 names, [&](const auto& name) { return is_chosen(name) && end.find(name); });
    });
    std::vector<Expectation> poses;
    for (const std::string& name : bodies_) {
      if (!end.world().contains(end.find(name))) continue;
      const BodyDef def = end.world().body(end.find(name));
      ExpectBody pose{name, def.position};
      if (def.angle != 0 || def.turns || def.hinge) pose.angle = def.angle;
      poses.push_back({steps, std::move(pose)});
      std::erase(best_.expect, poses.back());
    }
    if (poses.empty())
      throw Error(fmt::format("none of those bodies exists at step {}", end.step_index()));
    best_.expect.insert(best_.expect.begin(), poses.begin(), poses.end());
  }

  Report play(const Scene& scene, Course& course) {
    return check_observed(
        scene, [this](float) { return go_on(); },
        [&](const Runner& runner) {
          for (const std::string& name : bodies_) {
            const BodyId id = runner.find(name);
            course.push_back(runner.world().contains(id) ? std::optional(runner.world().pose(id))
                                                         : std::nullopt);
          }
        });
  }

  bool attempt(Scene candidate) {
    ++tries_;
    try {
      Course course;
      if (!play(candidate, course).passed() || !is_same_course(course, course_)) return false;
    } catch (const Error&) {
      return false;  // What is left needs something that went.
    }
    best_ = std::move(candidate);
    if (count_) count_(body_names(best_).size());
    return true;
  }

  void drop_others() {
    const Involvement found =
        find_involvement(best_, {best_.expect.front(), {}, bodies_}, [this] { return go_on(); });
    if (!found.unconnected.empty()) attempt(without_bodies(best_, found.unconnected));
    const std::vector<std::string> names = body_names(best_);
    const std::unordered_set<std::string> left(names.begin(), names.end());
    std::vector<std::string> others = found.all;
    std::erase_if(others, [&](const std::string& name) { return !left.contains(name); });
    by_halves(
        std::move(others), most_pieces_of_bodies, stopped_,
        [&](std::span<const std::string> piece) { return attempt(without_bodies(best_, piece)); });
  }

  std::vector<std::string> bodies_;  ///< Sorted.
  const Progress& progress_;
  const BodyCount& count_;
  Scene best_;
  Course course_;
  int tries_ = 0;
  bool stopped_ = false;
};

}  // namespace

Scene isolate(const Scene& scene, const std::vector<std::string>& bodies, int first, int last,
              const Progress& progress, const BodyCount& count) {
  if (first < 0 || first >= last || last > max_steps)
    throw Error(
        fmt::format("a stretch runs from one step to a later one, not from {} to {}", first, last));
  return Isolator(bodies, progress, count).run(scene, first, last);
}

}  // namespace shove::scene
