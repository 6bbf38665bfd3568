#include "record/file_outlet.hpp"

#include <cerrno>
#include <random>
#include <system_error>

#include <fmt/core.h>
#include <shove/scene/file.hpp>

#include "record/earlier_runs.hpp"
#include "system/draft.hpp"
#include "tape/tape_file.hpp"

namespace shove::scene::record {
namespace {

[[noreturn]] void refuse_run(const std::filesystem::path& path, std::string_view cause) {
  throw Error(fmt::format("{}: cannot write: {}", path.string(), cause));
}

system::File start_run(const std::filesystem::path& path, const std::function<void()>& release) {
  std::random_device random;
  const std::string head = tape::header(std::uint64_t{random()} << 32U | random() | 1U);
  if (exists(path) && !is_regular_file(path)) {
    // A pipe or a device holds no earlier run, and must not be replaced.
    release();
    system::File file = system::open_file(path, "wb");
    system::write_all(file.get(), head);
    return file;
  }
  system::Draft draft(system::folder_of(path));
  draft.write(head);
  release();
  shelve_run(path);
  draft.publish(path);
  system::File file = system::open_file(path, "ab");
  if (!file) throw std::system_error(errno, std::generic_category());
  return file;
}

}  // namespace

std::unique_ptr<Outlet> make_file_outlet(const std::filesystem::path& path,
                                         const std::function<void()>& release) {
  if (!has_compact_ending(path))
    refuse_run(path, "only a file that ends in .shove can be appended to");
  const std::string end = tape::pack({.opening = tape::Opening::end});
  std::shared_ptr<std::FILE> file;
  try {
    file = start_run(path, release);
  } catch (const std::system_error& error) {
    refuse_run(path, error.code().message());
  }
  return std::make_unique<Outlet>(Outlet::Wish::whole_history, [path, file, end](Outlet& self) {
    try {
      for (bool goes_on = true; goes_on;) {
        goes_on = self.rest(std::chrono::milliseconds(250));
        for (std::string chunk; !(chunk = self.take_chunk()).empty();)
          system::write_all(file.get(), chunk);
      }
      system::write_all(file.get(), end);
    } catch (const std::system_error& error) {
      refuse_run(path, error.code().message());
    }
  });
}

}  // namespace shove::scene::record
