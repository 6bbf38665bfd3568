#pragma once

#include <shove/scene/live.hpp>

#include "live/playback.hpp"

namespace shove::scene::live {

/// What all feeds share: they hand a game's chunks to a playback.
class ChunkFeed : public Feed {
 public:
  [[nodiscard]] std::shared_ptr<const Scene> run() const final { return playback_.run().scene(); }
  [[nodiscard]] int take_unchanged_step() final { return playback_.run().take_unchanged_step(); }
  [[nodiscard]] BodyId id_of(std::string_view name) const final {
    return playback_.run().id_of(name);
  }
  [[nodiscard]] bool is_controllable() const final {
    return has_game() && playback_.status.controllable;
  }
  [[nodiscard]] bool is_held() const final { return has_game() && playback_.status.held; }

 protected:
  Playback playback_;
};

}  // namespace shove::scene::live
