#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shove::scene::maps {

/// Gathers remarks so that each kind takes one line, however often it is made.
class Report {
 public:
  /// `example` says which thing it is about; the first few different ones are listed.
  void note(const std::string& remark, const std::string& example = {});
  /// Appends one line for each remark, in order of first mention, and forgets them.
  void flush(std::string_view prefix, std::vector<std::string>& lines);

 private:
  struct Remark {
    std::string text;
    std::vector<std::string> examples;
    bool more = false;
  };

  std::vector<Remark> remarks_;
};

/// "1 body", "2 bodies".
[[nodiscard]] std::string counted(std::size_t count, std::string_view one, std::string_view many);

}  // namespace shove::scene::maps
