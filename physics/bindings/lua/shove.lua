-- Shove for LuaJIT and LÖVE. shove.api has the plain calls; these are the rest. See docs/lua.md.
local ffi = require("ffi")

---@class shove
local shove = require("shove.api")
local values = require("shove.values")
local C, T, check = values.library, values.codecs, values.check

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

---@class shove.World
local World = shove.World

---Changes just the fields that are given. False clears a hinge, an axis and the like.
---@param id integer
---@param changes shove.BodyDefInput
function World:set_body(id, changes)
  values.begin()
  local world, which = T.shove_world.put(self, "self"), T.shove_body_id.put(id, "id")
  local body = ffi.new("shove_body_def")
  check(C.shove_world_body(world, which, body))
  check(C.shove_world_set_body(world, which, T.shove_body_def.change(body, changes, "changes")))
end

---Changes just the settings that are given.
---@param changes shove.SettingsInput
function World:set_settings(changes)
  values.begin()
  local world, settings = T.shove_world.put(self, "self"), ffi.new("shove_settings")
  check(C.shove_world_settings(world, settings))
  check(C.shove_world_set_settings(world, T.shove_settings.change(settings, changes, "changes")))
end

---@param kind string
---@param list any[]
---@param name string
---@return any
local function array_of(kind, list, name)
  local buffer, put = values.buffer(T[kind]), T[kind].put
  values.fits(buffer, #list)
  for i = 1, #list do buffer.items[i - 1] = put(list[i], name) end
  return buffer.items
end

---If one is refused, none is set.
---@param ids integer[]
---@param velocities number[] x and y for each.
function World:set_velocities(ids, velocities)
  values.begin()
  if #velocities ~= 2 * #ids then
    error(("%d ids need %d numbers, not %d"):format(#ids, 2 * #ids, #velocities), 2)
  end
  check(C.shove_world_set_velocities(T.shove_world.put(self, "self"), array_of("shove_body_id", ids, "ids"), #ids,
    ffi.cast("const shove_vec2*", array_of("float", velocities, "velocities"))))
end

---@param ids integer[]
---@param alpha? number 0 is before the last step, and 1, the default, is now.
---@param poses? number[] A table to fill, in place of a new one.
---@return number[] poses x, y and the angle for each.
function World:read_poses(ids, alpha, poses)
  values.begin()
  local floats = values.buffer(T.float)
  values.fits(floats, 3 * #ids)
  check(C.shove_world_read_poses(T.shove_world.put(self, "self"), array_of("shove_body_id", ids, "ids"), #ids,
    T.float.put(alpha or 1, "alpha"), ffi.cast("shove_pose*", floats.items)))
  poses = poses or {}
  for i = #poses, 3 * #ids + 1, -1 do poses[i] = nil end
  for i = 1, 3 * #ids do poses[i] = floats.items[i - 1] end
  return poses
end

---@param snapshot? shove.Snapshot One to fill, in place of a new one.
---@return shove.Snapshot
function World:save(snapshot)
  snapshot = snapshot or shove.snapshot()
  values.begin()
  check(C.shove_world_save(T.shove_world.put(self, "self"), T.shove_snapshot.put(snapshot, "snapshot")))
  return snapshot
end

---@class shove.Snapshot
local Snapshot = shove.Snapshot

---As any platform and any later release reads it.
---@return string
function Snapshot:to_bytes()
  values.begin()
  ---@type any, any
  local bytes, count = ffi.new("const uint8_t*[1]"), ffi.new("uint32_t[1]")
  check(C.shove_snapshot_to_bytes(T.shove_snapshot.put(self, "self"), bytes, count))
  return ffi.string(bytes[0], count[0])
end

---@param bytes string
---@return shove.Snapshot self
function Snapshot:from_bytes(bytes)
  values.begin()
  check(C.shove_snapshot_from_bytes(T.shove_snapshot.put(self, "self"), bytes, #bytes))
  return self
end

return shove
