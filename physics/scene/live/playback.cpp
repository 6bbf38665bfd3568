#include "live/playback.hpp"

#include <utility>

namespace shove::scene::live {

void Playback::take(std::string_view bytes) {
  unread_ += bytes;
  std::string_view rest = unread_;
  while (rest.size() >= tape::chunk_header_bytes) {
    const tape::ChunkHeader header = tape::read_chunk_header(rest);
    if (rest.size() < tape::chunk_header_bytes + header.packed_bytes) break;
    take_chunk(header, rest.substr(tape::chunk_header_bytes, header.packed_bytes));
    rest.remove_prefix(tape::chunk_header_bytes + header.packed_bytes);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

void Playback::interrupt() {
  unread_.clear();
  interrupted_ = true;
  ended = false;
  status = {};
}

void Playback::take_chunk(const tape::ChunkHeader& header, std::string_view packed) {
  using tape::Opening;
  ended = header.opening == Opening::end;
  if (ended || (interrupted_ && header.opening == Opening::none)) return;
  const std::string records = tape::unpack(header, packed);
  const bool full = run_.weight() > max_run_weight ||
                    (run_.scene() && std::ssize(run_.scene()->hashes) > max_run_steps);
  if (std::exchange(interrupted_, false) || header.opening == Opening::start ||
      (full && header.opening == Opening::checkpoint))
    run_ = tape::Transcriber(tape::Transcriber::Mode::live);
  run_.note_names(records);
  run_.transcribe(records);
  status = run_.status.value_or(status);
}

}  // namespace shove::scene::live
