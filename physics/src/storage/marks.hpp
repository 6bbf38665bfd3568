#pragma once

#include <cstdint>
#include <vector>

#include "storage/buffer.hpp"

namespace shove::detail {

/// A set of small numbers that is emptied at the cost of its size, and lists them as they came.
class Marks {
 public:
  /// False if it is there already.
  bool insert(std::uint32_t item) {
    if (item >= marked_.size()) marked_.resize(room_for(item + 1));
    if (marked_[item] != 0) return false;
    marked_[item] = 1;
    items_.append() = item;
    return true;
  }
  [[nodiscard]] bool contains(std::uint32_t item) const {
    return item < marked_.size() && marked_[item] != 0;
  }
  void clear() {
    for (const std::uint32_t item : items_) marked_[item] = 0;
    items_.clear();
  }

  [[nodiscard]] std::uint32_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] std::uint32_t operator[](std::size_t index) const { return items_[index]; }
  // The items may be put in another order.
  [[nodiscard]] std::uint32_t* begin() { return items_.begin(); }
  [[nodiscard]] std::uint32_t* end() { return items_.end(); }
  [[nodiscard]] const std::uint32_t* begin() const { return items_.begin(); }
  [[nodiscard]] const std::uint32_t* end() const { return items_.end(); }

 private:
  std::vector<std::uint8_t> marked_;
  Slots items_;
};

}  // namespace shove::detail
