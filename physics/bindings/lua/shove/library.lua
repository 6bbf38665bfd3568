-- Finds and loads the C library: beside this module, then beside the game, then where the system has it.
local ffi = require("ffi")

local stem = ffi.os == "Windows" and "shove" or "libshove"
local file = stem .. (({ Windows = ".dll", OSX = ".dylib" })[ffi.os] or ".so")
local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "./"
local files = love and love.filesystem

---@param path string
---@return string?
local function on_disk(path)
  local opened = io.open(path, "rb")
  return opened and opened:close() and path or nil
end

---The system loads nothing from an archive, so a library in one is copied to the game's save folder.
---@param path string
---@return string?
local function in_game(path)
  if not files.getInfo(path, "file") then return nil end
  local unpacked = on_disk(files.getRealDirectory(path) .. "/" .. path)
  if unpacked then return unpacked end
  local bytes = assert(files.read(path))
  local copy = love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. "-" .. file
  if files.read(copy) ~= bytes then assert(files.write(copy, bytes)) end
  return files.getSaveDirectory() .. "/" .. copy
end

local path
if files then
  path = in_game(folder:gsub("^%./", "") .. file) or in_game(file)
    or on_disk(files.getSourceBaseDirectory() .. "/" .. file)
end
path = path or on_disk(folder .. file) or package.searchpath(stem, package.cpath)

---@type boolean, any
local loaded, library = pcall(ffi.load, path or "shove")
if not loaded then
  error(("shove: %s; put %s beside this module"):format(library, file), 0)
end
return library
