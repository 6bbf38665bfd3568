#pragma once

#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <shove/scene/recorder.hpp>

#include "live/stream.hpp"
#include "record/history.hpp"
#include "record/outlet.hpp"

namespace shove::scene::record {

/// What a Recorder is: it turns a world's calls into records, keeps the last of them, and passes
/// them all to its outlets.
class Logger : public detail::Journal {
 public:
  Logger(const World& world, double seconds, std::size_t max_bytes);
  Logger(const Logger&) = delete;
  Logger& operator=(const Logger&) = delete;
  ~Logger() override;

  void added(const World& world, BodyId id) override;
  void changed(const World& world, BodyId id, const BodyDef& before) override;
  void removed(const World& world, BodyId id) override;
  void rule_changed(const World& world, const RuledPair& pair) override;
  void queried(const World& world, const detail::QueryCall& asked) override;
  void settings_changed(const World& world, Vec2 origin) override;
  void steered(const World& world) override;
  void about_to_step(World& world) override;
  void stepped(const World& world) override;
  void saved(const World& world) override;
  void restored(const World& world) override;

  void name(BodyId id, std::string name);
  void mark(const std::string& text, BodyId body);
  /// Null stops. What is due to the old one is sent first.
  void set_file(std::unique_ptr<Outlet> file);
  void set_stream(std::shared_ptr<live::Stream> stream);
  /// May be null.
  [[nodiscard]] live::Stream* stream() const { return stream_.get(); }

  /// All that is kept, up to now, as a file would hold it.
  [[nodiscard]] std::deque<tape::BlockPtr> blocks();
  [[nodiscard]] RecorderStatus status() const;
  [[nodiscard]] std::size_t bytes() const { return history_.bytes() + open_.bytes.size(); }

 private:
  struct Name {
    std::string text;
    std::uint64_t last_seen = 0;  ///< A step at which its body existed.
  };

  /// The block to add one call to.
  tape::Block& call();
  void flush_steering();
  /// Closes the open block, and serves the outlets.
  void seal();
  void publish(const std::deque<tape::BlockPtr>& blocks);
  [[nodiscard]] std::vector<Outlet*> outlets() const;
  [[nodiscard]] tape::BlockPtr preface(tape::Opening opening) const;
  [[nodiscard]] std::deque<tape::BlockPtr> from_checkpoint(std::size_t first) const;
  /// Call it after each call that has been noted: the world then stands where the records end.
  void tend(const World& world);
  void add_checkpoint(const World& world, tape::Opening opening);
  [[nodiscard]] std::uint64_t wanted_steps() const;

  double seconds_;
  std::size_t max_bytes_;
  float steps_per_second_;
  std::uint64_t step_;
  std::uint64_t position_ = 0;
  History history_;
  tape::Block open_;
  std::size_t weight_since_checkpoint_ = 0;
  std::size_t bytes_since_checkpoint_ = 0;
  std::size_t checkpoint_bytes_ = 0;
  std::size_t queries_ = 0;  ///< The weight of those in this step.
  std::uint64_t next_poses_ = 0;
  const char* shortened_by_ = nullptr;
  std::unordered_map<BodyId, Name> names_;
  std::vector<tape::Named> unsent_names_;
  std::unique_ptr<Outlet> file_;
  std::shared_ptr<live::Stream> stream_;
};

}  // namespace shove::scene::record
