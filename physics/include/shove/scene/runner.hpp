#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shove/scene/scene.hpp>
#include <shove/world.hpp>

namespace shove::scene {

/// Plays a scene and its script. A copy is a checkpoint: it goes on to the same bits.
class Runner {
 public:
  /// Stands at step 0. Throws Error for an invalid scene, or one that starts beyond max_pairs.
  explicit Runner(Scene scene);
  /// Likewise, with no copy of the scene, which must not change. Throws Error for null.
  explicit Runner(std::shared_ptr<const Scene> scene);
  Runner(const Runner& other);
  Runner& operator=(const Runner& other);
  /// The old runner may only be assigned or destroyed.
  Runner(Runner&& other) noexcept;
  Runner& operator=(Runner&& other) noexcept;
  ~Runner();

  /// Applies what is left of the present step's script, then steps. Throws Error, naming the step,
  /// beyond max_pairs or as apply_script does; step_index then stays.
  void step();
  /// The same step, written down.
  void step(Trace& trace);
  /// Applies the present step's script entries now, to show their effect. Each applies only once.
  /// Throws Error at an entry that the world refuses, such as for a body that has flown beyond
  /// max_magnitude; those before it stay applied.
  void apply_script();
  /// Applies only the next of them, and returns it. Null if none is left. The step's first call
  /// applies its tracks too.
  const ScriptEntry* apply_next_entry();
  /// Goes on with another scene, which must agree with the old one in all that has been applied.
  /// That is not checked, nor is the scene validated, so that the call is cheap after each edit.
  /// Throws Error for null, or a script shorter than what has been applied.
  void continue_with(std::shared_ptr<const Scene> scene);

  /// The steps taken so far.
  [[nodiscard]] int step_index() const;
  /// As given: its bodies do not move.
  [[nodiscard]] const Scene& scene() const;
  /// As it stands. Only the script changes it.
  [[nodiscard]] const World& world() const;

  /// The null id if no such body exists now; bounds_id for bounds_name.
  [[nodiscard]] BodyId find(std::string_view name) const;
  /// Whether the body of that name broke, and the script has not removed it since.
  [[nodiscard]] bool has_broken(std::string_view name) const;
  /// The pair rules that hold now.
  [[nodiscard]] std::vector<Pair> pairs() const;
  /// Also for bounds_id and removed bodies. Empty for an id that this run never had.
  [[nodiscard]] const std::string& name(BodyId id) const;
  /// Its name, label and colour; `def` may be out of date. Throws Error for a stale id.
  [[nodiscard]] const Body& appearance(BodyId id) const;
  /// The body as it is now. Throws Error for a stale id.
  [[nodiscard]] Body body(BodyId id) const;

  /// A scene that starts here and goes on exactly: the bodies, a state block, and the rest of the
  /// script and expectations with their steps counted from here. Event counts are reduced by what
  /// has happened; a count already exceeded, or an expectation of a body that is gone, is left out.
  [[nodiscard]] Scene capture() const;
  /// Why the scene's state block could not be used, or empty.
  [[nodiscard]] const std::string& warning() const;
  /// The first step so far whose hash differs from the recorded one. From then on, each keyframe of
  /// a compact recording puts the bodies back where the game saw them.
  [[nodiscard]] std::optional<int> divergence() const;
  /// About the memory that a copy takes, in bytes.
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace shove::scene
