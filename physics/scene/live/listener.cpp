#include <chrono>
#include <deque>
#include <utility>

#include "live/address.hpp"
#include "live/feed.hpp"
#include "live/orders.hpp"
#include "live/socket.hpp"

namespace shove::scene::live {
namespace {

class Listener final : public ChunkFeed {
 public:
  Listener(std::filesystem::path folder, std::uint16_t port)
      : folder_(std::move(folder)),
        acceptor_(port),
        address_(announce(folder_, acceptor_.port())) {}
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() override { withdraw(folder_, address_); }

  bool poll(std::size_t most) override {
    if (game_ && !game_->is_open()) {
      game_.reset();
      return true;
    }
    if (!game_ && !admit()) return false;
    std::string bytes;
    game_->send(unsent_);
    game_->receive(bytes, most);
    try {
      playback_.take(bytes);
    } catch (const Error& error) {
      game_.reset();
      throw Error(std::string("the game's stream: ") + error.what());
    }
    return !bytes.empty() || std::exchange(new_game_, false);
  }

  [[nodiscard]] bool has_game() const override { return game_.has_value(); }
  [[nodiscard]] bool has_file() const override { return false; }

  void send(const Order& order) override {
    if (!game_) return;
    if (unsent_.size() > 16 * max_order_bytes) throw Error("The game does not answer.");
    unsent_ += order_bytes(order);
    game_->send(unsent_);
  }

  [[nodiscard]] std::string source() const override {
    return "port " + std::to_string(address_.port);
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// A connection that has yet to show the token.
  struct Caller {
    Socket socket;
    Clock::time_point deadline = Clock::now() + std::chrono::seconds(5);
    std::string greeting;
  };

  static constexpr std::size_t max_callers = 16;
  static constexpr std::size_t greeting_bytes = tape::header_bytes + token_bytes;

  bool admit() {
    for (std::size_t n = 0; n < max_callers; ++n) {
      std::optional<Socket> socket = acceptor_.accept();
      if (!socket) break;
      if (callers_.size() == max_callers) callers_.pop_front();
      callers_.push_back({std::move(*socket)});
    }
    for (std::size_t n = callers_.size(); n > 0; --n) {
      Caller caller = std::move(callers_.front());
      callers_.pop_front();
      // One byte more than it may send, to learn whether it has hung up meanwhile.
      caller.socket.receive(caller.greeting, greeting_bytes + 1);
      if (!caller.socket.is_open()) continue;
      if (caller.greeting.size() < greeting_bytes) {
        if (Clock::now() < caller.deadline) callers_.push_back(std::move(caller));
      } else if (same_token(caller.greeting.substr(tape::header_bytes), address_.token)) {
        welcome(std::move(caller));
        return true;
      }
    }
    return false;
  }

  void welcome(Caller caller) {
    try {
      tape::read_header(caller.greeting);
    } catch (const Error& error) {
      throw Error(std::string("the game's stream: ") + error.what());
    }
    game_ = std::move(caller.socket);
    unsent_ = address_.answer;
    new_game_ = true;
    playback_.interrupt();
  }

  std::filesystem::path folder_;
  Acceptor acceptor_;
  Address address_;
  std::deque<Caller> callers_;
  std::optional<Socket> game_;
  bool new_game_ = false;
  std::string unsent_;
};

}  // namespace

std::unique_ptr<Feed> listen(const std::filesystem::path& folder, std::uint16_t port) {
  return std::make_unique<Listener>(folder, port);
}

}  // namespace shove::scene::live
