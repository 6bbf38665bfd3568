#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <shove/scene/scene.hpp>
#include <shove/world.hpp>

/// @file
/// An editor's side of the link to a running game. The game's side is Recorder::stream.

namespace shove::scene::live {

/// What a breakpoint waits for.
enum class BreakOn { begin, end, overlap, crush, move };

/// The bodies that have tripped a breakpoint.
struct Tripped {
  BodyId body;
  BodyId other;      ///< Null for a move.
  float amount = 0;  ///< The depth or the distance.
};

/// Whether a breakpoint is about that body.
using BodyTest = std::function<bool(BodyId)>;

/// Whether the last step trips a breakpoint on a `body` and an `other` that pass these tests. In a
/// crush `body` is the victim. Of several over the `limit`, it gives the worst.
[[nodiscard]] std::optional<Tripped> trip(const World& world, BreakOn kind, float limit,
                                          const BodyTest& body, const BodyTest& other);

/// The velocity with which a drag takes a body towards `target` in the next step.
[[nodiscard]] Vec2 pulling_velocity(const World& world, BodyId id, Vec2 target);

/// Lets the game take this many steps and then holds it, or with none lets it run.
struct Allow {
  std::optional<std::uint32_t> steps;
};

/// Holds the game when a step trips it.
struct BreakAt {
  BreakOn kind = BreakOn::begin;
  std::optional<BodyId> body;  ///< None: any.
  std::optional<BodyId> other;
  float limit = 0;

  bool operator==(const BreakAt&) const = default;
};

/// Drags a body in each step, until one with a null id.
struct Pull {
  BodyId body;
  Vec2 target{0, 0};
};

/// A script entry's action, with the ids of the one or two bodies that it names.
struct Edit {
  Action action;
  BodyId a;
  BodyId b;
};

/// What an editor can tell a game that allows it. A list of breakpoints replaces the last.
using Order = std::variant<Allow, std::vector<BreakAt>, Pull, Edit>;

/// A game that is being watched. No call waits.
class Feed {
 public:
  virtual ~Feed() = default;

  /// Takes in what has come, up to `most` bytes. True if anything did, or has_game() changed.
  /// Throws Error for bad bytes; a listener then drops that game, and a follower waits for another
  /// file.
  virtual bool poll(std::size_t most) = 0;
  /// Only a game that is controllable heeds it.
  virtual void send(const Order& order) = 0;

  /// The game's latest run, which poll changes in place. Null until there is one.
  [[nodiscard]] virtual std::shared_ptr<const Scene> run() const = 0;
  /// The last step of the run whose state has stayed as it was since this was last asked.
  [[nodiscard]] virtual int take_unchanged_step() = 0;
  /// The game's id of that body, or null.
  [[nodiscard]] virtual BodyId id_of(std::string_view name) const = 0;

  /// Whether a game is connected, or still writes the file.
  [[nodiscard]] virtual bool has_game() const = 0;
  /// Whether the game has said that it takes orders.
  [[nodiscard]] virtual bool is_controllable() const = 0;
  /// Whether the game waits for leave to step.
  [[nodiscard]] virtual bool is_held() const = 0;
  /// Whether what has come stays in a file.
  [[nodiscard]] virtual bool has_file() const = 0;
  /// "port 40123", or the file's name.
  [[nodiscard]] virtual std::string source() const = 0;
};

/// A way to a game that is no socket, such as a port between a browser's windows. No call waits.
class Channel {
 public:
  virtual ~Channel() = default;

  /// Each connection has a number of its own. 0 between them.
  [[nodiscard]] virtual int connection() const = 0;
  /// What has come, up to about `most` bytes.
  [[nodiscard]] virtual std::string receive(std::size_t most) = 0;
  virtual void send(std::string_view bytes) = 0;
  virtual void disconnect() = 0;
  /// For Feed::source.
  [[nodiscard]] virtual std::string name() const = 0;
};

/// Takes whichever game is at the other end.
[[nodiscard]] std::unique_ptr<Feed> listen(std::unique_ptr<Channel> channel);
/// Takes one game at a time, and only one that shows the token which it leaves in `folder`. Port 0
/// is any free one. Throws Error if it cannot listen.
[[nodiscard]] std::unique_ptr<Feed> listen(const std::filesystem::path& folder, std::uint16_t port);
/// Reads a file that a game appends to, from near its end. It need not exist yet, and may be
/// replaced.
[[nodiscard]] std::unique_ptr<Feed> follow(const std::filesystem::path& path);

}  // namespace shove::scene::live
