#include "tape/tape_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>

#include "format/names.hpp"
#include "json/reading.hpp"
#include "tape/transcriber.hpp"

namespace shove::scene::tape {
namespace {

/// Weights are estimates, so a part is chosen with some room to spare.
constexpr std::size_t part_weight = max_recording_bytes / 8 * 7;
/// Two days of a game that writes four a second.
constexpr std::size_t max_chunks = 1'000'000;

std::size_t weight_of(std::span<const ChunkPlace> chunks) {
  std::size_t weight = 0;
  for (const ChunkPlace& chunk : chunks) weight += chunk.header.weight;
  return weight;
}

void add_sentence(std::string& text, const std::string& sentence) {
  text += (text.empty() ? "" : " ") + sentence;
}

/// Cuts the records of a saved scene into blocks.
class SceneWriter {
 public:
  Block& block() {
    if (blocks_.back().bytes.size() >= usual_chunk_bytes / 4) blocks_.emplace_back();
    return blocks_.back();
  }

  template <class Value>
  void add_batches(Tag tag, std::span<const Batch<Value>> batches) {
    for (const Batch<Value>& batch : batches) {
      block().add_with(tag, 128, [&](ByteWriter& out) {
        out(batch.step);
        write_samples<Value>(out, *batch.samples);
      });
    }
  }

  void add_chase(std::uint32_t place, const Body* body) {
    if (body == nullptr || !body->chase) return;
    block().add_with(Tag::chase, 128, [&](ByteWriter& out) { out(place, *body->chase); });
  }

  std::string finish() {
    std::deque<BlockPtr> shared;
    std::size_t weight = 0;
    for (Block& each : blocks_) {
      weight += each.weight;
      shared.push_back(std::make_shared<const Block>(std::move(each)));
    }
    if (weight > max_recording_bytes)
      throw Error(
          fmt::format("it needs more than the limit of {} MiB", max_recording_bytes >> 20U));
    return whole_file(std::move(shared));
  }

 private:
  std::vector<Block> blocks_{Block{.opening = Opening::start}};
};

}  // namespace

std::string read_at(std::istream& file, std::uint64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

Index index_of(std::istream& file) {
  Index index{read_header(read_at(file, 0, header_bytes))};
  file.clear();
  const auto size = static_cast<std::uint64_t>(file.seekg(0, std::ios::end).tellg());
  for (std::uint64_t offset = header_bytes; !index.ended;) {
    ChunkHeader header;
    try {
      header = read_chunk_header(read_at(file, offset, chunk_header_bytes));
    } catch (const Error&) {
      break;
    }
    const std::uint64_t next = offset + chunk_header_bytes + header.packed_bytes;
    if (next > size) break;
    if (index.chunks.size() == max_chunks)
      throw Error(fmt::format("it has over {} chunks", max_chunks));
    index.ended = header.opening == Opening::end;
    if (!index.ended) index.chunks.push_back({header, offset});
    offset = next;
  }
  return index;
}

std::span<const ChunkPlace> last_part(std::span<const ChunkPlace> chunks, std::size_t weight) {
  std::size_t count = 0;
  std::size_t sum = 0;
  for (std::size_t taken = 1; taken <= chunks.size(); ++taken) {
    const ChunkHeader& header = chunks[chunks.size() - taken].header;
    sum += header.weight;
    if (sum > weight && count > 0) break;
    if (header.opening != Opening::none) count = taken;
    if (header.opening == Opening::start) break;
  }
  return count > 0 ? chunks.last(count) : chunks;
}

Scene read_part(std::istream& file, int part) {
  const Index index = index_of(file);
  std::vector<std::span<const ChunkPlace>> parts;
  for (std::span rest(index.chunks); !rest.empty();
       rest = rest.first(rest.size() - parts.back().size()))
    parts.push_back(last_part(rest, part_weight));
  if (parts.empty()) throw Error("it ends before its first step");
  if (part > std::ssize(parts))
    throw Error(fmt::format("it has no part {}; the first is {}", part, parts.size()));
  if (weight_of(parts[part - 1]) > max_recording_bytes)
    throw Error(fmt::format("it needs more than the limit of {} MiB", max_recording_bytes >> 20U));

  Transcriber transcriber(Transcriber::Mode::tracks);
  std::vector<std::string> chunks;
  std::string damage;
  for (const auto& [header, offset] : parts[part - 1]) {
    try {
      chunks.push_back(
          unpack(header, read_at(file, offset + chunk_header_bytes, header.packed_bytes)));
    } catch (const Error& error) {
      damage = fmt::format("at byte {}, {}", offset, error.what());
      if (chunks.empty()) throw Error(damage);
      break;
    }
    transcriber.note_names(chunks.back());
  }
  for (std::string& chunk : chunks) transcriber.transcribe(std::exchange(chunk, {}));
  Scene scene = std::move(transcriber).finish();
  if (!damage.empty()) {
    add_sentence(scene.caveat,
                 fmt::format("The file was read up to step {}: {}.", last_step(scene), damage));
  } else if (part == 1 && !index.ended) {
    add_sentence(scene.caveat, fmt::format("The file is cut off after step {}, as by a crash.",
                                           last_step(scene)));
  }
  if (parts.size() > 1) {
    add_sentence(scene.caveat, fmt::format("This is part {} of {}, counted from the end; `shove "
                                           "convert --part` takes out another.",
                                           part, parts.size()));
  }
  return scene;
}

std::string to_tape(const Scene& scene) {
  const Tracks::Data& tracks = tracks_of(scene);
  SceneWriter writer;
  writer.block().add_with(Tag::head, entry_weight * scene.bodies.size(),
                          [&](ByteWriter& out) { out(scene, tracks.cast); });
  if (!scene.editor.empty()) writer.block().add(Tag::editor, scene.editor);
  for (std::uint32_t place = 0; place < scene.bodies.size(); ++place)
    writer.add_chase(place, &scene.bodies[place]);
  // In order of time, so that a file that is cut off has whole steps.
  auto entry = scene.script.begin();
  const int last = last_step(scene);
  for (int step = 0; step <= last; ++step) {
    if (step < std::ssize(scene.hashes)) {
      writer.block().add_with(Tag::hash, 0,
                              [&](ByteWriter& out) { out.fixed(scene.hashes[step]); });
      writer.add_batches(Tag::keyframe, batches_at(tracks.keyframes, step));
    }
    writer.add_batches(Tag::steering, batches_at(tracks.steering, step));
    for (; entry != scene.script.end() && entry->step == step; ++entry) {
      writer.block().add(Tag::entry, *entry);
      writer.add_chase(0, values_of(entry->action));
    }
  }
  return writer.finish();
}

}  // namespace shove::scene::tape
