#include <utility>

#include "live/feed.hpp"
#include "live/orders.hpp"

namespace shove::scene::live {
namespace {

class ChannelFeed final : public ChunkFeed {
 public:
  explicit ChannelFeed(std::unique_ptr<Channel> channel) : channel_(std::move(channel)) {}

  bool poll(std::size_t most) override {
    if (const int present = channel_->connection(); present != connection_) {
      // One game is seen to go before the next comes.
      connection_ = has_game() ? 0 : present;
      playback_.interrupt();
      return true;
    }
    if (!has_game()) return false;
    const std::string bytes = channel_->receive(most);
    try {
      playback_.take(bytes);
    } catch (const Error& error) {
      channel_->disconnect();
      connection_ = 0;
      throw Error(std::string("the game's stream: ") + error.what());
    }
    return !bytes.empty();
  }

  void send(const Order& order) override {
    if (has_game() && connection_ == channel_->connection()) channel_->send(order_bytes(order));
  }

  [[nodiscard]] bool has_game() const override { return connection_ != 0; }
  [[nodiscard]] bool has_file() const override { return false; }
  [[nodiscard]] std::string source() const override { return channel_->name(); }

 private:
  std::unique_ptr<Channel> channel_;
  int connection_ = 0;
};

}  // namespace

std::unique_ptr<Feed> listen(std::unique_ptr<Channel> channel) {
  return std::make_unique<ChannelFeed>(std::move(channel));
}

}  // namespace shove::scene::live
