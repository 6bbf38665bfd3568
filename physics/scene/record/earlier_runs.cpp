#include "record/earlier_runs.hpp"

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "tape/tape_file.hpp"

namespace shove::scene::record {
namespace {

struct RunFile {
  int age = 0;  ///< 0 is the file that was appended to.
  std::uintmax_t bytes = 0;
  bool empty = false;
  bool cut_off = true;
};

std::filesystem::path run_path(std::filesystem::path path, int age) {
  if (age == 0) return path;
  return path.replace_extension(age == 1 ? ".previous.shove"
                                         : ".previous-" + std::to_string(age) + ".shove");
}

RunFile inspect_run(const std::filesystem::path& path, int age) {
  const std::uintmax_t bytes = file_size(path);
  try {
    std::ifstream file(path, std::ios::binary);
    const tape::Index index = tape::index_of(file);
    return {age, bytes, index.chunks.empty() && (index.ended || bytes == tape::header_bytes),
            !index.ended};
  } catch (const Error&) {
    // What cannot be read here may still matter to its owner.
    return {age, bytes, bytes == 0};
  }
}

}  // namespace

void shelve_run(const std::filesystem::path& path, std::uintmax_t max_bytes) {
  std::vector<RunFile> runs;
  for (int age = 0; age <= max_earlier_runs; ++age) {
    if (is_regular_file(run_path(path, age))) runs.push_back(inspect_run(run_path(path, age), age));
  }
  if (runs.empty() || runs.front().age != 0 || runs.front().empty) return;

  const auto crash = std::ranges::find(runs, true, &RunFile::cut_off);
  const int newest_crash = crash != runs.end() ? crash->age : 0;
  std::stable_partition(runs.begin() + 1, runs.end(),
                        [](const RunFile& run) { return run.cut_off; });
  std::uintmax_t bytes = 0;
  for (const RunFile& run : runs) bytes += run.bytes;
  while ((bytes > max_bytes || std::ssize(runs) > max_earlier_runs) && runs.back().age != 0 &&
         runs.back().age != newest_crash) {
    remove(run_path(path, runs.back().age));
    bytes -= runs.back().bytes;
    runs.pop_back();
  }

  // Each moves to a free name, so a failure half way loses none.
  int free_age = 1;
  while (std::ranges::find(runs, free_age, &RunFile::age) != runs.end()) ++free_age;
  for (int age = free_age; age > 0; --age) rename(run_path(path, age - 1), run_path(path, age));
}

}  // namespace shove::scene::record
