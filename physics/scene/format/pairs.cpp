#include "format/pairs.hpp"

#include <shove/scene/text.hpp>

#include "format/fields.hpp"

namespace shove::scene {

void read_names(const json::Value& pair, std::string& a, std::string& b) {
  if (pair.kind != json::Kind::list || pair.items.size() != 2) json::refuse(pair, "two names");
  a = json::as_text(pair.items[0]);
  b = json::as_text(pair.items[1]);
  if (b.empty()) json::refuse(pair.items[1], "a name");
}

Pair read_ruled_pair(const json::Value& object) {
  Pair pair;
  read_names(json::require(object, "pair"), pair.a, pair.b);
  read_fields(object, rule_fields(), pair.rule);
  return pair;
}

std::string pair_text(const Pair& pair, ObjectText text) {
  text.add("pair", list_text(std::vector{pair.a, pair.b}, json_string));
  write_fields(pair.rule, rule_fields(), text);
  return text.str();
}

}  // namespace shove::scene
