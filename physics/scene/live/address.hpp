#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include <shove/scene/paths.hpp>

// How a game finds an editor: by a file that only their user can read.

namespace shove::scene::live {

inline constexpr std::size_t token_bytes = 32;

struct Address {
  std::uint16_t port = 0;
  std::string token;  ///< What the game shows.
  /// What the editor answers, so that a game gives nothing to a stranger who has taken its port.
  std::string answer;

  bool operator==(const Address&) const = default;
};

/// Makes new tokens, and leaves the address for games. Throws Error if it cannot.
[[nodiscard]] Address announce(const std::filesystem::path& folder, std::uint16_t port);
/// Takes it away, unless a later editor has replaced it.
void withdraw(const std::filesystem::path& folder, const Address& address);
/// Port 0 gives the latest.
[[nodiscard]] std::optional<Address> look_up(const std::filesystem::path& folder,
                                             std::uint16_t port);

/// Takes the same time wherever they differ.
[[nodiscard]] bool same_token(std::string_view a, std::string_view b);

}  // namespace shove::scene::live
