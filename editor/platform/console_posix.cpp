#include <cstdio>

#include <unistd.h>

#include "platform/console.hpp"

namespace shove::platform {

void prepare_console() {}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void report_failure(const char* program, const char* message) {
  std::fprintf(stderr, "%s: %s\n", program, message);
}

std::string quoted(std::string_view word) {
  std::string inside;
  for (const char c : word) inside += c == '\'' ? R"('\'')" : std::string(1, c);
  return "'" + inside + "'";
}

}  // namespace shove::platform
