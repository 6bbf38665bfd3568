// A recorder's stream, for src/editor.ts to carry to the editor's window. All but the first need an
// open link.

#include <emscripten.h>

#include "record/logger.hpp"
#include "recorder.hpp"

using namespace shove::c;
using shove::scene::live::Stream;

extern "C" {

EMSCRIPTEN_KEEPALIVE shove_status shove_link_open(shove_recorder* recorder, bool control) {
  return guarded([&] {
    logger_of(recorder->recorder).set_stream(std::make_shared<Stream>(Stream::ByHand{control}));
  });
}

/// Carries out whole orders, and brings the stream up to date.
EMSCRIPTEN_KEEPALIVE shove_status shove_link_obey(shove_recorder* recorder, shove_world* world,
                                                  const char* orders, std::uint32_t size) {
  return guarded([&] {
    shove::scene::record::Logger& logger = logger_of(recorder->recorder);
    std::string bytes(orders, size);
    if (!logger.stream()->queue_orders(bytes))
      throw shove::Error("the editor's orders are damaged");
    logger.about_to_step(engine(world));
  });
}

EMSCRIPTEN_KEEPALIVE bool shove_link_holds(shove_recorder* recorder) {
  return logger_of(recorder->recorder).stream()->holds();
}

/// No bytes if none waits. They are valid until the next call.
EMSCRIPTEN_KEEPALIVE shove_status shove_link_take_chunk(shove_recorder* recorder,
                                                        const char** bytes, std::uint32_t* size) {
  return guarded([&] {
    recorder->bytes = logger_of(recorder->recorder).stream()->outlet().take_chunk();
    *bytes = recorder->bytes.data();
    *size = count_of(recorder->bytes);
  });
}

/// A body that the editor was dragging gets its own velocity back.
EMSCRIPTEN_KEEPALIVE shove_status shove_link_close(shove_recorder* recorder, shove_world* world) {
  const std::string let_go = order_bytes(shove::scene::live::Pull{});
  shove_link_obey(recorder, world, let_go.data(), count_of(let_go));
  return guarded([&] { recorder->recorder.stop_streaming(); });
}

}  // extern "C"
