-- As busy.cpp.
local shove = require("shove")

local map = shove.map(arg[1])
local world = shove.world(map:contents().settings)
local all, chasers = map:add_to(world), {}
for _, id in ipairs(all) do
  if world:user(id) == 1 then chasers[#chasers + 1] = id end
end
for step = 0, 299 do
  world:set_velocity(all[1], step < 150 and 6 or -5, step % 100 < 50 and 1 or -1)
  local x, y = world:position(all[1])
  local poses, velocities = world:read_poses(chasers), {}
  for i = 1, #chasers do
    velocities[2 * i - 1], velocities[2 * i] = (x - poses[3 * i - 2]) / 2, (y - poses[3 * i - 1]) / 2
  end
  world:set_velocities(chasers, velocities)
  local id = all[2 + step % 24]
  if step % 7 == 0 and world:contains(id) then
    local body = world:body(id)
    world:remove(id)
    world:add(body)
  end
  if step == 100 then
    local bytes = world:save():to_bytes()
    world = shove.world()
    world:restore(shove.snapshot():from_bytes(bytes))
  end
  world:step()
  print(("%s %d %d"):format(world:hash(), #world:events(), #world:cast_ray_all(-11, 0.5, 22, 0)))
end
