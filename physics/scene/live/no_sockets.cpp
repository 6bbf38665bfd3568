// Takes the place of socket.cpp where SHOVE_LIVE is off.

#include <shove/error.hpp>

#include "live/socket.hpp"

namespace shove::scene::live {

void require_sockets() { throw Error("this build has SHOVE_LIVE off; streaming needs Asio"); }

std::optional<Socket> Socket::connect(std::uint16_t /*port*/) { return std::nullopt; }
bool Socket::is_open() const { return false; }
void Socket::send(std::string& /*bytes*/) {}
void Socket::receive(std::string& /*bytes*/, std::size_t /*most*/) {}

Acceptor::Acceptor(std::uint16_t /*port*/) { require_sockets(); }
std::uint16_t Acceptor::port() const { return 0; }
std::optional<Socket> Acceptor::accept() { return std::nullopt; }

}  // namespace shove::scene::live
