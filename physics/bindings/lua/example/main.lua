-- Shove crates onto the mat while a swarm closes in. W A S D walk, R saves the last ten seconds for
-- the editor, L streams to `shove-editor --listen`, and Escape quits.
local shove = require("shove")

local pixels = 24 -- To the unit.
local world = shove.world({ bounds = { min = { -20, -15 }, max = { 20, 15 } } })
local clock = shove.clock(60, 5)
local recorder = shove.recorder(world)

local hero = world:add({ shape = shove.disk(0.6), mass = 400, corner_slip = 0.3 })
local mat = world:add({ shape = shove.box(8, 8), position = { 16, 0 }, sensor = true })
recorder:name(hero, "hero")

---@type table<integer, boolean>
local crates = {}
for i = -1, 1 do
  crates[world:add({ shape = shove.box(1.5, 1.5), position = { 3, 3 * i }, mass = 60, turns = true })] = true
  world:add({ shape = shove.box(1, 4), position = { -7, 8 * i }, mass = math.huge })
end

---@type integer[], number[], number[]
local swarm, poses, velocities = {}, {}, {}
for i = 0, 599 do
  local position = { -19 + i % 15 * 0.7, -14 + math.floor(i / 15) * 0.7 }
  swarm[i + 1] = world:add({ shape = shove.disk(0.2 + i % 3 * 0.05), position = position, softness = 0.3,
    reports = 0 })
end

---@type shove.Event[], shove.Figure[]
local events, figures = {}, {}
local home, note = 0, "W A S D walk, R saves a recording, L streams"

---@param less string
---@param more string
---@return integer
local function axis(less, more)
  return (love.keyboard.isScancodeDown(more) and 1 or 0) - (love.keyboard.isScancodeDown(less) and 1 or 0)
end

local function step()
  world:set_velocity(hero, 7 * axis("a", "d"), 7 * axis("s", "w"))
  local x, y = world:position(hero)
  world:read_poses(swarm, 1, poses)
  for i = 1, #swarm do
    local dx, dy = x - poses[3 * i - 2], y - poses[3 * i - 1]
    local scale = 2.5 / math.max(math.sqrt(dx * dx + dy * dy), 0.1)
    velocities[2 * i - 1], velocities[2 * i] = dx * scale, dy * scale
  end
  world:set_velocities(swarm, velocities)
  world:step()
  for _, event in ipairs(world:events(events)) do
    if event.a == mat and crates[event.b] or event.b == mat and crates[event.a] then
      home = home + (event.type == "begin" and 1 or -1)
    end
  end
end

---@param seconds number
function love.update(seconds)
  for _ = 1, clock:advance(seconds) do step() end
  local title = ("Swarm - %d of 3 crates home"):format(home)
  if love.window.getTitle() ~= title then love.window.setTitle(title) end
end

---@param key string
function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if key == "l" then recorder:stream({ control = true }) end
  if key == "r" then
    recorder:save("swarm.shove")
    note = "Saved swarm.shove"
  end
end

---@param figure shove.Figure
---@return number[]
local function colour_of(figure)
  if figure.body == hero then return { 0.35, 0.7, 0.9 } end
  if crates[figure.body] then return { 0.9, 0.6, 0 } end
  if figure.kind == "sensor" then return { 0, 0.6, 0.45, 0.4 } end
  return figure.kind == "wall" and { 0.4, 0.43, 0.5 } or { 0.8, 0.47, 0.65 }
end

function love.draw()
  love.graphics.clear(0.08, 0.09, 0.11)
  love.graphics.push()
  love.graphics.translate(love.graphics.getWidth() / 2, love.graphics.getHeight() / 2)
  love.graphics.scale(pixels, -pixels)
  for _, figure in ipairs(world:draw(nil, figures)) do
    love.graphics.setColor(colour_of(figure))
    local corners = {}
    for i, point in ipairs(figure.points) do corners[2 * i - 1], corners[2 * i] = point.x, point.y end
    if #corners == 2 then love.graphics.circle("fill", corners[1], corners[2], figure.radius, 16) end
    if #corners > 4 then love.graphics.polygon("fill", corners) end
  end
  love.graphics.pop()
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(note, 10, 10)
end
