#include "recorder.hpp"

using namespace shove::c;

namespace {

shove::scene::Recorder& recorder_of(shove_recorder* recorder) {
  return required(recorder, "recorder").recorder;
}

/// For the calls that would end the stream that is calling.
void refuse_while_paused(const shove_recorder* recorder) {
  if (recorder != nullptr && recorder->paused)
    throw shove::Error("a stream cannot be ended from its while_paused");
}

void finish_saving(shove_recorder* recorder) {
  if (required(recorder, "recorder").saving.valid()) recorder->saving.get();
}

}  // namespace

shove_recorder_options shove_default_recorder_options() {
  return {10, shove::scene::Recorder::default_max_bytes};
}

shove_status shove_recorder_create(shove_world* world, const shove_recorder_options* options,
                                   shove_recorder** recorder) {
  return create(recorder, world, options != nullptr ? *options : shove_default_recorder_options());
}

shove_status shove_recorder_destroy(shove_recorder* recorder) {
  return guarded([&] {
    refuse_while_paused(recorder);
    delete recorder;
  });
}

shove_status shove_recorder_name(shove_recorder* recorder, shove_body_id id, shove_text name) {
  return guarded([&] { recorder_of(recorder).name(from_c(id), text_of(name, "name")); });
}

shove_status shove_recorder_mark(shove_recorder* recorder, shove_text text, shove_body_id about) {
  return guarded([&] { recorder_of(recorder).mark(text_of(text, "text"), from_c(about)); });
}

shove_status shove_recorder_save(const shove_recorder* recorder, shove_text path) {
  return guarded([&] { required(recorder, "recorder").recorder.save(path_of(path)); });
}

shove_status shove_recorder_to_bytes(const shove_recorder* recorder, const uint8_t** bytes,
                                     uint32_t* count) {
  return guarded([&] {
    const shove_recorder& source = required(recorder, "recorder");
    source.bytes = source.recorder.to_bytes();
    give(bytes, reinterpret_cast<const uint8_t*>(source.bytes.data()));
    give(count, count_of(source.bytes));
  });
}

shove_status shove_recorder_save_in_background(shove_recorder* recorder, shove_text path) {
  return guarded([&] {
    std::filesystem::path file = path_of(path);
    finish_saving(recorder);
    recorder->saving = recorder->recorder.save_in_background(std::move(file));
  });
}

shove_status shove_recorder_wait(shove_recorder* recorder) {
  return guarded([&] { finish_saving(recorder); });
}

shove_status shove_recorder_append_to(shove_recorder* recorder, shove_text path) {
  return guarded([&] { recorder_of(recorder).append_to(path_of(path)); });
}

shove_status shove_recorder_stream(shove_recorder* recorder, const shove_stream_options* options) {
  return guarded([&] {
    refuse_while_paused(recorder);
    const shove_stream_options given = options != nullptr ? *options : shove_stream_options{};
    check_reserved(given, "options");
    const auto while_paused = [=] {
      const Raised paused(recorder->paused);
      return given.while_paused == nullptr || given.while_paused(given.context);
    };
    recorder_of(recorder).stream({given.control, while_paused, given.port});
  });
}

shove_status shove_recorder_stop_streaming(shove_recorder* recorder) {
  return guarded([&] {
    refuse_while_paused(recorder);
    recorder_of(recorder).stop_streaming();
  });
}

shove_status shove_recorder_status(const shove_recorder* recorder, shove_recorder_state* state) {
  return guarded([&] {
    const shove_recorder& asked = required(recorder, "recorder");
    const shove::scene::RecorderStatus& status = asked.status = asked.recorder.status();
    give(state, {status.seconds, asked.recorder.bytes(), status.shortfall.c_str(), status.watched,
                 status.error.c_str()});
  });
}
