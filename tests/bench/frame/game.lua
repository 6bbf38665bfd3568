-- usage: luajit game.lua bulk|single [FRAMES]. As game.cpp; `single` makes one call for each body.
local ffi = require("ffi")
local shove = require("shove")

local single, frames = arg[1] == "single", tonumber(arg[2] or 900)
local enemies, bullets = 5000, 500
local world = shove.world()
local steered, shots, poses, shot_poses, velocities = {}, {}, { 0, 0 }, {}, {}
local events, contacts, found, nearest = {}, {}, {}, {}
local seed, tally = 12345, 0

local function random()
  seed = seed * 16807 % 2147483647
  return seed / 1073741824 - 1
end

local function near_hero(range) return poses[1] + range * random(), poses[2] + range * random() end

local floats = ffi.new("float[2]")
local function heading(length)
  local x, y = random(), random()
  local scale = length / math.sqrt(x * x + y * y)
  floats[0], floats[1] = x * scale, y * scale
  return floats[0], floats[1]
end

local enemy = { shape = shove.disk(0.4), position = {}, mass = 20, user = 1, layers = 2, softness = 0.3, reports = 0 }
local bullet = { shape = shove.disk(0.1), position = {}, velocity = {}, user = 2, sensor = true, layers = 4, mask = 2 }
local pillar = { shape = shove.disk(0.8), position = {}, mass = math.huge, user = 3, layers = 16, reports = 0 }
local pickup = { shape = shove.disk(0.3), position = {}, mass = math.huge, user = 4, sensor = true, layers = 8,
  mask = 1 }

local function spawn(old, body, x, y)
  world:remove(old)
  body.position[1], body.position[2] = x, y
  return world:add(body)
end

local function fire(i)
  bullet.velocity[1], bullet.velocity[2] = heading(30)
  shots[i] = spawn(shots[i], bullet, poses[1], poses[2])
end

local function read(ids, into)
  if not single then return world:read_poses(ids, 1, into) end
  for i = 1, #ids do into[3 * i - 2], into[3 * i - 1], into[3 * i] = world:interpolated_pose(ids[i], 1) end
end

local function steer()
  if not single then return world:set_velocities(steered, velocities) end
  for i = 1, #steered do world:set_velocity(steered[i], velocities[2 * i - 1], velocities[2 * i]) end
end

steered[1] = world:add({ mass = 80, pushed_by = 0xfffffffd })
for i = 0, enemies - 1 do
  steered[2 + i] = spawn(nil, enemy, (i % 71 - 35.5) * 1.2, (math.floor(i / 71) - 35.5) * 1.2)
end
for i = 1, bullets do fire(i) end
for i = 1, 1200 do spawn(nil, i <= 200 and pillar or pickup, near_hero(60)) end
world:add({ shape = shove.disk(3), user = 5, sensor = true, layers = 4, mask = 2, attach = { to = steered[1] } })
read(steered, poses)

local walks = { 4, 0, 0, 4, -4, 0, 0, -4 }
local area, place, filter = shove.disk(3), { position = {} }, { mask = 2 }

local function play(frame)
  local hero_x, hero_y = poses[1], poses[2]
  for i = 10 * frame, 10 * frame + 9 do
    local x, y = heading(37 + 8 * random())
    local index = 2 + i * 37 % enemies
    steered[index] = spawn(steered[index], enemy, hero_x + x, hero_y + y)
    fire(1 + i % bullets)
  end
  local walk = math.floor(frame / 90) % 4
  velocities[1], velocities[2] = walks[2 * walk + 1], walks[2 * walk + 2]
  for i = 2, #steered do
    local x, y = hero_x - poses[3 * i - 2], hero_y - poses[3 * i - 1]
    local scale = 3 / math.sqrt(x * x + y * y + 0.01)
    velocities[2 * i - 1], velocities[2 * i] = x * scale, y * scale
  end
  steer()
  world:step()
  read(steered, poses)
  read(shots, shot_poses)
  for _, event in ipairs(world:events(events)) do
    if event.type == "begin" then tally = tally + 1 end
  end
  for _, contact in ipairs(world:contacts_of(steered[1], contacts)) do
    if contact.user_b == 1 then tally = tally + 1 end
  end
  for _ = 1, 4 do
    place.position[1], place.position[2] = near_hero(8)
    tally = tally + #world:bodies_overlapping(area, place, filter, found)
  end
  for _ = 1, 16 do
    local x, y = near_hero(20)
    if world:nearest(x, y, 10, filter, nearest) then tally = tally + 1 end
  end
end

local untimed = math.floor(frames / 6)
for frame = 0, untimed - 1 do play(frame) end
collectgarbage("stop")
local start, before = os.clock(), collectgarbage("count")
for frame = untimed, frames - 1 do play(frame) end
local spent, garbage = os.clock() - start, collectgarbage("count") - before
local hash = world:hash()

-- The last figure is the nanoseconds that steering one body takes, at a speed that changes.
start = os.clock()
for round = 1, frames do
  for i = 1, #velocities, 2 do velocities[i] = round % 7 end
  steer()
end
print(("%.4f %.0f %d %s %.1f"):format(1e3 * spent / (frames - untimed), 1024 * garbage / (frames - untimed), tally,
  hash, 1e9 * (os.clock() - start) / frames / #steered))
