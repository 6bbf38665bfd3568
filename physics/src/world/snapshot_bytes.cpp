#include "world/snapshot_bytes.hpp"

#include <utility>

#include "broad/pair_lists.hpp"
#include "geometry/validation.hpp"
#include "world/bytes.hpp"
#include "world/engine.hpp"
#include "world/memory_layout.hpp"

namespace shove::detail {

/// What no later step depends on, but the game can still ask of a body.
struct BodyReport {
  Vec2 unpushed{0, 0};

  std::uint64_t serial = 0;
};

/// Likewise of the world.
struct WorldReport {
  std::uint64_t step_count = 0;
  std::uint64_t last_serial = 0;
  std::vector<BodyReport> bodies;
  std::vector<float> contact_distances;
  std::vector<Event> events;
  StepStats stats;
};

template <>
inline constexpr auto layout<WorldImage> =
    std::tuple{&WorldImage::settings, &WorldImage::bodies, &WorldImage::memory, &WorldImage::rules};
template <>
inline constexpr auto layout<BodyReport> = std::tuple{&BodyReport::unpushed, &BodyReport::serial};
template <>
inline constexpr auto layout<StepStats> =
    std::tuple{&StepStats::awake_bodies, &StepStats::tested_pairs, &StepStats::contacts,
               &StepStats::deepest_overlap};
template <>
inline constexpr auto layout<WorldReport> =
    std::tuple{&WorldReport::step_count,        &WorldReport::last_serial, &WorldReport::bodies,
               &WorldReport::contact_distances, &WorldReport::events,      &WorldReport::stats};

namespace {

constexpr std::string_view snapshot_magic = "SHVS";
constexpr std::uint32_t snapshot_version = 2;
/// With these two, what a snapshot from bytes may take of memory and time is bounded.
constexpr std::size_t snapshot_room = std::size_t{1} << 30U;
constexpr std::size_t snapshot_pairs(std::size_t ids) { return 2'000'000 + 16 * ids; }

void check_snapshot_ids(std::size_t ids) {
  if (ids <= Snapshot::max_ids) return;
  throw Error("it has " + std::to_string(ids) + " ids, over the limit of " +
              std::to_string(Snapshot::max_ids));
}

std::string encode(const State& state) {
  WorldReport report{state.step_count, 0, {}, {}, state.events, state.stats};
  state.for_each_body([&](std::uint32_t slot) {
    report.bodies.push_back({state.bodies[slot].unpushed, state.serials[slot]});
    report.last_serial = std::max(report.last_serial, state.serials[slot]);
  });
  state.for_each_contact(
      [&](const ContactRecord& record) { report.contact_distances.push_back(record.distance); });
  std::string bytes(snapshot_magic);
  ByteWriter out(bytes);
  out(snapshot_version, image_of(state), report);
  out.fixed(checksum(bytes));
  return bytes;
}

WorldImage read_version_1(ByteReader& in) {
  WorldImage image;
  std::vector<version_1::BodyMemory> bodies;
  std::vector<version_1::ContactMemory> contacts;
  in(image.settings, image.bodies, bodies, image.memory.free_ids, contacts,
     image.memory.pending_events, image.rules);
  image.memory.bodies.assign(bodies.begin(), bodies.end());
  image.memory.contacts.assign(contacts.begin(), contacts.end());
  return image;
}

/// Reads the image, and returns a reader that stands after it.
ByteReader open_snapshot(std::string_view bytes, WorldImage& image) {
  constexpr std::size_t tail = sizeof(std::uint64_t);
  if (bytes.size() > Snapshot::max_bytes) throw Error("it is over the limit of 256 MiB");
  if (!bytes.starts_with(snapshot_magic)) throw Error("the bytes are not from Snapshot::to_bytes");
  if (bytes.size() < snapshot_magic.size() + tail) throw Error("it is cut off");
  const std::string_view body = bytes.substr(0, bytes.size() - tail);
  ByteReader in(body.substr(snapshot_magic.size()), snapshot_room);
  const auto version = in.get<std::uint32_t>();
  if (version == 0 || version > snapshot_version) {
    throw Error("it has version " + std::to_string(version) +
                ", and this release reads up to version " + std::to_string(snapshot_version));
  }
  if (ByteReader(bytes.substr(body.size()), 0).fixed<std::uint64_t>() != checksum(body))
    throw Error("it is damaged or cut off: its checksum does not match");
  image = version == 1 ? read_version_1(in) : in.get<WorldImage>();
  return in;
}

State decode(std::string_view bytes) {
  WorldImage image;
  ByteReader in = open_snapshot(bytes, image);
  const std::size_t ids = image.memory.bodies.size() + image.memory.free_ids.size();
  check_snapshot_ids(ids);
  auto report = in.get<WorldReport>();
  if (report.bodies.size() != image.bodies.size() ||
      report.contact_distances.size() != image.memory.contacts.size() || !in.rest().empty())
    throw Error("its lists do not match");
  const World world = recall(image, snapshot_pairs(ids));
  State& state = WorldAccess::engine(world)->state;
  check_pair_limit(state);
  state.max_pairs = State{}.max_pairs;
  state.step_count = report.step_count;
  state.last_serial = report.last_serial;
  state.events = std::move(report.events);
  state.stats = report.stats;
  for (std::size_t i = 0; i < report.bodies.size(); ++i) {
    const std::uint32_t slot = image.memory.bodies[i].id.index;
    check_finite("last pose", report.bodies[i].unpushed.x + report.bodies[i].unpushed.y);
    state.bodies[slot].unpushed = report.bodies[i].unpushed;
    state.details[slot].crushed_until += state.step_count;
    state.leftovers[slot].relaxation = static_cast<float>(image.memory.bodies[i].relaxation);
    state.serials[slot] = report.bodies[i].serial;
  }
  // A new world has no free records, so they are in the order of the list.
  for (std::size_t i = 0; i < report.contact_distances.size(); ++i) {
    check_finite("distance", report.contact_distances[i]);
    state.contacts[i].distance = report.contact_distances[i];
  }
  return std::move(state);
}

}  // namespace

std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = bytes.size();
  const auto mix = [&](std::uint64_t word) {
    sum = (sum ^ word) * 0x9e3779b97f4a7c15ULL;
    sum ^= sum >> 29U;
  };
  ByteReader in(bytes, 0);
  while (in.rest().size() >= sizeof sum) mix(in.fixed<std::uint64_t>());
  while (!in.rest().empty()) mix(in.fixed<std::uint8_t>());
  return sum;
}

std::string bytes_of(const World& world) { return encode(WorldAccess::engine(world)->state); }

WorldImage image_in(std::string_view bytes) {
  WorldImage image;
  open_snapshot(bytes, image);
  return image;
}

}  // namespace shove::detail

namespace shove {

std::vector<std::byte> Snapshot::to_bytes() const try {
  if (saved_ == nullptr) throw Error("it is empty: saving a world fills it");
  detail::State whole;
  if (saved_->walls != nullptr) detail::SnapshotKeeper(whole).restore(*saved_);
  const detail::State& state = saved_->walls != nullptr ? whole : saved_->state;
  const std::size_t ids = state.bodies.size() - detail::side_count;
  detail::check_snapshot_ids(ids);
  if (state.pair_entries / 2 > detail::snapshot_pairs(ids))
    throw Error("too many of its bodies are in one place");
  state.for_each_body([&](std::uint32_t slot) { validate(detail::def_of(state, slot)); });
  const std::string text = detail::encode(state);
  if (text.size() > max_bytes) throw Error("it is over the limit of 256 MiB");
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
} catch (const Error& error) {
  throw Error(std::string("the snapshot cannot be written: ") + error.what());
}

Snapshot Snapshot::from_bytes(std::span<const std::byte> bytes) try {
  Snapshot snapshot;
  snapshot.saved_ = std::make_shared<detail::SavedWorld>();
  snapshot.saved_->state =
      detail::decode({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  return snapshot;
} catch (const Error& error) {
  throw Error(std::string("the snapshot cannot be read: ") + error.what());
}

}  // namespace shove
