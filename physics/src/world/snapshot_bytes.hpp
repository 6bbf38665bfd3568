#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "world/continuation.hpp"

// What Snapshot::to_bytes gives, for the recorder to start from.

namespace shove::detail {

[[nodiscard]] std::string bytes_of(const World& world);
/// Throws Error for damaged bytes. The values are not checked.
[[nodiscard]] WorldImage image_in(std::string_view bytes);
/// Notices damage, and tells states apart. The last eight bytes of a snapshot are that of the rest.
[[nodiscard]] std::uint64_t checksum(std::string_view bytes);

}  // namespace shove::detail
