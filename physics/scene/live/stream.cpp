#include "live/stream.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace shove::scene::live {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto search_period = 250ms;
constexpr auto poll_period = 2ms;
constexpr auto pause_period = 10ms;
constexpr auto greeting_time = 5s;
/// How long the end of the stream may hold up the game's own.
constexpr auto farewell_time = 100ms;
/// An editor that has sent more since the game last stepped is dropped.
constexpr std::size_t max_waiting_orders = 100'000;

bool greet(record::Outlet& outlet, Socket& socket, const Address& address) {
  std::string greeting = tape::header(0) + address.token;
  std::string answer;
  for (const auto end = Clock::now() + greeting_time; answer.size() < token_bytes;) {
    if (!socket.is_open() || Clock::now() > end || !outlet.rest(poll_period)) return false;
    socket.send(greeting);
    socket.receive(answer, token_bytes);
  }
  return same_token(answer, address.answer);
}

}  // namespace

Stream::Stream(StreamOptions options) : options_(std::move(options)) {
  require_sockets();
  static_cast<void>(tape::to_frame({}));  // A build without zstd is told now.
  outlet_ = std::make_unique<record::Outlet>(
      record::Outlet::Wish::nothing, [this, folder = state_folder()](record::Outlet& outlet) {
        do {
          const std::optional<Address> address = look_up(folder, options_.port);
          std::optional<Socket> socket = address ? Socket::connect(address->port) : std::nullopt;
          if (socket && greet(outlet, *socket, *address)) serve(outlet, *socket);
        } while (outlet.rest(search_period));
      });
}

Stream::Stream(ByHand options)
    : options_{options.control},
      waits_(false),
      editor_(1),
      outlet_(std::make_unique<record::Outlet>(record::Outlet::Wish::whole_history)) {}

void Stream::serve(record::Outlet& outlet, Socket& socket) {
  struct Farewell {
    Stream& stream;
    record::Outlet& outlet;
    ~Farewell() {
      const std::lock_guard lock(stream.mutex_);
      stream.orders_.clear();
      stream.editor_ = 0;
      outlet.close();
    }
  } const farewell{*this, outlet};
  editor_ = ++connections_;
  outlet.open();
  std::string out;
  std::string in;
  for (auto end = Clock::time_point::max(); socket.is_open() && Clock::now() < end;) {
    if (out.empty()) out = outlet.take_chunk();
    const std::size_t unsent = out.size();
    socket.send(out);
    socket.receive(in, max_order_bytes + sizeof(std::uint32_t));
    if (!queue_orders(in)) return;
    if (outlet.rest(out.size() < unsent ? 0ms : poll_period)) continue;
    if (unsent == 0) {
      out = outlet.take_chunk();
      if (out.empty()) return;
    }
    end = std::min(end, Clock::now() + farewell_time);
  }
}

bool Stream::queue_orders(std::string& bytes) try {
  const std::lock_guard lock(mutex_);
  if (!options_.control) bytes.clear();
  for (Order& order : take_orders(bytes)) orders_.push_back(std::move(order));
  return orders_.size() <= max_waiting_orders;
} catch (const Error&) {
  return false;
}

void Stream::obey(World& world, const Host& host) {
  while (!dismissed_) {
    std::unique_lock lock(mutex_);
    const std::vector<Order> orders = std::exchange(orders_, {});
    const std::uint64_t editor = editor_;
    lock.unlock();
    if (std::exchange(controlling_editor_, editor) != editor) {
      control_.obey(Pull{}, world, host.name);
      control_ = {};
    }
    for (const Order& order : orders) control_.obey(order, world, host.name);
    if (!control_.holds()) control_.drag(world);
    host.publish();
    tell({options_.control, control_.holds()});
    if (!control_.holds() || !waits_) return;
    if (options_.while_paused && !options_.while_paused()) control_.obey(Allow{}, world, host.name);
    std::this_thread::sleep_for(pause_period);
  }
}

void Stream::tell(tape::GameStatus status) {
  const std::pair news(status, outlet_->starts());
  if (std::exchange(told_, news) == news) return;
  auto block = std::make_shared<tape::Block>();
  block->add(tape::Tag::status, status);
  outlet_->push({block});
}

}  // namespace shove::scene::live
