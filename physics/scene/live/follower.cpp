#include <algorithm>
#include <fstream>
#include <optional>
#include <utility>

#include "live/feed.hpp"
#include "tape/tape_file.hpp"

namespace shove::scene::live {
namespace {

class Follower final : public ChunkFeed {
 public:
  explicit Follower(std::filesystem::path path) : path_(std::move(path)) {}

  bool poll(std::size_t most) override {
    if (std::error_code missing; !is_regular_file(path_, missing)) return false;
    // Opened anew each time, as a game that starts again makes another file. The size is the open
    // file's, because on Windows the folder's entry lags behind a writer.
    std::ifstream file(path_, std::ios::binary | std::ios::ate);
    const std::uintmax_t size = std::max<std::streamoff>(file.tellg(), 0);
    if (size < tape::header_bytes) return false;
    const std::string header = tape::read_at(file, 0, tape::header_bytes);
    try {
      if (std::exchange(header_, header) != header) start(file);
      if (!offset_ || size <= *offset_) return false;
      const std::string bytes =
          tape::read_at(file, *offset_,
                        static_cast<std::size_t>(std::min<std::uintmax_t>(most, size - *offset_)));
      *offset_ += bytes.size();
      playback_.take(bytes);
    } catch (const Error& error) {
      offset_.reset();
      throw Error(path_.string() + ": " + error.what());
    }
    if (playback_.ended) offset_.reset();
    return true;
  }

  [[nodiscard]] bool has_game() const override { return offset_.has_value(); }
  [[nodiscard]] bool has_file() const override { return true; }
  void send(const Order& /*order*/) override {}
  [[nodiscard]] std::string source() const override { return path_.filename().string(); }

 private:
  void start(std::istream& file) {
    const tape::Index index = tape::index_of(file);
    const auto part = tape::last_part(index.chunks, Playback::max_run_weight / 4);
    offset_ = part.empty() ? tape::header_bytes : part.front().offset;
    playback_.interrupt();
  }

  std::filesystem::path path_;
  std::string header_;
  std::optional<std::uint64_t> offset_;  ///< None once it has ended or failed.
};

}  // namespace

std::unique_ptr<Feed> follow(const std::filesystem::path& path) {
  return std::make_unique<Follower>(path);
}

}  // namespace shove::scene::live
