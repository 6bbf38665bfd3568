#pragma once

#include <string>

#include <shove/body.hpp>
#include <shove/error.hpp>

namespace shove::detail {

/// Keeps the id, so that the C API can spell it in its own way.
struct UnknownBody : Error {
  explicit UnknownBody(BodyId unknown)
      : Error("no body has the id " + std::to_string(unknown.index) + ":" +
              std::to_string(unknown.generation) + "; it is null, stale or from another world"),
        id(unknown) {}

  BodyId id;
};

}  // namespace shove::detail
