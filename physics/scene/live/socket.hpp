#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace shove::scene::live {

/// Throws Error in a build with SHOVE_LIVE off.
void require_sockets();

/// A TCP connection within this machine. No call waits, and a failure closes it.
class Socket {
 public:
  struct Impl;

  explicit Socket(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
  /// Waits a tenth of a second at most.
  [[nodiscard]] static std::optional<Socket> connect(std::uint16_t port);

  [[nodiscard]] bool is_open() const;
  /// Takes what it can send from the front of `bytes`.
  void send(std::string& bytes);
  /// Appends what has come, until `bytes` has `most`.
  void receive(std::string& bytes, std::size_t most);

 private:
  std::shared_ptr<Impl> impl_;
};

/// Listens on the loopback address only.
class Acceptor {
 public:
  /// 0 takes any free port. Throws Error if it cannot be had.
  explicit Acceptor(std::uint16_t port);

  [[nodiscard]] std::uint16_t port() const;
  [[nodiscard]] std::optional<Socket> accept();

 private:
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace shove::scene::live
