#pragma once

#include <cmath>
#include <stdexcept>
#include <string_view>

#include <shove/math.hpp>

// Each target takes any bytes. It returns whether the library took them without an Error, and
// throws something else if the library broke a promise.

namespace shove::fuzz {

bool try_scene(std::string_view bytes);
/// Form feeds part the map from up to three more files, which it may name as "1", "2" and "3".
bool try_map(std::string_view bytes);
/// The bytes choose calls of World, and their arguments.
bool try_world(std::string_view bytes);
/// Likewise of the C API. A refusal counts as taken.
bool try_c(std::string_view bytes);

/// These two take a compact file, or records alone.
bool try_recording(std::string_view bytes);
/// This takes an editor's orders too.
bool try_stream(std::string_view bytes);
/// Its checksum is put right first.
bool try_snapshot(std::string_view bytes);

inline void promise(bool kept, const char* what) {
  if (!kept) throw std::logic_error(what);
}

inline bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }

}  // namespace shove::fuzz
