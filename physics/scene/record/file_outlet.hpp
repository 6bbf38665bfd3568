#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "record/outlet.hpp"

namespace shove::scene::record {

/// Appends to a new file, four times a second. Once that has taken its first bytes, `release` must
/// close whatever still writes to the path, and a file that is there joins the earlier runs. Throws
/// Error if the file cannot be made.
[[nodiscard]] std::unique_ptr<Outlet> make_file_outlet(const std::filesystem::path& path,
                                                       const std::function<void()>& release);

}  // namespace shove::scene::record
