#pragma once

#include <optional>
#include <vector>

#include <shove/scene/runner.hpp>

namespace shove::scene {

/// Only the member for the query's kind is filled.
struct QueryResult {
  std::vector<BodyId> bodies;  ///< Of a point or an overlap, ordered by id; or the nearest.
  std::vector<Hit> hits;       ///< Of a cast, nearest first.
  std::optional<Vec2> place;   ///< Of a free place.

  bool operator==(const QueryResult&) const = default;
};

/// Asks the runner's world as it stands. Throws Error for a value out of range, or a shape that the
/// kind lacks or cannot use. A name to ignore that no body has hides nothing.
[[nodiscard]] QueryResult run_query(const Runner& runner, const Query& query);

/// A query, and what the world said.
struct AnsweredQuery {
  Query query;
  QueryResult result;
};

/// The queries still due in the present step's script, each answered after the entries before it,
/// as it was in the game. The runner does not change. Throws Error as Runner::apply_script does.
[[nodiscard]] std::vector<AnsweredQuery> due_queries(const Runner& runner);

}  // namespace shove::scene
