#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <shove/body.hpp>

namespace shove::bench {

inline constexpr float steps_per_second = 60;
inline constexpr float walking_speed = 3;

/// What a workload asks of an engine. Bodies are numbered as in Workload::bodies.
class Engine {
 public:
  virtual ~Engine() = default;
  virtual void set_velocity(std::size_t body, Vec2 velocity) = 0;
  [[nodiscard]] virtual Vec2 position(std::size_t body) const = 0;
  /// In degrees.
  [[nodiscard]] virtual float angle(std::size_t body) const = 0;
  /// Removes the body, and adds it again where it stands.
  virtual void replace(std::size_t body) = 0;
  virtual void step() = 0;
  /// Finds the first hit of a ray.
  [[nodiscard]] virtual bool casts_into_something(Vec2 from, Vec2 move) const = 0;
};

struct Workload {
  /// No compounds. One that starts without a velocity is furniture or a wall.
  std::vector<BodyDef> bodies;
  struct Link {
    std::size_t a = 0;
    std::size_t b = 0;
    float length = 0;
  };
  std::vector<Link> links{};
  /// The game's calls before a step.
  std::function<void(Engine&, int step)> drive;
  int steps = 600;
  /// Its input is steady at the end, so that any change in a body's move is shake.
  bool settles = false;
  /// Bodies that end to the right of this have got through.
  std::optional<float> finish_line;
  /// Overlap is measured after every this many steps; never for 0.
  int measured_every = 30;
  /// The steps that are not timed, at the start.
  int warm_up = 60;
};

/// Dungeons and bouncing bodies, and the horde.
[[nodiscard]] std::vector<std::string> workload_names();
/// Those that press bodies together. Each has a size of its own.
[[nodiscard]] std::vector<std::string> crowd_workload_names();
[[nodiscard]] std::size_t usual_size(const std::string& name);
/// Those that put a great many bodies in one place. Each has a size of its own.
[[nodiscard]] std::vector<std::string> cliff_workload_names();

/// Those on which a broad phase or solver could turn quadratic.
[[nodiscard]] std::vector<std::string> awkward_workload_names();
/// With about `bodies` bodies. Throws Error for an unknown name.
[[nodiscard]] Workload make_workload(const std::string& name, std::size_t bodies);

}  // namespace shove::bench
