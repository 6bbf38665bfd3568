-- The calls that are not generated. generate/lua.py makes one file of these and the other parts.
local ffi = require("ffi")

---@class shove
local shove = require("shove.api")
local values = require("shove.values")
local C = require("shove.library")
local put, change, fill, check = values.put, values.change, values.fill, values.check

shove.VERSION = ffi.string(C.shove_version())

---@param radius number
---@return shove.ShapeInput
function shove.disk(radius) return { type = "disk", radius = radius } end

---@param width number
---@param height number
---@return shove.ShapeInput
function shove.box(width, height) return { type = "box", size = { width, height } } end

---@param length number Between the centres of the caps, along x.
---@param radius number
---@return shove.ShapeInput
function shove.capsule(length, radius) return { type = "capsule", length = length, radius = radius } end

---@param points shove.Vec2Input[] They may be concave.
---@return shove.ShapeInput
function shove.polygon(points) return { type = "outline", points = points } end

---@param property shove.Property
---@return any
local function plain(property)
  local kind = property.type
  if kind == "none" or kind == "boolean" then return property.number ~= 0 end
  if kind == "text" or kind == "file" then return property.text end
  if kind == "point" then return property.point end
  if kind == "object" then return { id = property.text, object = property.object } end
  if kind ~= "list" and kind ~= "record" then return property.number end
  local items = {}
  for i, item in ipairs(property.items) do items[kind == "list" and i or item.name] = plain(item) end
  return items
end

---Those of a map's object, tile or level, by name. One that is not set is false.
---@param owner shove.MapObject|shove.MapTile|shove.MapLevel
---@return table<string, any>
function shove.properties(owner)
  local named = {}
  for _, property in ipairs(owner.properties) do named[property.name] = plain(property) end
  return named
end

---@alias shove.FileReader fun(path: string): string?

---The game's own files, in a folder or an archive, and then the system's.
---@type shove.FileReader
local function read_game_file(path)
  if love.filesystem.getInfo(path, "file") then return (love.filesystem.read(path)) end
  local file = io.open(path, "rb")
  if not file then return nil end
  local bytes = file:read("*a")
  file:close()
  return bytes
end

---Reads a Tiled map, an LDtk project or a scene.
---@param path string
---@param options? shove.MapOptionsInput
---@param read? shove.FileReader Gives the bytes of the map and of each file that it names, or nil.
---@return shove.Map
function shove.map(path, options, read)
  values.begin()
  read = read or love and love.filesystem and read_game_file
  put.shove_text(path, "path")
  local given = options and fill.shove_map_options(ffi.new("shove_map_options"), options, "options") or nil
  ---@type any, any, any, any
  local made, held, failure, reader = ffi.new("shove_map*[1]"), nil, nil, nil
  if read then
    -- An error must not unwind through the library.
    reader = ffi.cast("shove_file_reader", function(name, bytes, count)
      local returned
      returned, held = pcall(read, ffi.string(name))
      if not returned then failure = failure or held end
      if not returned or type(held) ~= "string" then return false end
      bytes[0], count[0] = held, #held
      return true
    end)
  end
  local status = C.shove_map_create_from(path, given, reader, nil, made)
  if reader then reader:free() end
  local map = status == 0 and values.get.shove_map(made[0])
  if failure then error(failure, 0) end
  check(status)
  return map
end
-- Compiled code may not call C that calls back.
require("jit").off(shove.map)

---@class shove.World
local World = shove.World

---@type any, any
local body, settings = ffi.new("shove_body_def"), ffi.new("shove_settings")

---Changes just the fields that are given. False clears a hinge, an axis and the like.
---@param id integer
---@param changes shove.BodyDefInput
function World:set_body(id, changes)
  values.begin(self)
  local world, which = put.shove_world(self, "self"), put.shove_body_id(id, "id")
  check(C.shove_world_body(world, which, body))
  check(C.shove_world_set_body(world, which, change.shove_body_def(body, changes, "changes")))
end

---Changes just the settings that are given.
---@param changes shove.SettingsInput
function World:set_settings(changes)
  values.begin(self)
  local world = put.shove_world(self, "self")
  check(C.shove_world_settings(world, settings))
  check(C.shove_world_set_settings(world, change.shove_settings(settings, changes, "changes")))
end

local id_buffer, velocity_buffer, pose_buffer =
  values.buffer("shove_body_id"), values.buffer("shove_vec2"), values.buffer("shove_pose")

---@param ids integer[]
---@return any
local function id_array(ids)
  values.fits(id_buffer, #ids)
  local items = id_buffer.items
  for i = 1, #ids do items[i - 1] = put.shove_body_id(ids[i], "ids") end
  return items
end

---If one is refused, none is set.
---@param ids integer[]
---@param velocities number[] x and y for each.
function World:set_velocities(ids, velocities)
  if #velocities ~= 2 * #ids then
    error(("%d ids need %d numbers, not %d"):format(#ids, 2 * #ids, #velocities), 2)
  end
  values.fits(velocity_buffer, #ids)
  local items, float = velocity_buffer.items, put.float
  for i = 1, #ids do
    values.vector(items[i - 1], float(velocities[2 * i - 1], "velocities"), float(velocities[2 * i], "velocities"))
  end
  check(C.shove_world_set_velocities(put.shove_world(self, "self"), id_array(ids), #ids, items))
end

---@param ids integer[]
---@param alpha? number 0 is before the last step, and 1, the default, is now.
---@param into? number[]
---@return number[] poses x, y and the angle for each.
function World:read_poses(ids, alpha, into)
  values.fits(pose_buffer, #ids)
  local items = pose_buffer.items
  check(C.shove_world_read_poses(put.shove_world(self, "self"), id_array(ids), #ids, put.float(alpha or 1, "alpha"),
    items))
  into = values.resize(into, 3 * #ids)
  for i = 1, #ids do
    local pose = items[i - 1]
    into[3 * i - 2] = pose.position.x
    into[3 * i - 1] = pose.position.y
    into[3 * i] = pose.angle
  end
  return into
end

---@class shove.Snapshot
local Snapshot = shove.Snapshot

---The collector does not see the library's memory, so it is made to work as if it did.
---@param snapshot shove.Snapshot
---@param before integer
---@return shove.Snapshot
local function charge(snapshot, before)
  local kilobytes = math.floor((snapshot:memory() - before) / 1024)
  ---@diagnostic disable-next-line: param-type-mismatch
  if kilobytes > 0 and collectgarbage("isrunning") then collectgarbage("step", kilobytes) end
  return snapshot
end

---@param snapshot? shove.Snapshot One to fill, in place of a new one.
---@return shove.Snapshot
function World:save(snapshot)
  snapshot = snapshot or shove.snapshot()
  local pointer, before = put.shove_snapshot(snapshot, "snapshot"), snapshot:memory()
  check(C.shove_world_save(put.shove_world(self, "self"), pointer))
  return charge(snapshot, before)
end

---@type any, any
local bytes_out, count_out = ffi.new("const uint8_t*[1]"), ffi.new("uint32_t[1]")

---As any platform and any later release reads it.
---@return string
function Snapshot:to_bytes()
  values.begin(self)
  check(C.shove_snapshot_to_bytes(put.shove_snapshot(self, "self"), bytes_out, count_out))
  return ffi.string(bytes_out[0], count_out[0])
end

---@param bytes string
---@return shove.Snapshot self
function Snapshot:from_bytes(bytes)
  local before = self:memory()
  check(C.shove_snapshot_from_bytes(put.shove_snapshot(self, "self"), bytes, #bytes))
  return charge(self, before)
end

---@class shove.Recorder
local Recorder = shove.Recorder

---What is kept, as a `.shove` file for the editor.
---@return string
function Recorder:to_bytes()
  values.begin(self)
  check(C.shove_recorder_to_bytes(put.shove_recorder(self, "self"), bytes_out, count_out))
  return ffi.string(bytes_out[0], count_out[0])
end

-- A recorder works unseen, so its world keeps it from the collector.
local new_recorder = shove.recorder

---It lasts as long as the world does, or until it is destroyed.
---@param world shove.World|table
---@param options? shove.RecorderOptionsInput
---@return shove.Recorder
shove.recorder = function(world, options)
  local recorder = new_recorder(world, options)
  world[recorder] = true
  return recorder
end

return shove
