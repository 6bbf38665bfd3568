#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <shove/scene/limits.hpp>

#include "format/names.hpp"
#include "tape/records.hpp"

namespace shove::scene::tape {

/// Turns records into a scene, as they come. It starts at the first checkpoint or head. Any bytes
/// are safe: it throws Error for bad ones, and the scene then stands as it was before that record.
class Transcriber {
 public:
  enum class Mode {
    script,  ///< As a JSON recording has it: no tracks, and no limit.
    tracks,  ///< Held to max_recording_bytes.
    live,    ///< Likewise, and only a game's records, which keep the scene valid at all times.
  };

  explicit Transcriber(Mode mode) : mode_(mode) {}

  /// A body is named once, when it appears, so give the names of as many records as possible first.
  void note_names(std::string_view records);
  void transcribe(std::string_view records);

  /// It grows and shrinks in place. Null until it has started; another one if it had to start
  /// again.
  [[nodiscard]] std::shared_ptr<const Scene> scene() const { return scene_; }
  /// The validated scene, for good. The calls before a game's first step become part of its bodies.
  [[nodiscard]] Scene finish() &&;

  /// The last step whose state has stayed as it was since this was last asked.
  [[nodiscard]] int take_unchanged_step();
  /// The game's id of that body, or null.
  [[nodiscard]] BodyId id_of(std::string_view name) const;
  [[nodiscard]] std::size_t weight() const { return weight_; }

  std::optional<GameStatus> status;

 private:
  /// The body that has an index now.
  struct Tenant {
    BodyId id;
    std::uint32_t place = 0;  ///< In the cast.
    int scripted_at = -1;     ///< No later step has a script entry of it.
  };
  /// How long each list was before a call.
  struct Lengths {
    std::size_t script, steering, keyframes, marks, hashes, cast, evicted;
  };

  [[nodiscard]] int step() const { return static_cast<int>(scene_->hashes.size()) - 1; }
  void weigh(std::size_t bytes);
  void read(Tag tag, ByteReader& in);
  void read_call(Tag tag, ByteReader& in);
  void read_saved(Tag tag, ByteReader& in);
  void begin(Scene scene);
  void start(ByteReader& in);
  void rewind(std::uint64_t position);
  void steer(std::vector<Sample<Vec2>> samples);
  void change(ByteReader& in);
  void script(Action action);
  const std::string& admit(BodyId id);
  [[nodiscard]] std::string wish_of(BodyId id) const;
  [[nodiscard]] Tenant& tenant(std::uint32_t index);
  /// For a script entry.
  [[nodiscard]] const std::string& name(std::uint32_t index);

  Mode mode_;
  std::shared_ptr<Scene> scene_;
  std::shared_ptr<Tracks::Data> tracks_;
  bool of_a_game_ = false;
  std::size_t weight_ = 0;
  int unchanged_step_ = 0;
  std::string caveat_;
  std::unordered_map<BodyId, std::string> wishes_;
  NamePool names_;
  std::vector<std::string> cast_wishes_;
  std::vector<Tenant> tenants_;
  std::vector<std::pair<std::uint32_t, Tenant>>
      evicted_;  ///< Each change of `tenants_`, to undo it.
  std::uint64_t first_position_ = 0;
  std::vector<Lengths> before_calls_;
};

}  // namespace shove::scene::tape
