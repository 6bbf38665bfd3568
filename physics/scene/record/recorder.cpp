#include <utility>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/recorder.hpp>

#include "record/file_outlet.hpp"
#include "record/logger.hpp"
#include "tape/load_save.hpp"
#include "tape/tape_file.hpp"
#include "tape/transcriber.hpp"

namespace shove::scene {
namespace {

Scene transcribe_blocks(const std::deque<tape::BlockPtr>& blocks) {
  tape::Transcriber transcriber(tape::Transcriber::Mode::script);
  transcriber.note_names(blocks.front()->bytes);
  for (const tape::BlockPtr& block : blocks) transcriber.transcribe(block->bytes);
  return std::move(transcriber).finish();
}

void save_blocks(const std::deque<tape::BlockPtr>& blocks, const std::filesystem::path& path) {
  const bool compact = has_compact_ending(path);
  std::size_t velocities = 0;
  for (const tape::BlockPtr& block : blocks) velocities += block->velocities;
  if (!compact) check_fits_json(velocities, path);
  std::string bytes;
  Scene scene;
  try {
    if (compact) bytes = tape::whole_file(blocks);
    if (!compact) scene = transcribe_blocks(blocks);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: not saved: {}", path.string(), error.what()));
  }
  compact ? write_file(path, bytes) : save(scene, path);
}

}  // namespace

class Recorder::Impl final : public record::Logger {
 public:
  using Logger::Logger;
};

Recorder::Recorder(World& world, double seconds, std::size_t max_bytes)
    : impl_(std::make_shared<Impl>(world, seconds, max_bytes)) {
  detail::attach(world, impl_);
}

record::Logger& logger_of(Recorder& recorder) { return *recorder.impl_; }

void Recorder::name(BodyId id, std::string name) { impl_->name(id, std::move(name)); }
void Recorder::mark(std::string_view text, BodyId body) { impl_->mark(std::string(text), body); }

Scene Recorder::scene() const { return transcribe_blocks(impl_->blocks()); }
void Recorder::save(const std::filesystem::path& path) const { save_blocks(impl_->blocks(), path); }
std::string Recorder::to_bytes() const { return tape::whole_file(impl_->blocks()); }

std::future<void> Recorder::save_in_background(std::filesystem::path path) const {
  return std::async(std::launch::async, save_blocks, impl_->blocks(), std::move(path));
}

void Recorder::append_to(const std::filesystem::path& path) {
  const auto release = [this] { impl_->set_file(nullptr); };
  path.empty() ? release() : impl_->set_file(record::make_file_outlet(path, release));
}

void Recorder::stream(StreamOptions options) {
  impl_->set_stream(std::make_shared<live::Stream>(std::move(options)));
}
void Recorder::stop_streaming() { impl_->set_stream(nullptr); }

RecorderStatus Recorder::status() const { return impl_->status(); }
std::size_t Recorder::bytes() const { return impl_->bytes(); }

}  // namespace shove::scene
