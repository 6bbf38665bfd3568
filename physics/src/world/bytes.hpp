#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include <shove/contact.hpp>
#include <shove/error.hpp>
#include <shove/settings.hpp>

#include "world/body_fields.hpp"

// Values as bytes that no build or platform changes. docs/recordings.md gives the rules.

namespace shove::detail {

/// The members of a struct, in the order of their bytes. A change needs a new version of each
/// format that holds the struct.
template <class T>
inline constexpr std::nullptr_t layout{};
template <class Enum>
inline constexpr std::nullptr_t last_enumerator{};

template <>
inline constexpr auto last_enumerator<Solver> = Solver::pairwise;
template <>
inline constexpr auto last_enumerator<BroadPhase> = BroadPhase::brute_force;
template <>
inline constexpr auto last_enumerator<EventType> = EventType::breakage;

template <>
inline constexpr auto layout<BodyId> = std::tuple{&BodyId::index, &BodyId::generation};
template <>
inline constexpr auto layout<Pose> = std::tuple{&Pose::position, &Pose::angle};
template <>
inline constexpr auto layout<Aabb> = std::tuple{&Aabb::min, &Aabb::max};
template <>
inline constexpr auto layout<Disk> = std::tuple{&Disk::radius};
template <>
inline constexpr auto layout<Box> = std::tuple{&Box::size};
template <>
inline constexpr auto layout<Capsule> = std::tuple{&Capsule::length, &Capsule::radius};
template <>
inline constexpr auto layout<Polygon> = std::tuple{&Polygon::points};
template <>
inline constexpr auto layout<Part> = std::tuple{&Part::shape, &Part::pose};
template <>
inline constexpr auto layout<Compound> = std::tuple{&Compound::parts};
template <>
inline constexpr auto layout<Hinge> = std::tuple{
    &Hinge::pivot, &Hinge::limits, &Hinge::closed_angle, &Hinge::closing_speed, &Hinge::locked};
template <>
inline constexpr auto layout<GridAxis> = std::tuple{};
template <>
inline constexpr auto layout<Attachment> =
    std::tuple{&Attachment::to, &Attachment::position, &Attachment::angle};

template <>
inline constexpr auto layout<RuledPair> =
    std::tuple{&RuledPair::a, &RuledPair::b, &RuledPair::rule};
template <>
inline constexpr auto layout<Settings> = std::tuple{&Settings::steps_per_second,
                                                    &Settings::bounds,
                                                    &Settings::solver,
                                                    &Settings::iterations,
                                                    &Settings::broad_phase,
                                                    &Settings::push,
                                                    &Settings::bounce,
                                                    &Settings::events,
                                                    &Settings::continuous,
                                                    &Settings::sleep,
                                                    &Settings::crush_ratio,
                                                    &Settings::threads,
                                                    &Settings::simd};
template <>
inline constexpr auto layout<Event> = std::tuple{
    &Event::type,   &Event::a,    &Event::b,        &Event::user_a, &Event::user_b,  &Event::point,
    &Event::normal, &Event::mass, &Event::distance, &Event::speed,  &Event::fraction};

/// Appends values to a string of bytes.
class ByteWriter {
 public:
  explicit ByteWriter(std::string& bytes) : bytes_(bytes) {}

  template <class... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }
  /// All of its bytes, the lowest first.
  template <std::unsigned_integral Word>
  void fixed(Word word) {
    std::array<char, sizeof(Word)> bytes{};
    for (std::size_t i = 0; i < sizeof(Word); ++i) bytes[i] = static_cast<char>(word >> (8 * i));
    bytes_.append(bytes.data(), bytes.size());
  }
  /// Room for `count` bytes, valid until the next call.
  [[nodiscard]] char* extend(std::size_t count) {
    bytes_.resize(bytes_.size() + count);
    return bytes_.data() + bytes_.size() - count;
  }
  /// A whole number of 32 bits for each item: as one call for each, but several times quicker.
  template <class Items, class Number>
  void each(const Items& items, Number number) {
    char* end = extend(5 * items.size());
    for (const auto& item : items) end = put(end, number(item));
    bytes_.resize(static_cast<std::size_t>(end - bytes_.data()));
  }
  /// The fields in which `body` differs from `base`.
  void changes(const BodyDef& body, const BodyDef& base) {
    std::uint64_t changed = 0;
    for_each_body_field([&](const auto& field, std::uint64_t bit) {
      if (!identical(body.*field.member, base.*field.member)) changed |= bit;
    });
    write(changed);
    for_each_body_field([&](const auto& field, std::uint64_t bit) {
      if ((changed & bit) != 0) write(body.*field.member);
    });
  }

 private:
  template <class Out>
  static Out put(Out out, std::uint64_t whole) {
    for (; whole > 0x7f; whole >>= 7U) *out++ = static_cast<char>(whole | 0x80U);
    *out++ = static_cast<char>(whole);
    return out;
  }
  template <class T>
  void write(const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      put(std::back_inserter(bytes_), static_cast<std::uint64_t>(value));
    } else {
      std::apply([&](auto... member) { (write(value.*member), ...); }, layout<T>);
    }
  }
  void write(float number) { fixed(std::bit_cast<std::uint32_t>(number)); }
  void write(Vec2 vector) { (*this)(vector.x, vector.y); }
  void write(const BodyDef& body) { changes(body, {}); }
  void write(const PairRule& rule) {
    const bool anchored = rule.anchors != PairRule{}.anchors;
    (*this)((rule.collide ? 1U : 0U) | (anchored ? 2U : 0U), rule.max_distance);
    if (anchored) (*this)(rule.anchors[0], rule.anchors[1]);
  }
  void write(const std::string& text) {
    write(text.size());
    bytes_ += text;
  }
  template <class Item>
  void write(const std::vector<Item>& items) {
    write(items.size());
    for (const Item& item : items) write(item);
  }
  template <class Item>
  void write(const std::optional<Item>& item) {
    write(item.has_value());
    if (item) write(*item);
  }
  template <class... Kinds>
  void write(const std::variant<Kinds...>& choice) {
    std::visit([&](const auto& chosen) { (*this)(choice.index(), chosen); }, choice);
  }

  std::string& bytes_;
};

/// Reads what a ByteWriter wrote. Any bytes are safe: it throws Error for those that are not such.
/// Ranges beyond those of the types are for the caller to check.
class ByteReader {
 public:
  /// The lists that it fills may take `room` bytes of memory together.
  ByteReader(std::string_view bytes, std::size_t room) : rest_(bytes), room_(room) {}

  template <class... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }
  template <class T>
  [[nodiscard]] T get() {
    T value{};
    read(value);
    return value;
  }
  template <std::unsigned_integral Word>
  [[nodiscard]] Word fixed() {
    const std::string_view bytes = take(sizeof(Word));
    Word word = 0;
    for (std::size_t i = 0; i < sizeof(Word); ++i)
      word |= static_cast<Word>(Word{static_cast<unsigned char>(bytes[i])} << (8 * i));
    return word;
  }
  /// Sets the fields that were written, and returns their bits.
  std::uint64_t changes(BodyDef& body) {
    const std::uint64_t changed =
        up_to((std::uint64_t{1} << std::tuple_size_v<decltype(body_fields)>)-1);
    for_each_body_field([&](const auto& field, std::uint64_t bit) {
      if ((changed & bit) != 0) read(body.*field.member);
    });
    return changed;
  }
  [[nodiscard]] std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw Error("the data ends too soon");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  /// The length of a list whose items take this much memory each.
  [[nodiscard]] std::size_t count(std::size_t item_bytes) {
    const auto items = get<std::size_t>();
    if (items > rest_.size()) throw Error("the data ends too soon");
    if (items > room_ / item_bytes) throw Error("the data needs more memory than its limit");
    room_ -= items * item_bytes;
    return items;
  }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::size_t room() const { return room_; }

 private:
  std::uint64_t up_to(std::uint64_t most) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto byte = fixed<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (value > most) break;
      if (byte < 0x80) return value;
    }
    throw Error("a number is out of its range");
  }
  template <class T>
  void read(T& value) {
    if constexpr (std::is_integral_v<T>) {
      value = static_cast<T>(up_to(std::numeric_limits<T>::max()));
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(up_to(static_cast<std::uint64_t>(last_enumerator<T>)));
    } else {
      std::apply([&](auto... member) { (read(value.*member), ...); }, layout<T>);
    }
  }
  void read(float& number) { number = std::bit_cast<float>(fixed<std::uint32_t>()); }
  void read(Vec2& vector) { (*this)(vector.x, vector.y); }
  void read(BodyDef& body) { changes(body); }
  void read(PairRule& rule) {
    const std::uint64_t flags = up_to(3);
    rule = {(flags & 1U) != 0, get<float>()};
    if ((flags & 2U) != 0) (*this)(rule.anchors[0], rule.anchors[1]);
  }
  void read(std::string& text) { text = take(count(1)); }
  template <class Item>
  void read(std::vector<Item>& items) {
    items.resize(count(sizeof(Item)));
    for (Item& item : items) read(item);
  }
  template <class Item>
  void read(std::optional<Item>& item) {
    item = get<bool>() ? std::optional(get<Item>()) : std::nullopt;
  }
  template <class... Kinds>
  void read(std::variant<Kinds...>& choice) {
    const std::uint64_t chosen = up_to(sizeof...(Kinds) - 1);
    std::uint64_t index = 0;
    ((index++ == chosen ? void(choice = get<Kinds>()) : void()), ...);
  }

  std::string_view rest_;
  std::size_t room_;
};

}  // namespace shove::detail
