#pragma once

#include <memory>
#include <string>
#include <vector>

#include <shove/scene/reach.hpp>

#include "testing/job.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {

/// Keeps up with where one body can go, through edits, drags and time, without holding up a frame.
class LiveReach {
 public:
  enum class Kind { leak, sensor, miss, fit };

  /// Something to look at.
  struct Finding {
    Kind kind = Kind::leak;
    Vec2 point{0, 0};
    std::string words;
  };

  struct Result {
    scene::Reach reach;
    std::vector<Finding> findings;  ///< In the order of their kinds.
    float body_size = 0;
  };

  explicit LiveReach(Viewer& bench) : bench_(bench) {}

  /// It lasts until another document is opened. An empty name ends it.
  void follow(std::string body);
  [[nodiscard]] const std::string& body() const { return body_; }
  void update();
  [[nodiscard]] bool busy() const { return job_.running(); }

  /// The latest that is finished. Null while the body does not exist or is switched off.
  [[nodiscard]] const Result* result() const { return result_.get(); }
  /// Needs a result.
  [[nodiscard]] std::string describe() const;
  /// Each call gives the one after. Needs a result with findings.
  [[nodiscard]] const Finding& next_finding();

 private:
  Viewer& bench_;
  std::string body_;
  int opening_ = 0;
  std::uint64_t revision_ = 0;
  std::size_t visited_ = 0;
  std::shared_ptr<const Result> result_;
  Job job_;
};

}  // namespace shove::editor
