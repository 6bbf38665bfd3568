#include <shove/error.hpp>
#include <shove/scene/reach.hpp>

namespace shove::scene {
namespace {

[[noreturn]] void refuse_reach() {
  throw Error("this build cannot tell where a body can go: it was made without SHOVE_REACH");
}

}  // namespace

Reach find_reach(const World& /*world*/, BodyId /*body*/, const Progress& /*progress*/) {
  refuse_reach();
}

bool can_reach(const World& /*world*/, BodyId /*body*/, BodyId /*other*/) { refuse_reach(); }

}  // namespace shove::scene
