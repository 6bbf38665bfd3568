-- Between Lua's values and C's. shove.api declares the C types before it loads this.
local ffi = require("ffi")

---@class shove.Codec
---@field type string
---@field put fun(value: any, name: string): any Gives what the FFI takes, or raises an error.
---@field get fun(c: any): any
---@field change? fun(c: any, value: any, name: string): any Of a struct: sets just those fields.
---@field buffer? shove.Buffer

---@class shove.Buffer
---@field type string
---@field items any
---@field capacity integer

---@class shove.Field
---@field name string
---@field type string
---@field flag? string The field that says whether this one is set.
---@field count? string The field that holds this array's length.

---@alias shove.Vec2Input shove.Vec2|number[]

local values = {}

---@type any
local C = ffi.load(package.searchpath(ffi.os == "Windows" and "shove" or "libshove", package.cpath) or "shove")
values.library = C

---@type table<string, shove.Codec>
local codecs = {}
values.codecs = codecs

-- What the present call points at, which the collector must leave until its results are read.
---@type any[]
local kept = {}

---@generic T
---@param value T
---@return T
local function keep(value)
  kept[#kept + 1] = value
  return value
end
values.keep = keep

function values.begin()
  for i = #kept, 1, -1 do kept[i] = nil end
end

---@param status integer
function values.check(status)
  if status ~= 0 then error(ffi.string(C.shove_last_error()), 3) end
end

---@param name string
---@param wanted string
---@param value any
local function refuse(name, wanted, value)
  local found = type(value) == "string" and ("%q"):format(value) or tostring(value)
  error(("%s: expected %s, found %s"):format(name, wanted, found), 0)
end

---@param kind type
---@return fun(value: any, name: string): any
local function only(kind)
  return function(value, name)
    if type(value) ~= kind then refuse(name, "a " .. kind, value) end
    return value
  end
end
local number, table_of = only("number"), only("table")

---@param low number
---@param high number
---@return fun(value: any, name: string): number
local function whole(low, high)
  return function(value, name)
    if number(value, name) % 1 ~= 0 or value < low or value > high then
      refuse(name, ("a whole number from %.0f to %.0f"):format(low, high), value)
    end
    return value
  end
end
local word, long, place = whole(-2 ^ 31, 2 ^ 32 - 1), whole(0, 2 ^ 53), whole(1, 2 ^ 31)

---@param kind string
---@param put fun(value: any, name: string): any
---@param get? fun(c: any): any
---@return shove.Codec
local function define(kind, put, get)
  codecs[kind] = { type = kind, put = put, get = get or tonumber }
  return codecs[kind]
end

define("bool", only("boolean"), function(c) return c end)
define("float", number)
define("double", number)
define("int32_t", whole(-2 ^ 31, 2 ^ 31 - 1))
define("uint16_t", whole(0, 2 ^ 16 - 1))
-- The bit library gives masks with the top bit set as negative numbers.
define("uint32_t", function(value, name) return word(value, name) % 2 ^ 32 end)
define("uint64_t", long)
define("shove_body_id", function(value, name) return long(value or 0, name) end)
define("shove_hash", long, function(c) return require("bit").tohex(c) end)
define("shove_index", function(value, name) return place(value, name) - 1 end,
  function(c) return c >= 0 and c + 1 or nil end)
define("shove_text", function(value, name)
  if type(value) ~= "string" or value:find("\0", 1, true) then refuse(name, "a string with no zero byte", value) end
  return value
end, ffi.string)

---@param x any
---@param y any
---@param name string
---@return any
function values.vector(x, y, name) return ffi.new("shove_vec2", number(x, name), number(y, name)) end

define("shove_vec2", function(value, name)
  return values.vector(table_of(value, name).x or value[1], value.y or value[2], name)
end, function(c) return { x = c.x, y = c.y } end)

---@param kind string
---@param words string[]
function values.enum(kind, words)
  define(kind, function(value, name)
    for i, known in ipairs(words) do
      if known == value then return i - 1 end
    end
    return refuse(name, "one of " .. table.concat(words, ", "), value)
  end, function(c) return words[c + 1] end)
end

---@param codec shove.Codec
---@param items any
---@param count integer
---@return any[]
function values.list(codec, items, count)
  local list = {}
  for i = 1, count do list[i] = codec.get(items[i - 1]) end
  return list
end

---One for each type, which grows as answers do.
---@param codec shove.Codec
---@return shove.Buffer
function values.buffer(codec)
  codec.buffer = codec.buffer or { type = codec.type .. "[?]", items = ffi.new(codec.type .. "[64]"), capacity = 64 }
  return codec.buffer
end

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
---@param field shove.Field
---@param value any
---@param name string
local function set_field(c, field, value, name)
  local codec = codecs[field.type]
  if field.flag then
    c[field.flag] = value ~= false
    if not value then return end
  end
  if field.count then
    ---@type any
    local items = keep(ffi.new(field.type .. "[?]", #table_of(value, name)))
    for i = 1, #value do items[i - 1] = codec.put(value[i], ("%s[%d]"):format(name, i)) end
    c[field.name], c[field.count] = items, #value
  elseif codec.change then
    codec.change(c[field.name], value, name)
  else
    c[field.name] = codec.put(value, name)
  end
end

---@param kind string
---@param default? fun(): any
---@param fields shove.Field[]
function values.struct(kind, default, fields)
  ---@type table<any, shove.Field>
  local named = {}
  for _, field in ipairs(fields) do named[field.name] = field end

  ---@type fun(c: any, value: any, name: string): any
  local function change(c, value, name)
    for key, item in pairs(table_of(value, name)) do
      if not named[key] then error(("%s: unknown field %q"):format(name, tostring(key)), 0) end
      set_field(c, named[key], item, name .. "." .. key)
    end
    return c
  end

  define(kind, function(value, name) return change(default and default() or ffi.new(kind), value, name) end, function(c)
    local value = {}
    for _, field in ipairs(fields) do
      if field.count then
        value[field.name] = values.list(codecs[field.type], c[field.name], c[field.count])
      elseif not field.flag or c[field.flag] then
        value[field.name] = codecs[field.type].get(c[field.name])
      end
    end
    return value
  end).change = change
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

  define(kind, function(value, name)
    if getmetatable(value) ~= class then refuse(name, noun, value) end
    return keep(value.pointer or error(name .. ": it has been destroyed", 0))
  end, function(c) return setmetatable({ pointer = ffi.gc(c, destroy) }, class) end)
  return class
end

return values
