#include "live/control.hpp"

#include "geometry/validation.hpp"

namespace shove::scene::live {
namespace {

void make_edit(const Edit& edit, World& world, const Control::Namer& name) {
  const auto owned = [&](BodyDef def) {
    if (def.attach && !def.attach->to) def.attach->to = edit.b;
    return def;
  };
  if (const auto* set = std::get_if<SetBody>(&edit.action)) {
    Body body{.def = world.body(edit.a)};
    apply(*set, body);
    world.set_body(edit.a, owned(body.def));
  }
  if (const auto* add = std::get_if<AddBody>(&edit.action))
    name(world.add(owned(add->body.def)), add->body.name);
  if (std::holds_alternative<RemoveBody>(edit.action)) world.remove(edit.a);
  if (const auto* set = std::get_if<SetSettings>(&edit.action)) world.set_settings(set->settings);
  if (const auto* set = std::get_if<SetPair>(&edit.action))
    world.set_pair_rule(edit.a, edit.b, set->pair.rule);
}

}  // namespace

void Control::obey(const Order& order, World& world, const Namer& name) try {
  if (const auto* allow = std::get_if<Allow>(&order)) {
    // Two single steps that arrive together are two steps.
    allowed_steps_ = allow->steps == 1U && allowed_steps_ ? *allowed_steps_ + 1 : allow->steps;
  }
  if (const auto* breakpoints = std::get_if<std::vector<BreakAt>>(&order))
    breakpoints_ = *breakpoints;
  if (const auto* edit = std::get_if<Edit>(&order)) make_edit(*edit, world, name);
  if (const auto* pull = std::get_if<Pull>(&order)) {
    detail::check_magnitude("target", pull->target);
    if (pull->body != pull_.body) {
      if (world.contains(pull_.body)) world.set_velocity(pull_.body, own_velocity_);
      if (world.contains(pull->body)) own_velocity_ = world.velocity(pull->body);
    }
    pull_ = *pull;
  }
} catch (const Error&) {
  return;
}

void Control::drag(World& world) {
  if (!world.contains(pull_.body)) return;
  const Vec2 velocity = pulling_velocity(world, pull_.body, pull_.target);
  if (std::abs(velocity.x) + std::abs(velocity.y) <= max_magnitude)
    world.set_velocity(pull_.body, velocity);
}

void Control::stepped(const World& world) {
  if (allowed_steps_ > 0U) --*allowed_steps_;
  const auto is = [](std::optional<BodyId> wanted) {
    return [wanted](BodyId id) { return !wanted || id == *wanted; };
  };
  for (const BreakAt& at : breakpoints_) {
    if (trip(world, at.kind, at.limit, is(at.body), is(at.other))) allowed_steps_ = 0;
  }
}

}  // namespace shove::scene::live
