#pragma once

#include <cstdint>
#include <filesystem>

// The files of a game's earlier runs, newest first: NAME.previous.shove, NAME.previous-2.shove and
// so on.

namespace shove::scene::record {

inline constexpr int max_earlier_runs = 9;
inline constexpr std::uintmax_t max_earlier_run_bytes = std::uintmax_t{1} << 30U;

/// Makes the file at `path` the newest earlier run, unless it is missing or has nothing to replay.
/// To meet the limits it removes the oldest that ended in order, and only then the oldest that were
/// cut off. The newest run and the newest that was cut off stay, whatever their size. Throws
/// std::system_error.
void shelve_run(const std::filesystem::path& path,
                std::uintmax_t max_bytes = max_earlier_run_bytes);

}  // namespace shove::scene::record
