-- The names that the Lua module has released. Those of fields are C's: see c_api_test.c.
local shove = require("shove")

local world = shove.world()
local released = {
  [shove] = [[
    rotated shape_bounding_box shape_contains shape_separation shape_outline
    shape_minkowski_difference ALL_LAYERS BOUNDS_ID INDEX_LIMIT VERSION box capsule clock disk map
    polygon properties recorder snapshot world]],
  [shove.clock(60, 5)] = [[
    advance alpha destroy]],
  [world] = [[
    settings shift_origin add remove contains body_count bodies body position angle velocity user
    bounding_box last_motion interpolated_pose set_position set_angle set_velocity set_layers
    set_mask set_mass set_enabled set_attachment set_pair_rule pair_rule pair_rules pair_role step
    step_count events contacts hash restore bodies_at bodies_in bodies_overlapping cast_ray
    cast_ray_all cast_shape cast_shape_all free_place separation overlaps draw stats step_traced
    survey read_poses save set_body set_settings set_velocities destroy contacts_of nearest nearest_several]],
  [shove.snapshot()] = [[
    from_bytes to_bytes destroy memory]],
  [shove.recorder(world)] = [[
    name mark save save_in_background wait append_to stream stop_streaming status destroy to_bytes]],
  [shove.Map] = [[
    contents add_to destroy]],
}
for owner, names in pairs(released) do
  for name in names:gmatch("%S+") do assert(owner[name], name) end
end

local id = world:add({ shape = shove.box(1, 2), position = { x = 1, y = 2 }, velocity = { 60, 0 } })
world:step()
local x, y, angle = world:interpolated_pose(id, 0.5)
assert(type(id) == "number" and x == 1.5 and y == 2 and angle == 0 and #world:hash() == 16)
assert(world:cast_ray(2, 9, 0, -9).body == id and world:body(id).shape.type == "box")
