#pragma once

#include <string>
#include <string_view>

namespace shove::platform {

/// Call it first. The terminal that started the program then shows its output, as UTF-8.
void prepare_console();

[[nodiscard]] bool errors_go_to_terminal();

/// Prints "PROGRAM: MESSAGE" on standard error, or shows it in a box if the program has none.
void report_failure(const char* program, const char* message);

/// As one word of a command for the system's shell.
[[nodiscard]] std::string quoted(std::string_view word);

}  // namespace shove::platform
