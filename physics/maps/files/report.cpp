#include "files/report.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace shove::scene::maps {

void Report::note(const std::string& remark, const std::string& example) {
  constexpr std::size_t most_examples = 8;
  auto found = std::ranges::find(remarks_, remark, &Remark::text);
  if (found == remarks_.end()) found = remarks_.insert(found, Remark{remark});
  std::vector<std::string>& examples = found->examples;
  if (example.empty() || std::ranges::find(examples, example) != examples.end()) return;
  if (examples.size() == most_examples) {
    found->more = true;
  } else {
    examples.push_back(example);
  }
}

void Report::flush(std::string_view prefix, std::vector<std::string>& lines) {
  for (const Remark& remark : remarks_) {
    std::string& line = lines.emplace_back(std::string(prefix) + remark.text);
    for (const std::string& example : remark.examples) {
      line.append(&example == remark.examples.data() ? ": " : ", ").append(example);
    }
    if (remark.more) line += " and more";
  }
  remarks_.clear();
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace shove::scene::maps
