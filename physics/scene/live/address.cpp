#include "live/address.hpp"

#include <random>
#include <sstream>

#include <fmt/core.h>
#include <shove/scene/file.hpp>

#include "system/files.hpp"

namespace shove::scene::live {
namespace {

namespace fs = std::filesystem;

fs::path address_file(const fs::path& folder, std::uint16_t port) {
  return folder / "live" / (port == 0 ? "latest" : std::to_string(port));
}

std::string new_token() {
  std::random_device random;
  std::string token;
  while (token.size() < token_bytes) token += fmt::format("{:08x}", std::uint32_t{random()});
  return token;
}

}  // namespace

Address announce(const fs::path& folder, std::uint16_t port) {
  if (folder.empty()) {
    throw Error(fmt::format("cannot listen: {} is not set, so no game could find the token",
                            system::home_variable));
  }
  Address address{port, new_token(), new_token()};
  make_private_folders(folder / "live");
  std::error_code failure;
  fs::permissions(folder / "live", fs::perms::owner_all, failure);
  if (failure) throw Error(fmt::format("{}: {}", (folder / "live").string(), failure.message()));
  for (const std::uint16_t name : {port, std::uint16_t{0}})
    write_file(address_file(folder, name),
               fmt::format("{} {} {}\n", port, address.token, address.answer));
  return address;
}

void withdraw(const fs::path& folder, const Address& address) {
  std::error_code ignored;
  for (const std::uint16_t name : {address.port, std::uint16_t{0}}) {
    if (look_up(folder, name) == address) fs::remove(address_file(folder, name), ignored);
  }
}

std::optional<Address> look_up(const fs::path& folder, std::uint16_t port) {
  if (folder.empty()) return std::nullopt;
  std::istringstream file;
  try {
    std::error_code unknown;
    if (exists(address_file(folder, port), unknown))
      file.str(read_file(address_file(folder, port)));
  } catch (const Error&) {
    return std::nullopt;
  }
  file.imbue(std::locale::classic());
  Address address;
  file >> address.port >> address.token >> address.answer;
  const bool whole =
      file && address.token.size() == token_bytes && address.answer.size() == token_bytes;
  return whole ? std::optional(address) : std::nullopt;
}

bool same_token(std::string_view a, std::string_view b) {
  unsigned difference = a.size() != b.size() ? 1 : 0;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
    difference |= static_cast<unsigned>(a[i] ^ b[i]);
  return difference == 0;
}

}  // namespace shove::scene::live
