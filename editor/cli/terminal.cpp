#include "terminal.hpp"

#include <csignal>
#include <cstdio>

#include <fmt/core.h>
#include <shove/scene/text.hpp>

#include "platform/console.hpp"

namespace shove::cli {
namespace {

constexpr std::chrono::milliseconds draw_interval(200);

volatile std::sig_atomic_t interrupt_seen = 0;

// A second Ctrl-C ends the program at once, in case it is waiting on a pipe.
void note_interrupt(int signal) {
  interrupt_seen = 1;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void defer_interrupts() {
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
}

bool interrupted() { return interrupt_seen != 0; }

void warn_of_caveat(const std::string& path, const scene::Scene& scene) {
  if (!scene.caveat.empty()) complain(path + ": warning: " + scene::printable(scene.caveat));
}

void complain(std::string_view message) {
  std::fflush(stdout);
  fmt::print(stderr, "shove: {}\n", message);
}

ProgressLine::ProgressLine(std::string job)
    : job_(std::move(job)),
      on_terminal_(platform::errors_go_to_terminal()),
      next_draw_(std::chrono::steady_clock::now() + draw_interval) {}

bool ProgressLine::show(float share) {
  if (on_terminal_ && std::chrono::steady_clock::now() >= next_draw_) {
    fmt::print(stderr, "\r{} {:3.0f}%\033[K", job_, 100 * share);
    visible_ = true;
    next_draw_ = std::chrono::steady_clock::now() + draw_interval;
  }
  return !interrupted();
}

void ProgressLine::erase() {
  if (!visible_) return;
  std::fputs("\r\033[K", stderr);
  std::fflush(stderr);
  visible_ = false;
}

}  // namespace shove::cli
