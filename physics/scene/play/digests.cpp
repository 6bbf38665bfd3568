#include "play/digests.hpp"

#include <algorithm>

#include "format/fields.hpp"

namespace shove::scene {
namespace {

template <class Owner>
void add_fields(const Owner& owner, std::span<const Field<Owner>> fields, Digest& digest) {
  static const Owner defaults;
  for (const Field<Owner>& field : fields) {
    if (!field.same(owner, defaults)) field.digest(owner, digest.add(field.name));
  }
}

}  // namespace

std::uint64_t digest(const BodyDef& body, std::uint64_t seed) {
  Digest result;
  add_fields(Body{.def = body}, body_fields(), result.add(seed));
  return result.value();
}

std::uint64_t digest(std::span<const RuledPair> rules) {
  std::uint64_t sum = 0;
  for (const auto& [a, b, rule] : rules) {
    Digest each;
    add_fields(a < b ? rule : rule.reversed(), rule_fields(),
               each.add(std::min(a, b), std::max(a, b)));
    sum += each.value();
  }
  return sum;
}

}  // namespace shove::scene
