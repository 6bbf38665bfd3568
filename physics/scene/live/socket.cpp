#include "live/socket.hpp"

#include <array>
#include <chrono>
#include <tuple>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <shove/error.hpp>
#ifndef _WIN32
#include <fcntl.h>
#endif

namespace shove::scene::live {

using asio::ip::tcp;

// Elsewhere this frees a port that was just closed. Windows would also share one that is in use.
#ifdef _WIN32
constexpr bool reuses_address = false;
#else
constexpr bool reuses_address = true;
#endif

namespace {

/// A child process that held a socket would keep its other end from seeing this program die.
void keep_from_children(tcp::socket::native_handle_type socket) {
#ifdef _WIN32
  const auto handle = static_cast<SOCKET>(socket);
  SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
#else
  fcntl(socket, F_SETFD, FD_CLOEXEC);
#endif
}

}  // namespace

struct Socket::Impl {
  asio::io_context context;
  tcp::socket socket{context};

  void prepare() {
    asio::error_code failure;
    if (!socket.non_blocking(true, failure))
      failure = socket.set_option(tcp::no_delay(true), failure);
    settle(failure);
  }

  void settle(asio::error_code failure) {
    if (failure && failure != asio::error::would_block) std::ignore = socket.close(failure);
  }
};

struct Acceptor::Impl {
  asio::io_context context;
  tcp::acceptor acceptor{context};
  std::shared_ptr<Socket::Impl> next = std::make_shared<Socket::Impl>();
};

void require_sockets() {}

std::optional<Socket> Socket::connect(std::uint16_t port) {
  auto impl = std::make_shared<Impl>();
  if (asio::error_code failure; impl->socket.open(tcp::v4(), failure)) return std::nullopt;
  keep_from_children(impl->socket.native_handle());
  bool connected = false;
  impl->socket.async_connect({asio::ip::address_v4::loopback(), port},
                             [&](const asio::error_code& failure) { connected = !failure; });
  impl->context.run_for(std::chrono::milliseconds(100));
  if (!connected) return std::nullopt;
  impl->prepare();
  return Socket(std::move(impl));
}

bool Socket::is_open() const { return impl_->socket.is_open(); }

void Socket::send(std::string& bytes) {
  if (bytes.empty() || !is_open()) return;
  asio::error_code failure;
  bytes.erase(0, impl_->socket.write_some(asio::buffer(bytes), failure));
  impl_->settle(failure);
}

void Socket::receive(std::string& bytes, std::size_t most) {
  std::array<char, 1U << 16U> block;
  asio::error_code failure;
  while (!failure && is_open() && bytes.size() < most)
    bytes.append(block.data(),
                 impl_->socket.read_some(asio::buffer(block, most - bytes.size()), failure));
  impl_->settle(failure);
}

Acceptor::Acceptor(std::uint16_t port) try : impl_(std::make_shared<Impl>()) {
  impl_->acceptor =
      tcp::acceptor(impl_->context, {asio::ip::address_v4::loopback(), port}, reuses_address);
  keep_from_children(impl_->acceptor.native_handle());
  impl_->acceptor.non_blocking(true);
} catch (const asio::system_error& failure) {
  throw Error("cannot listen on port " + std::to_string(port) + ": " + failure.code().message());
}

std::uint16_t Acceptor::port() const { return impl_->acceptor.local_endpoint().port(); }

std::optional<Socket> Acceptor::accept() {
  if (asio::error_code failure; impl_->acceptor.accept(impl_->next->socket, failure))
    return std::nullopt;
  keep_from_children(impl_->next->socket.native_handle());
  impl_->next->prepare();
  return Socket(std::exchange(impl_->next, std::make_shared<Socket::Impl>()));
}

}  // namespace shove::scene::live
