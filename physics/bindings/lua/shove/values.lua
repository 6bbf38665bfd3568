-- Between Lua's values and C's. What a frame calls here makes no garbage.
local ffi = require("ffi")
local C = require("shove.library")

---@alias shove.Putter fun(value: any, name: any): any
---@alias shove.Writer fun(c: any, value: any, name: any): any
---@alias shove.Reader fun(c: any, t?: any): any
---@alias shove.Lister fun(items: any, count: integer, t?: any[]): any[]
---@alias shove.Vec2Input shove.Vec2|number[]

---@class shove.Buffer
---@field type string
---@field items any
---@field capacity integer

---@class shove.Field
---@field type string
---@field flag? string The field that says whether this one is set.
---@field count? string The field that holds this array's length.
---@field length? integer Of an array that always has so many items.

-- By C type. The first gives what the FFI takes, or raises an error. Of a struct, the second sets
-- the fields that are given, and the third starts from the default. The last reads a value.
---@type table<string, shove.Putter>, table<string, shove.Writer>, table<string, shove.Writer>
local put, change, fill = {}, {}, {}
---@type table<string, shove.Reader>
local get = {}
local values = { put = put, change = change, fill = fill, get = get }

-- What the present call points at, which the collector must leave until its results are read.
---@type any[]
local kept = {}
-- The names of the tables that are being written, for an error.
---@type (string|integer)[], integer
local path, depth = {}, 0

---Starts a call that takes or gives tables.
---@param handle? shove.Handle
function values.begin(handle)
  for i = #kept, 2, -1 do kept[i] = nil end
  kept[1], depth = handle or false, 0
end

---@param status integer
function values.check(status)
  if status ~= 0 then error(ffi.string(C.shove_last_error()), 3) end
end

---@param name string|integer
---@param fault string
local function complain(name, fault)
  local place = ""
  path[depth + 1] = name
  for i = 1, depth + 1 do
    place = place .. (type(path[i]) == "number" and "[%d]" or i > 1 and ".%s" or "%s"):format(path[i])
  end
  depth = 0
  error(place .. ": " .. fault, 0)
end

---@param name string|integer
---@param wanted string
---@param value any
local function refuse(name, wanted, value)
  local found = type(value) == "string" and ("%q"):format(value) or tostring(value)
  complain(name, ("expected %s, found %s"):format(wanted, found))
end

---@type shove.Putter
local function number(value, name)
  if type(value) ~= "number" then refuse(name, "a number", value) end
  return value
end

---@type shove.Putter
local function table_of(value, name)
  if type(value) ~= "table" then refuse(name, "a table", value) end
  return value
end

---@param value any
---@param name string|integer
---@param low number
---@param high number
---@return number
local function whole(value, name, low, high)
  if number(value, name) % 1 ~= 0 or value < low or value > high then
    refuse(name, ("a whole number from %.0f to %.0f"):format(low, high), value)
  end
  return value
end

put.float, put.double = number, number
put.int32_t = function(value, name) return whole(value, name, -2 ^ 31, 2 ^ 31 - 1) end
put.uint16_t = function(value, name) return whole(value, name, 0, 2 ^ 16 - 1) end
-- The bit library gives masks with the top bit set as negative numbers.
put.uint32_t = function(value, name) return whole(value, name, -2 ^ 31, 2 ^ 32 - 1) % 2 ^ 32 end
put.uint64_t = function(value, name) return whole(value, name, 0, 2 ^ 53) end
put.shove_body_id = function(value, name) return whole(value or 0, name, 0, 2 ^ 53) end
put.shove_index = function(value, name) return whole(value, name, 1, 2 ^ 31) - 1 end
put.bool = function(value, name)
  if type(value) ~= "boolean" then refuse(name, "a boolean", value) end
  return value
end
put.shove_text = function(value, name)
  if type(value) ~= "string" or value:find("\0", 1, true) then refuse(name, "a string with no zero byte", value) end
  return value
end

get.uint64_t, get.shove_body_id, get.shove_text = tonumber, tonumber, ffi.string
get.shove_index = function(c) return c >= 0 and c + 1 or nil end
get.shove_hash = function(c) return ("%08x%08x"):format(tonumber(c / 2 ^ 32), tonumber(c % 2 ^ 32)) end

---@param c any
---@param x number
---@param y number
---@return any
function values.vector(c, x, y)
  c.x, c.y = x, y
  return c
end

change.shove_vec2 = function(c, value, name)
  return values.vector(c, number(table_of(value, name).x or value[1], name), number(value.y or value[2], name))
end

---@param kind string
---@param words string[]
function values.enum(kind, words)
  ---@type table<any, integer>
  local numbers = {}
  for i, word in ipairs(words) do numbers[word] = i - 1 end
  put[kind] = function(value, name)
    return numbers[value] or refuse(name, "one of " .. table.concat(words, ", "), value)
  end
  get[kind] = function(c) return words[c + 1] end
end

-- The tables that a list held beyond its present length, for when it grows again.
---@type table<any[], any[]>
local spares = setmetatable({}, { __mode = "k" })

---Gives a list that is about to be filled with `count` items.
---@param list any[]|nil
---@param count integer
---@return any[]
function values.resize(list, count)
  if list == nil then return {} end
  local length, spare = #table_of(list, "into"), spares[list]
  if length > count and not spare and type(list[1]) == "table" then
    spare = {}
    spares[list] = spare
  end
  for i = length, count + 1, -1 do
    if spare then spare[i] = list[i] end
    list[i] = nil
  end
  if spare then
    for i = length + 1, count do list[i] = spare[i] end
  end
  return list
end

---@param kind string
---@return shove.Buffer
function values.buffer(kind) return { type = kind .. "[?]", items = ffi.new(kind .. "[16]"), capacity = 16 } end

---If it is false, the buffer has grown.
---@param buffer shove.Buffer
---@param count integer
---@return boolean
function values.fits(buffer, count)
  if count <= buffer.capacity then return true end
  buffer.items, buffer.capacity = ffi.new(buffer.type, 2 * count), 2 * count
  return false
end

---@param c any
---@param key string|integer
---@param kind string
---@param value any
---@param name string|integer
local function set(c, key, kind, value, name)
  if change[kind] then change[kind](c[key], value, name) else c[key] = put[kind](value, name) end
end

---@param c any
---@param name string
---@param field shove.Field
---@param list any[]
local function set_list(c, name, field, list)
  local length = #table_of(list, name)
  if field.count then
    kept[#kept + 1] = ffi.new(field.type .. "[?]", length)
    c[name], c[field.count] = kept[#kept], length
  elseif length ~= field.length then
    refuse(name, field.length .. " items", length)
  end
  local items = field.count and kept[#kept] or c[name]
  depth = depth + 1
  path[depth] = name
  for i = 1, length do set(items, i - 1, field.type, list[i], i) end
  depth = depth - 1
end

---@param kind string
---@param default any
---@param fields table<any, shove.Field>
function values.struct(kind, default, fields)
  local start, size = default or ffi.new(kind), assert(ffi.sizeof(kind))
  change[kind] = function(c, value, name)
    table_of(value, name)
    depth = depth + 1
    path[depth] = name
    for key, item in pairs(value) do
      local field = fields[key]
      if not field then
        depth = depth - 1
        complain(name, ("unknown field %q"):format(tostring(key)))
      end
      if field.flag then c[field.flag] = item ~= false end
      if field.count or field.length then
        set_list(c, key, field, item)
      elseif item or not field.flag then
        set(c, key, field.type, item, key)
      end
    end
    depth = depth - 1
    return c
  end
  fill[kind] = function(c, value, name)
    ffi.copy(c, start, size)
    return change[kind](c, value, name)
  end
end

---@class shove.Handle
---@field package pointer any
---@field destroy fun(self: shove.Handle) Frees it now, as the collector would later.

---@param kind string
---@return any class
function values.handle(kind)
  local class, destroy, noun = {}, C[kind .. "_destroy"], kind:gsub("^shove_", "a ")
  class.__index = class

  ---@param self shove.Handle
  function class.destroy(self)
    if self.pointer then destroy(ffi.gc(self.pointer, nil)) end
    self.pointer = nil
  end

  put[kind] = function(value, name)
    if getmetatable(value) ~= class then refuse(name, noun, value) end
    return value.pointer or complain(name, "it has been destroyed")
  end
  get[kind] = function(c) return setmetatable({ pointer = ffi.gc(c, destroy) }, class) end
  return class
end

return values
