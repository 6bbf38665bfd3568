#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>

#include <shove/scene/scene.hpp>

namespace shove::cli {

/// From now on Ctrl-C only sets interrupted(), so that a file is never left half written.
void defer_interrupts();
[[nodiscard]] bool interrupted();

/// Prints "shove: MESSAGE" on standard error, after what standard output holds.
void complain(std::string_view message);

/// Prints Scene::caveat, if there is one, as a warning about that file.
void warn_of_caveat(const std::string& path, const scene::Scene& scene);

/// A percentage on standard error, once a job has taken a while and only on a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(std::string job);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { erase(); }

  /// False once interrupted, as a scene::Progress.
  bool show(float share);
  void rename(std::string job) { job_ = std::move(job); }
  /// Call it before printing anything else.
  void erase();

 private:
  std::string job_;
  bool on_terminal_;
  bool visible_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace shove::cli
