#pragma once

#include <string>

#include <shove/scene/scene.hpp>
#include <shove/scene/text.hpp>

#include "json/value.hpp"

namespace shove::scene {

/// The two names of a `pair` field.
void read_names(const json::Value& pair, std::string& a, std::string& b);
/// From an object with `pair` and any of rule_fields(). The caller refuses other fields.
[[nodiscard]] Pair read_ruled_pair(const json::Value& object);
/// Closes `text` with the pair's fields.
[[nodiscard]] std::string pair_text(const Pair& pair, ObjectText text = {});

}  // namespace shove::scene
