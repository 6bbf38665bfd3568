#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <tuple>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "platform/console.hpp"

namespace shove::platform {
namespace {

HANDLE handle_of(std::FILE* stream) {
  return _fileno(stream) < 0 ? nullptr : reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

bool leads_anywhere(std::FILE* stream) {
  return GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN;
}

}  // namespace

void prepare_console() {
  // A program with a window has no console, and only those streams that were redirected.
  const bool has_output = leads_anywhere(stdout);
  const bool has_errors = leads_anywhere(stderr);
  if (AttachConsole(ATTACH_PARENT_PROCESS)) {
    if (!has_output) std::ignore = std::freopen("CONOUT$", "w", stdout);
    if (!has_errors) std::ignore = std::freopen("CONOUT$", "w", stderr);
  }
  // The code page belongs to the console, and so outlasts the program.
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(code_page);
  });
  for (std::FILE* stream : {stdout, stderr}) {
    DWORD mode = 0;
    if (!GetConsoleMode(handle_of(stream), &mode)) continue;
    SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    // As text, the C library would convert the bytes by its own locale.
    std::ignore = _setmode(_fileno(stream), _O_BINARY);
  }
  // Unbuffered, it is written a byte at a time, of which a console makes no characters.
  if (errors_go_to_terminal()) std::setvbuf(stderr, nullptr, _IOFBF, 4096);
}

// Not _isatty, which is true of NUL too.
bool errors_go_to_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stderr), &mode) != 0;
}

void report_failure(const char* program, const char* message) {
  if (leads_anywhere(stderr)) {
    std::fprintf(stderr, "%s: %s\n", program, message);
  } else {
    MessageBoxA(nullptr, message, program, MB_ICONERROR);
  }
}

std::string quoted(std::string_view word) {
  std::string result = "\"";
  // Backslashes are doubled only before a quote. A doubled quote suits cmd and the program alike.
  std::size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') result.append(backslashes, '\\') += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
    result += c;
  }
  return result.append(backslashes, '\\') + '"';
}

}  // namespace shove::platform
