#pragma once

#include <functional>
#include <memory>

namespace shove::editor {

/// Long work beside the frames. Destroying or restarting it stops the work and drops the
/// result.
class Job {
 public:
  /// Runs on the caller of poll(), to hand over the result.
  using Delivery = std::function<void()>;
  /// Reports from 0 to 1, and ends soon after it is told false. It must own all that it reads.
  using Work = std::function<Delivery(const std::function<bool(float)>&)>;

  Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  void start(Work work);
  void cancel();
  /// Asks the work to end early, and still deliver.
  void hurry();
  /// Delivers if the work is over, or throws what the work threw.
  void poll();

  /// True until the delivery.
  [[nodiscard]] bool running() const { return run_ != nullptr; }
  [[nodiscard]] float progress() const;

 private:
  struct Run;
  std::shared_ptr<Run> run_;
  std::shared_ptr<void> background_;
};

}  // namespace shove::editor
