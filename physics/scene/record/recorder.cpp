#include <algorithm>
#include <cmath>

#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>
#include <shove/scene/recorder.hpp>

#include "json/text.hpp"
#include "record/transcribe.hpp"

namespace shove::scene {
namespace {

using record::Frame;
using record::Keyframe;

/// The history is dropped a keyframe at a time, so it overshoots by one part in this many.
constexpr std::size_t keyframes_kept = 4;

/// Queries get one part in this many of the memory, so that they do not crowd out the steps.
constexpr std::size_t query_share = 8;
constexpr std::size_t most_queries_a_step = 256;

struct HeapBytes {
  std::size_t operator()(const Polygon& polygon) const {
    return polygon.points.size() * sizeof(Vec2);
  }
  std::size_t operator()(const Compound& compound) const {
    std::size_t bytes = compound.parts.size() * sizeof(Part);
    for (const Part& part : compound.parts) bytes += std::visit(*this, part.shape);
    return bytes;
  }
  std::size_t operator()(const auto& /*plain_shape*/) const { return 0; }
};

std::size_t heap_bytes(const BodyDef& body) { return std::visit(HeapBytes{}, body.shape); }

std::size_t bytes_of(const WorldImage& image) {
  const auto list_bytes = [](const auto& list) { return list.capacity() * sizeof(list.front()); };
  const detail::WorldMemory& memory = image.memory;
  std::size_t bytes = sizeof(Keyframe) + list_bytes(image.bodies) + list_bytes(memory.bodies) +
                      list_bytes(memory.free_ids) + list_bytes(memory.contacts) +
                      list_bytes(memory.pending_events) + list_bytes(image.rules);
  for (const BodyDef& body : image.bodies) bytes += heap_bytes(body);
  return bytes;
}

Query::Kind kind_of(const detail::QueryCall& call) {
  using Kind = detail::QueryCall::Kind;
  switch (call.kind) {
    case Kind::point:
      return Query::Kind::point;
    case Kind::overlap:
      return Query::Kind::overlap;
    case Kind::cast_first:
      return Query::Kind::cast_first;
    case Kind::cast_all:
      return Query::Kind::cast_all;
    case Kind::free_place:
      break;
  }
  return Query::Kind::free_place;
}

record::Queried copy_of(const detail::QueryCall& call, const World& world) {
  const QueryFilter& filter = call.filter;
  Query query{kind_of(call),     {},
              call.pose,         call.move,
              call.max_distance, {filter.mask, {}, filter.sensors, filter.bounds},
              call.inside};
  if (call.shape != nullptr) query.shape = *call.shape;
  return {std::move(query), world.contains(filter.ignore) ? filter.ignore : BodyId{}};
}

}  // namespace

class Recorder::Impl final : public detail::Journal {
 public:
  Impl(const World& world, double seconds, std::size_t max_bytes)
      : seconds_(seconds), max_bytes_(max_bytes) {
    if (!(seconds > 0) || !std::isfinite(seconds)) {
      throw Error("a recorder's seconds must be positive and finite");
    }
    start_afresh(world);
  }

  void added(const World& world, BodyId id) override {
    record::Added call{id, world.body(id)};
    const std::size_t heap = heap_bytes(call.body);
    note(world, std::move(call), heap);
  }
  void changed(const World& world, BodyId id, const BodyDef& before) override {
    record::Changed call{id, before, world.body(id)};
    const std::size_t heap = heap_bytes(call.before) + heap_bytes(call.after);
    note(world, std::move(call), heap);
  }
  void removed(const World& world, BodyId id) override { note(world, record::Removed{id}); }
  void settings_changed(const World& world) override { note(world, world.settings()); }
  void rule_changed(const World& world, const RuledPair& pair) override { note(world, pair); }

  void queried(const World& world, const detail::QueryCall& call) override {
    const auto allowed = std::min<std::uint64_t>(max_bytes_ / query_share / wanted_steps(world),
                                                 most_queries_a_step * sizeof(record::Call));
    std::size_t& used = history.frames.back().query_bytes;
    if (used >= allowed) return;
    const std::size_t heap = call.shape != nullptr ? std::visit(HeapBytes{}, *call.shape) : 0;
    used += sizeof(record::Call) + heap;
    note(world, copy_of(call, world), heap);
  }

  void stepped(const World& world) override {
    if (world.step_count() != history.last_step() + 1) return start_afresh(world);
    Frame& frame = history.frames.emplace_back(Frame{world.hash()});
    for (const Event& event : world.events()) {
      if (event.type == EventType::breakage) frame.broken.push_back(event.a);
    }
    frame.bytes += frame.broken.capacity() * sizeof(BodyId);
    bytes += frame.bytes;
    const auto lasting =
        std::find_if(history.keyframes.rbegin(), history.keyframes.rend(),
                     [](const Keyframe& keyframe) { return !keyframe.provisional; });
    // A busy game reaches the limit on memory first, and needs keyframes to fall back on too.
    const std::size_t share = std::max(max_bytes_ / keyframes_kept, lasting->bytes);
    if ((world.step_count() - lasting->step) * keyframes_kept >= wanted_steps(world) ||
        bytes_noted_ >= share) {
      add_keyframe(world, image_of(world), false);
    }
    trim(world);
  }

  void restored(const World& world) override {
    const std::uint64_t step = world.step_count();
    if (step < history.first_step() || step > history.last_step()) return start_afresh(world);
    for (; history.last_step() > step; history.frames.pop_back())
      bytes -= history.frames.back().bytes;
    std::erase_if(history.keyframes, [&](const Keyframe& keyframe) {
      const bool outdated = keyframe.provisional || keyframe.step > step;
      if (outdated) bytes -= keyframe.bytes;
      return outdated;
    });
    WorldImage image = image_of(world);
    history.frames.back().query_bytes = 0;  // The game will ask again.
    append(record::rewound_to(image), 0);
    add_keyframe(world, std::move(image), true);
    trim(world);
  }

  record::History history;
  std::size_t bytes = 0;

 private:
  [[nodiscard]] std::uint64_t wanted_steps(const World& world) const {
    const double steps = std::ceil(seconds_ * world.settings().steps_per_second);
    return static_cast<std::uint64_t>(std::min(steps, max_steps / 2.0));
  }

  void start_afresh(const World& world) {
    history.keyframes.clear();
    history.frames.assign(1, {world.hash()});
    bytes = sizeof(Frame);
    add_keyframe(world, image_of(world), false);
    std::erase_if(history.names, [&](const auto& named) { return !world.contains(named.first); });
  }

  void add_keyframe(const World& world, WorldImage image, bool provisional) {
    const std::size_t size = bytes_of(image);
    history.keyframes.push_back({world.step_count(), history.frames.back().calls.size(),
                                 world.hash(), std::move(image), size, provisional});
    bytes += size;
    if (!provisional) bytes_noted_ = 0;
  }

  void append(record::Call call, std::size_t heap) {
    Frame& frame = history.frames.back();
    const std::size_t capacity = frame.calls.capacity();
    frame.calls.push_back(std::move(call));
    const std::size_t size = heap + (frame.calls.capacity() - capacity) * sizeof(record::Call);
    frame.bytes += size;
    bytes += size;
    bytes_noted_ += size;
  }

  void note(const World& world, record::Call call, std::size_t heap = 0) {
    append(std::move(call), heap);
    if (bytes > max_bytes_) trim(world);
  }

  void trim(const World& world) {
    std::deque<Keyframe>& keyframes = history.keyframes;
    while (keyframes.size() > 1 &&
           (bytes > max_bytes_ || history.last_step() - keyframes[1].step >= wanted_steps(world))) {
      for (std::uint64_t step = keyframes[0].step; step < keyframes[1].step; ++step)
        drop_first_frame(world);
      bytes -= keyframes.front().bytes;
      keyframes.pop_front();
      keyframes.front().provisional = false;
    }
    // When the bodies alone are over the limit, copying them again for each call would not help.
    if (bytes > std::max(max_bytes_, 2 * keyframes.front().bytes)) start_afresh(world);
  }

  void drop_first_frame(const World& world) {
    for (const record::Call& call : history.frames.front().calls) {
      const auto* gone = std::get_if<record::Removed>(&call);
      if (gone != nullptr && !world.contains(gone->id)) history.names.erase(gone->id);
    }
    for (const BodyId id : history.frames.front().broken) {
      if (!world.contains(id)) history.names.erase(id);
    }
    bytes -= history.frames.front().bytes;
    history.frames.pop_front();
  }

  double seconds_;
  std::size_t max_bytes_;
  std::size_t bytes_noted_ = 0;  ///< In calls since the last lasting keyframe.
};

Recorder::Recorder(World& world, double seconds, std::size_t max_bytes)
    : impl_(std::make_shared<Impl>(world, seconds, max_bytes)) {
  detail::attach(world, impl_);
}

void Recorder::name(BodyId id, std::string name) {
  if (name.empty()) {
    impl_->history.names.erase(id);
  } else {
    impl_->history.names[id] = valid_utf8(std::move(name));
  }
}

Scene Recorder::scene() const { return record::transcribe(impl_->history); }
void Recorder::save(const std::filesystem::path& path) const { scene::save(scene(), path); }
std::size_t Recorder::bytes() const { return impl_->bytes; }

}  // namespace shove::scene
