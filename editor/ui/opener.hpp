#pragma once

#include <memory>

#include <shove/scene/live.hpp>

namespace shove::editor {

/// Only in a browser: the game that opened the page's window. Throws Error if no game did.
[[nodiscard]] std::unique_ptr<scene::live::Feed> listen_to_opener();

}  // namespace shove::editor
