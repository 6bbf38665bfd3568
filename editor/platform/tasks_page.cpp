// A page that is opened from disk can share no memory with a worker. So background work takes turns
// with the frames, on a call stack that the browser sets aside: WebAssembly's JavaScript Promise
// Integration. That leaves out the stack in linear memory, which is switched here.

#include <cstddef>
#include <cstdint>
#include <utility>

#include <emscripten.h>
#include <emscripten/stack.h>

#include "platform/host.hpp"
#include "platform/page_calls.hpp"

extern "C" void _emscripten_stack_restore(std::uintptr_t pointer);

namespace shove::platform {
namespace {

constexpr double turn_milliseconds = 8;

struct Task {
  struct alignas(16) Stack {
    std::byte bytes[std::size_t{4} << 20U];
  };

  std::function<void()> work;
  std::unique_ptr<Stack> stack = std::make_unique_for_overwrite<Stack>();
};

/// Where the stack pointer was when this turn began.
std::uintptr_t main_stack = 0;
double turn_end = 0;

void begin_turn(std::uintptr_t stack) {
  main_stack = emscripten_stack_get_current();
  turn_end = emscripten_get_now() + turn_milliseconds;
  _emscripten_stack_restore(stack);
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void shove_run_task(Task* task) {
  begin_turn(reinterpret_cast<std::uintptr_t>(task->stack.get() + 1));
  task->work();
  _emscripten_stack_restore(main_stack);
  delete task;
}

std::shared_ptr<void> start_in_background(std::function<void()> work) {
  page_start_task(new Task{std::move(work)});
  return nullptr;
}

void share_thread() {
  if (emscripten_get_now() < turn_end) return;
  const std::uintptr_t own = emscripten_stack_get_current();
  _emscripten_stack_restore(main_stack);
  page_suspend();
  begin_turn(own);
}

}  // namespace shove::platform
