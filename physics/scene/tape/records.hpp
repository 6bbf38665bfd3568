#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shove/scene/scene.hpp>

#include "format/tracks.hpp"
#include "world/bytes.hpp"

// The records of which a recorder's memory, a compact file and a live stream are all made. Each is
// a tag, a length and that many bytes. docs/recordings.md gives the format.

namespace shove::scene::tape {

using detail::ByteReader;
using detail::ByteWriter;

/// The numbers are the format's. A game's records know a body by its BodyId::index.
enum class Tag : std::uint8_t {
  checkpoint = 0,  ///< Its position, World::hash and Snapshot::to_bytes: a place to start from.
  names = 1,       ///< A list of Named.
  rewind = 2,      ///< The position that a restore went back to.
  caveat = 3,
  status = 4,  ///< A GameStatus.

  // What a game did. Their count so far is the position, and a rewind takes them back.
  add = 5,     ///< An id and a BodyDef.
  change = 6,  ///< An index, and the fields that changed.
  remove = 7,
  settings = 8,  ///< A SetSettings.
  rule = 9,
  query = 10,  ///< A Query, and the id that it ignores.
  steer = 11,  ///< Samples of velocity.
  step = 12,   ///< World::hash after it.
  poses = 13,  ///< Samples of PoseAndVelocity.
  mark = 14,   ///< A text and an id.

  // A saved Scene, which knows bodies by name.
  head = 15,      ///< The Scene without the following, and its cast.
  entry = 16,     ///< A ScriptEntry.
  steering = 17,  ///< A step and samples.
  keyframe = 18,
  hash = 19,
  chase = 20,   ///< A place in the bodies and its Chase. After an entry, it is that entry's.
  editor = 21,  ///< Scene::editor.
};

[[nodiscard]] inline bool is_call(Tag tag) { return tag >= Tag::add && tag <= Tag::mark; }

struct Named {
  BodyId id;
  std::string name;  ///< Empty takes the name back.
};

struct GameStatus {
  bool controllable = false;
  bool held = false;  ///< It waits for the editor's leave to step.

  bool operator==(const GameStatus&) const = default;
};

/// About the memory of a script entry.
inline constexpr std::size_t entry_weight = 400;
/// Fewer velocities than this in a row are script entries once read, so that the editor lists them.
inline constexpr std::size_t least_batch = 16;

/// How a reader may treat a chunk. The numbers are the format's.
enum class Opening : std::uint8_t {
  none = 0,
  checkpoint = 1,  ///< It can start here.
  start = 2,       ///< It must: what came before does not lead here.
  end = 3,         ///< Nothing follows.
};

/// Some records in a row.
struct Block {
  std::string bytes;
  std::size_t weight = 0;  ///< About the memory that they take once read.
  std::size_t velocities = 0;
  Opening opening = Opening::none;

  /// `fill` is given a ByteWriter for the record's content.
  template <class Fill>
  void add_with(Tag tag, std::size_t more_weight, Fill fill) {
    const std::size_t start = bytes.size();
    ByteWriter out(bytes);
    fill(out);
    std::string front;
    ByteWriter{front}(tag, bytes.size() - start);
    bytes.insert(start, front.size(), 0);  // Inserting the text itself trips -Wrestrict in GCC 12.
    front.copy(&bytes[start], front.size());
    weight += 2 * (bytes.size() - start) + more_weight;
  }
  template <class... Values>
  void add(Tag tag, const Values&... values) {
    const bool is_entry = tag == Tag::entry || (tag >= Tag::add && tag <= Tag::query);
    add_with(tag, is_entry ? entry_weight : 0, [&](ByteWriter& out) { out(values...); });
  }
};

/// Calls `visit` with the tag and the content of each record.
template <class Visit>
void for_each_record(std::string_view records, Visit visit) {
  for (ByteReader in(records, 0); !in.rest().empty();) {
    const auto tag = static_cast<Tag>(in.get<std::uint8_t>());
    visit(tag, in.take(in.get<std::size_t>()));
  }
}

template <class Value>
using Words = std::array<std::uint32_t, sizeof(Value) / sizeof(float)>;

/// The bodies as differences, then each byte of the values in a plane of its own. Neighbours share
/// their high bytes, which zstd then finds.
template <class Value>
void write_samples(ByteWriter& out, std::span<const Sample<Value>> samples) {
  out(samples.size());
  std::uint32_t last = 0;
  out.each(samples, [&](const Sample<Value>& sample) {
    const std::uint32_t leap = sample.body - std::exchange(last, sample.body);
    return leap << 1U ^ (0U - (leap >> 31U));
  });
  char* planes = out.extend(samples.size() * sizeof(Value));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto words = std::bit_cast<Words<Value>>(samples[i].value);
#pragma GCC unroll 20
    for (std::size_t byte = 0; byte < sizeof(Value); ++byte)
      planes[byte * samples.size() + i] = static_cast<char>(words[byte / 4] >> (byte % 4 * 8));
  }
}

/// Throws Error for a value that the engine would not take.
template <class Value>
[[nodiscard]] std::vector<Sample<Value>> read_samples(ByteReader& in) {
  std::vector<Sample<Value>> samples(in.count(sizeof(Sample<Value>)));
  std::uint32_t last = 0;
  for (Sample<Value>& sample : samples) {
    const auto leap = in.get<std::uint32_t>();
    last = sample.body = last + (leap >> 1U ^ (0U - (leap & 1U)));
  }
  const std::string_view planes = in.take(samples.size() * sizeof(Value));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    Words<Value> words{};
    for (std::size_t byte = 0; byte < sizeof(Value); ++byte)
      words[byte / 4] |=
          std::uint32_t{static_cast<unsigned char>(planes[byte * samples.size() + i])}
          << (byte % 4 * 8);
    // A body can fly beyond max_magnitude, but no call can send it there.
    const float most =
        std::is_same_v<Value, Vec2> ? max_magnitude : std::numeric_limits<float>::max();
    for (const std::uint32_t word : words) {
      if (!(std::abs(std::bit_cast<float>(word)) <= most))
        throw Error("a velocity or pose is out of range");
    }
    samples[i].value = std::bit_cast<Value>(words);
  }
  return samples;
}

}  // namespace shove::scene::tape

namespace shove::detail {

template <>
inline constexpr auto last_enumerator<scene::Query::Kind> = scene::Query::Kind::nearest;
template <>
inline constexpr auto last_enumerator<StartInside> = StartInside::exit;

template <>
inline constexpr auto layout<scene::tape::Named> =
    std::tuple{&scene::tape::Named::id, &scene::tape::Named::name};
template <>
inline constexpr auto layout<scene::tape::GameStatus> =
    std::tuple{&scene::tape::GameStatus::controllable, &scene::tape::GameStatus::held};
template <>
inline constexpr auto layout<scene::Body> =
    std::tuple{&scene::Body::name,  &scene::Body::def,  &scene::Body::label,
               &scene::Body::color, &scene::Body::user, &scene::Body::attached_to};
template <>
inline constexpr auto layout<scene::Chase> = std::tuple{&scene::Chase::to, &scene::Chase::speed};
template <>
inline constexpr auto layout<scene::Pair> =
    std::tuple{&scene::Pair::a, &scene::Pair::b, &scene::Pair::rule};
template <>
inline constexpr auto layout<scene::SetBody> =
    std::tuple{&scene::SetBody::values, &scene::SetBody::fields};
template <>
inline constexpr auto layout<scene::AddBody> = std::tuple{&scene::AddBody::body};
template <>
inline constexpr auto layout<scene::RemoveBody> = std::tuple{&scene::RemoveBody::name};
template <>
inline constexpr auto layout<scene::SetSettings> =
    std::tuple{&scene::SetSettings::settings, &scene::SetSettings::shift_origin};
template <>
inline constexpr auto layout<scene::SetPair> = std::tuple{&scene::SetPair::pair};
template <>
inline constexpr auto layout<scene::Query::Filter> =
    std::tuple{&scene::Query::Filter::mask, &scene::Query::Filter::ignore,
               &scene::Query::Filter::sensors, &scene::Query::Filter::bounds};
template <>
inline constexpr auto layout<scene::Query> = std::tuple{
    &scene::Query::kind,         &scene::Query::shape,  &scene::Query::pose,  &scene::Query::move,
    &scene::Query::max_distance, &scene::Query::filter, &scene::Query::inside};
template <>
inline constexpr auto layout<scene::ScriptEntry> =
    std::tuple{&scene::ScriptEntry::step, &scene::ScriptEntry::action};
template <>
inline constexpr auto layout<scene::ExpectBody> =
    std::tuple{&scene::ExpectBody::body, &scene::ExpectBody::position, &scene::ExpectBody::velocity,
               &scene::ExpectBody::angle};
template <>
inline constexpr auto layout<scene::ExpectPair> =
    std::tuple{&scene::ExpectPair::a, &scene::ExpectPair::b, &scene::ExpectPair::depth,
               &scene::ExpectPair::normal};
template <>
inline constexpr auto layout<scene::ExpectMaxOverlap> =
    std::tuple{&scene::ExpectMaxOverlap::max_overlap, &scene::ExpectMaxOverlap::from};
template <>
inline constexpr auto layout<scene::ExpectEvent> =
    std::tuple{&scene::ExpectEvent::type, &scene::ExpectEvent::a, &scene::ExpectEvent::b,
               &scene::ExpectEvent::count, &scene::ExpectEvent::at_least};
template <>
inline constexpr auto layout<scene::ExpectInside> = std::tuple{
    &scene::ExpectInside::body, &scene::ExpectInside::inside, &scene::ExpectInside::from};
template <>
inline constexpr auto layout<scene::ExpectMaxSpeed> = std::tuple{
    &scene::ExpectMaxSpeed::body, &scene::ExpectMaxSpeed::max_speed, &scene::ExpectMaxSpeed::from};
template <>
inline constexpr auto layout<scene::ExpectMaxDistance> =
    std::tuple{&scene::ExpectMaxDistance::a, &scene::ExpectMaxDistance::b,
               &scene::ExpectMaxDistance::max_distance, &scene::ExpectMaxDistance::from};
template <>
inline constexpr auto layout<scene::ExpectReach> =
    std::tuple{&scene::ExpectReach::body, &scene::ExpectReach::reaches, &scene::ExpectReach::from};
template <>
inline constexpr auto layout<scene::Expectation> =
    std::tuple{&scene::Expectation::step, &scene::Expectation::check, &scene::Expectation::within};
template <>
inline constexpr auto layout<scene::Mark> =
    std::tuple{&scene::Mark::step, &scene::Mark::text, &scene::Mark::body};
template <>
inline constexpr auto layout<scene::Scene> =
    std::tuple{&scene::Scene::description, &scene::Scene::settings, &scene::Scene::bodies,
               &scene::Scene::pairs,       &scene::Scene::expect,   &scene::Scene::state,
               &scene::Scene::user,        &scene::Scene::marks,    &scene::Scene::caveat};

}  // namespace shove::detail
