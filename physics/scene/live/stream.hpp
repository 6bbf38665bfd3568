#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include <shove/scene/recorder.hpp>

#include "live/address.hpp"
#include "live/control.hpp"
#include "live/socket.hpp"
#include "record/outlet.hpp"

namespace shove::scene::live {

/// A game's side of the link. Its thread looks for an editor, and serves it until either goes.
class Stream {
 public:
  /// What a held game needs of its recorder.
  struct Host {
    std::function<void()> publish;
    Control::Namer name;
  };

  /// For a game that has no threads and cannot wait, as in a page. It has its editor from the
  /// start, moves the bytes itself, and takes no step while holds().
  struct ByHand {
    bool control = false;
  };

  explicit Stream(StreamOptions options);
  explicit Stream(ByHand options);

  [[nodiscard]] record::Outlet& outlet() { return *outlet_; }
  [[nodiscard]] bool watched() const { return editor_ != 0; }

  /// Before a step: carries out the editor's orders, and waits for as long as it holds the game.
  void obey(World& world, const Host& host);
  void check_breakpoints(const World& world) { control_.stepped(world); }
  [[nodiscard]] bool holds() const { return control_.holds(); }
  /// Takes the whole orders from the front, for obey(). False if the editor is to be dropped.
  bool queue_orders(std::string& bytes);
  /// Ends any wait for good.
  void dismiss() { dismissed_ = true; }

 private:
  void serve(record::Outlet& outlet, Socket& socket);
  void tell(tape::GameStatus status);

  StreamOptions options_;
  Control control_;
  std::uint64_t controlling_editor_ = 0;
  std::pair<tape::GameStatus, std::uint64_t> told_;  ///< And after how many of the outlet's starts.
  bool dismissed_ = false;
  bool waits_ = true;

  std::atomic<std::uint64_t> editor_ = 0;  ///< Counts the connections; 0 between them.
  std::uint64_t connections_ = 0;
  std::mutex mutex_;
  std::vector<Order> orders_;
  std::unique_ptr<record::Outlet> outlet_;  ///< Last: its thread uses the rest.
};

}  // namespace shove::scene::live
