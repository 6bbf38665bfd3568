#include "process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include <shove/scene/file.hpp>

#include "scratch.hpp"

namespace shove::testing {
namespace {

namespace fs = std::filesystem;

constexpr unsigned seconds_allowed = 60;

pid_t start(const fs::path& folder, std::vector<std::string> command, const fs::path& out,
            const fs::path& err) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot start " + command[0]);
  if (child > 0) return child;
  dup2(open(out.c_str(), O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
  dup2(open(err.c_str(), O_WRONLY | O_CREAT | O_NOCTTY, 0600), STDERR_FILENO);
  alarm(seconds_allowed);
  if (chdir(folder.c_str()) == 0) execv(arguments[0], arguments.data());
  _exit(127);
}

int wait_for(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace

Finished run(const fs::path& folder, std::vector<std::string> command) {
  const Scratch logs;
  const int status = wait_for(start(folder, std::move(command), logs / "out", logs / "err"));
  return {status, scene::read_file(logs / "out"), scene::read_file(logs / "err")};
}

Finished run_and_interrupt(const fs::path& folder, std::vector<std::string> command) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) {
    throw std::runtime_error("cannot open a terminal");
  }
  const Scratch logs;
  const pid_t child = start(folder, std::move(command), logs / "out", ptsname(terminal));
  std::string shown;
  for (char c = 0; read(terminal, &c, 1) == 1; shown += c) {
    if (c == '%' && shown.find('%') == std::string::npos) kill(child, SIGINT);
  }
  const int status = wait_for(child);
  close(terminal);
  return {status, scene::read_file(logs / "out"), shown};
}

}  // namespace shove::testing
