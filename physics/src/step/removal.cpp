#include "step/removal.hpp"

#include "step/constraints.hpp"
#include "step/contacts.hpp"
#include "step/roles.hpp"

namespace shove::detail {

void remove_body(State& state, PairCache& cache, std::uint32_t slot) {
  end_contacts_of(state, slot);
  remove_constraints_of(state, slot);
  cache.leave(slot);
  state.put_to_sleep(slot);
  while (state.bodies[slot].filtered && !state.rules_of(slot).empty()) {
    const std::uint32_t other = state.rules_of(slot).begin()->first.second;
    state.rules.erase({slot, other});
    state.rules.erase({other, slot});
    state.set_filtered(other, is_filtered(state, other));
  }
  if (state.is(slot, Options::attached))
    state.attachments.erase({state.extras(slot).attach->to.index, slot});
  state.options[slot] = {};
  state.set_sensor(slot, false);
  state.set_wall(slot, false);
  state.bodies[slot] = {};
  state.set_core(slot, 0);
  state.set_at_rest(slot);
  state.ranks[slot] = 0;
  state.corners.release(state.details[slot].corners);
  const std::uint32_t generation = state.tenancies[slot].generation + 1;
  state.tenancies[slot] = {generation, false};
  state.details[slot] = {};
  --state.body_count;
  // A slot whose generations are used up is never used again.
  if (generation != none) state.free_slots.push_back(slot);
}

}  // namespace shove::detail
