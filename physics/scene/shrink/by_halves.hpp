#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace shove::scene {

/// Long lists are not taken apart item by item, since each try is a whole run.
inline constexpr std::size_t most_pieces_of_bodies = 512;
inline constexpr std::size_t most_pieces_of_script = 128;
inline constexpr std::size_t most_pieces_of_numbers = 64;

/// Offers all of the items to `edit`, then those it did not take by halves, quarters and so on,
/// until `stopped` is set.
template <class Item, class Edit>
void by_halves(std::vector<Item> items, std::size_t most_pieces, const bool& stopped, Edit edit) {
  for (std::size_t size = items.size(); !items.empty(); size = (size + 1) / 2) {
    if (items.size() > size * most_pieces) return;
    std::vector<Item> refused;
    for (std::size_t at = 0; at < items.size(); at += size) {
      if (stopped) return;
      const auto piece =
          std::span<const Item>(items).subspan(at, std::min(size, items.size() - at));
      if (!edit(piece)) refused.insert(refused.end(), piece.begin(), piece.end());
    }
    if (size == 1) return;
    items = std::move(refused);
  }
}

/// How many tries it will take is not known, so the figure nears 1 without reaching it.
[[nodiscard]] inline float share_after(int tries) {
  return static_cast<float>(tries) / static_cast<float>(tries + 50);
}

}  // namespace shove::scene
