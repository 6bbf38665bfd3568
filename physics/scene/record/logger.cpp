#include "record/logger.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>

#include "world/snapshot_bytes.hpp"

namespace shove::scene::record {
namespace {

using tape::Block;
using tape::BlockPtr;
using tape::ByteWriter;
using tape::Opening;
using tape::Tag;

/// The history is dropped a checkpoint at a time, so it overshoots by one part in this many.
constexpr std::size_t checkpoints_kept = 4;
/// Queries and poses each get one part in this many of the memory, so as not to crowd out the
/// steps.
constexpr std::size_t side_share = 8;
constexpr std::size_t most_queries_a_step = 256;
constexpr float poses_per_second = 4;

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
    case Kind::nearest:
      return Query::Kind::nearest;
    case Kind::free_place:
      break;
  }
  return Query::Kind::free_place;
}

std::uint64_t checksum_in(std::string_view snapshot) {
  return tape::ByteReader(snapshot.substr(snapshot.size() - sizeof(std::uint64_t)), 0)
      .fixed<std::uint64_t>();
}

template <class... Values>
BlockPtr block_of(Tag tag, const Values&... values) {
  auto block = std::make_shared<Block>();
  block->add(tag, values...);
  return block;
}

}  // namespace

Logger::Logger(const World& world, double seconds, std::size_t max_bytes)
    : seconds_(seconds),
      max_bytes_(max_bytes),
      steps_per_second_(world.settings().steps_per_second),
      step_(world.step_count()) {
  if (!(seconds > 0) || !std::isfinite(seconds))
    throw Error("a recorder's seconds must be positive and finite");
  add_checkpoint(world, Opening::start);
}

Logger::~Logger() { seal(); }

void Logger::added(const World& world, BodyId id) {
  call().add(Tag::add, id, world.body(id));
  tend(world);
}

void Logger::changed(const World& world, BodyId id, const BodyDef& before) {
  call().add_with(Tag::change, tape::entry_weight, [&](ByteWriter& out) {
    out(id.index);
    out.changes(world.body(id), before);
  });
  tend(world);
}

void Logger::removed(const World& world, BodyId id) {
  call().add(Tag::remove, id.index);
  tend(world);
}

void Logger::rule_changed(const World& world, const RuledPair& pair) {
  call().add(Tag::rule, pair);
  tend(world);
}

void Logger::settings_changed(const World& world, Vec2 origin) {
  steps_per_second_ = world.settings().steps_per_second;
  call().add(Tag::settings, SetSettings{world.settings(), origin});
  tend(world);
}

void Logger::queried(const World& world, const detail::QueryCall& asked) {
  if (queries_ >= std::min<std::uint64_t>(max_bytes_ / side_share / wanted_steps(),
                                          most_queries_a_step * tape::entry_weight))
    return;
  const QueryFilter& filter = asked.filter;
  Query query{kind_of(asked),     {},
              asked.pose,         asked.move,
              asked.max_distance, {filter.mask, {}, filter.sensors, filter.bounds},
              asked.inside};
  if (asked.shape != nullptr) query.shape = *asked.shape;
  const std::size_t before = call().weight;
  open_.add(Tag::query, query, world.contains(filter.ignore) ? filter.ignore : BodyId{});
  queries_ += open_.weight - before;
  tend(world);
}

void Logger::steered(const World& world) {
  flush_steering();
  tend(world);
}

void Logger::about_to_step(World& world) {
  steered(world);
  // The calls before a step that crashes are those that matter most.
  if (file_ || stream_) seal();
  // Held here, since the game may stop streaming while it is paused.
  if (const std::shared_ptr<live::Stream> stream = stream_)
    stream->obey(world, {[this] { seal(); },
                         [this](BodyId id, const std::string& text) { name(id, text); }});
}

void Logger::stepped(const World& world) {
  call().add_with(Tag::step, 0, [&](ByteWriter& out) { out.fixed(world.hash()); });
  step_ = world.step_count();
  queries_ = 0;
  if (step_ >= next_poses_) {
    const std::size_t before = open_.bytes.size();
    call().add_with(Tag::poses, 0, [&](ByteWriter& out) {
      tape::write_samples<PoseAndVelocity>(out, detail::sample_bodies(world));
    });
    const std::uint64_t affordable =
        (open_.bytes.size() - before) * side_share * wanted_steps() / (max_bytes_ + 1);
    next_poses_ =
        step_ +
        std::max(affordable, static_cast<std::uint64_t>(steps_per_second_ / poses_per_second));
  }
  seal();
  tend(world);
  if (stream_) stream_->check_breakpoints(world);
}

void Logger::saved(const World& world) {
  seal();
  history_.bookmark(checksum_in(detail::bytes_of(world)));
  tend(world);
}

void Logger::restored(const World& world) {
  seal();
  next_poses_ -= std::min(next_poses_, step_ - std::min(step_, world.step_count()));
  step_ = world.step_count();
  steps_per_second_ = world.settings().steps_per_second;
  queries_ = 0;  // The game will ask again.
  const std::size_t checkpoints = history_.checkpoints().size();
  if (!history_.rewind_to(checksum_in(detail::bytes_of(world)))) {
    history_ = {};
    shortened_by_ = "a snapshot from outside them was restored";
    next_poses_ = step_;
    return add_checkpoint(world, Opening::start);
  }
  position_ = history_.last().position;
  publish({block_of(Tag::rewind, position_)});
  // A reader may have started at one that is gone.
  if (history_.checkpoints().size() < checkpoints) add_checkpoint(world, Opening::checkpoint);
  tend(world);
}

void Logger::name(BodyId id, std::string name) {
  if (file_ || stream_) unsent_names_.push_back({id, name});
  if (name.empty()) {
    names_.erase(id);
  } else {
    names_[id] = {std::move(name), step_};
  }
}

void Logger::mark(const std::string& text, BodyId body) { call().add(Tag::mark, text, body); }

void Logger::set_file(std::unique_ptr<Outlet> file) {
  seal();
  file_ = std::move(file);
  seal();
}

void Logger::set_stream(std::shared_ptr<live::Stream> stream) {
  seal();
  if (stream_) stream_->dismiss();
  stream_ = std::move(stream);
}

std::deque<BlockPtr> Logger::blocks() {
  seal();
  std::deque<BlockPtr> all = from_checkpoint(0);
  all.insert(all.begin() + 1, block_of(Tag::caveat, status().shortfall));
  return all;
}

RecorderStatus Logger::status() const {
  const std::uint64_t steps = step_ - history_.checkpoints().front();
  RecorderStatus status{static_cast<double>(steps) / steps_per_second_};
  if (shortened_by_ != nullptr && steps < wanted_steps()) {
    status.shortfall =
        fmt::format("The recorder kept {:.3g} of the {:g} seconds that were asked for: {}.",
                    status.seconds, seconds_, shortened_by_);
  }
  status.watched = stream_ && stream_->watched();
  for (const Outlet* outlet : outlets()) {
    if (status.error.empty()) status.error = outlet->error();
  }
  return status;
}

Block& Logger::call() {
  flush_steering();
  ++position_;
  return open_;
}

void Logger::flush_steering() {
  if (steering.empty()) return;
  ++position_;
  open_.add_with(Tag::steer,
                 steering.size() < tape::least_batch ? steering.size() * tape::entry_weight : 0,
                 [&](ByteWriter& out) { tape::write_samples<Vec2>(out, steering); });
  open_.velocities += steering.size();
  steering.clear();
}

void Logger::seal() {
  flush_steering();
  std::deque<BlockPtr> news;
  if (!unsent_names_.empty())
    news.push_back(block_of(Tag::names, std::exchange(unsent_names_, {})));
  if (!open_.bytes.empty()) {
    // A copy has no spare room, and the open block keeps its own.
    news.push_back(std::make_shared<const Block>(open_));
    const std::size_t before = history_.bytes();
    history_.add({news.back(), false, position_, step_});
    bytes_since_checkpoint_ += history_.bytes() - before;
    weight_since_checkpoint_ += open_.weight;
    open_.bytes.clear();
    open_.weight = open_.velocities = 0;
  }
  publish(news);
  for (Outlet* outlet : outlets()) {
    const Outlet::Wish wish = outlet->wish();
    if (wish == Outlet::Wish::whole_history) outlet->push(from_checkpoint(0));
    if (wish == Outlet::Wish::last_checkpoint)
      outlet->push(from_checkpoint(history_.checkpoints().size() - 1));
  }
}

void Logger::publish(const std::deque<BlockPtr>& blocks) {
  if (blocks.empty()) return;
  for (Outlet* outlet : outlets()) outlet->push(blocks);
}

std::vector<Outlet*> Logger::outlets() const {
  std::vector<Outlet*> all;
  if (file_) all.push_back(file_.get());
  if (stream_) all.push_back(&stream_->outlet());
  return all;
}

BlockPtr Logger::preface(Opening opening) const {
  std::vector<tape::Named> names;
  names.reserve(names_.size());
  for (const auto& [id, name] : names_) names.push_back({id, name.text});
  std::ranges::sort(names, {}, &tape::Named::id);
  auto block = std::make_shared<Block>(Block{.opening = opening});
  block->add(Tag::names, names);

  return block;
}

std::deque<BlockPtr> Logger::from_checkpoint(std::size_t first) const {
  std::deque<BlockPtr> blocks;
  const BlockPtr later = preface(Opening::checkpoint);
  std::size_t checkpoints = 0;
  for (const History::Kept& kept : history_.blocks()) {
    checkpoints += kept.is_checkpoint ? 1 : 0;
    if (checkpoints <= first) continue;
    if (kept.is_checkpoint) blocks.push_back(blocks.empty() ? preface(Opening::start) : later);
    blocks.push_back(kept.block);
  }
  return blocks;
}

void Logger::tend(const World& world) {
  // A busy game reaches the limit on memory first, and needs checkpoints to fall back on too.
  if ((step_ - history_.checkpoints().back()) * checkpoints_kept >= wanted_steps() ||
      bytes_since_checkpoint_ + open_.bytes.size() >=
          std::max(max_bytes_ / checkpoints_kept, checkpoint_bytes_) ||
      weight_since_checkpoint_ + open_.weight >= max_recording_bytes / (2 * checkpoints_kept)) {
    seal();
    add_checkpoint(world, Opening::checkpoint);
  }
  while (history_.checkpoints().size() > 1) {
    const bool outlived = step_ - history_.checkpoints()[1] >= wanted_steps();
    if (!outlived && bytes() <= max_bytes_) break;
    shortened_by_ = outlived ? nullptr : "its memory was full";
    history_.drop_oldest();
  }
}

void Logger::add_checkpoint(const World& world, Opening opening) {
  for (auto& [id, name] : names_) {
    if (world.contains(id)) name.last_seen = step_;
  }
  const std::uint64_t oldest = opening == Opening::start ? step_ : history_.checkpoints().front();
  std::erase_if(names_, [&](const auto& named) {
    const std::uint64_t seen = named.second.last_seen;
    return seen < oldest || (opening == Opening::start && !world.contains(named.first));
  });
  const std::string snapshot = detail::bytes_of(world);
  auto block = std::make_shared<Block>();
  block->bytes.reserve(snapshot.size() + 32);
  block->add_with(Tag::checkpoint, 0, [&](ByteWriter& out) {
    out(position_);
    out.fixed(world.hash());
    std::ranges::copy(snapshot, out.extend(snapshot.size()));
  });
  if (file_ || stream_) publish({preface(opening), block});
  history_.add({block, true, position_, step_});
  history_.bookmark(checksum_in(snapshot));
  checkpoint_bytes_ = snapshot.size();
  bytes_since_checkpoint_ = weight_since_checkpoint_ = 0;
}

std::uint64_t Logger::wanted_steps() const {
  return static_cast<std::uint64_t>(
      std::min(std::ceil(seconds_ * steps_per_second_), max_steps / 2.0));
}

}  // namespace shove::scene::record
