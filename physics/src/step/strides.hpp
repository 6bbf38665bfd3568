#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broad/kept_pairs.hpp"
#include "simd/kernels.hpp"
#include "step/worker_pool.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// Gives a sleeping body a stride for the rest of this step.
Stride& begin_stride(State& state, Frame& frame, std::uint32_t slot);

/// Call after each change of a stride's own move or start. The caller fits the reach.
void set_reach(State& state, Stride& stride, float slack);

/// The two ends of a step for each awake body.
class Strider {
 public:
  Strider(State& state, KeptPairs& kept, Frame& frame, WorkerPool& pool)
      : state_(state), kept_(kept), frame_(frame), pool_(pool) {}

  /// Gives each awake body its stride, in order of slots, with its own move and its reach.
  void begin();
  /// Links them to all that their reaches touch.
  void fit();
  /// Until the commit: some strides in order, among them all that move over half their width.
  [[nodiscard]] std::span<const std::uint32_t> unusual() const { return listed_; }
  /// Moves them as solved, and puts those that stand still to sleep.
  void commit();
  /// Last in a step, because it drops links that the step's pairs rely on.
  void settle();

 private:
  void list_awake();
  /// On every stride, keeping those that it lists.
  void run_kernel(std::size_t (*kernel)(const StrideRun&));

  State& state_;
  KeptPairs& kept_;
  Frame& frame_;
  WorkerPool& pool_;
  Buffer<std::uint32_t> listed_;  ///< Strides that need more than the common case.
  std::vector<std::uint32_t> listed_counts_;
  Slots listed_slots_;
};

}  // namespace shove::detail
