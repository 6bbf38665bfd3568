-- usage: luajit lua_test.lua FOLDER_OF_THIS_FILE
local shove = require("shove")

local function fails(words, ...)
  local ok, message = pcall(...)
  assert(not ok, "it was taken: " .. words)
  assert(message:find(words, 1, true), message)
end

local cases = {}

function cases.wrong_values_are_named_and_change_nothing()
  local world = shove.world()
  local id = world:add({})
  local hash = world:hash()
  fails("velocity", world.set_velocity, world, id, 0 / 0, 0)
  fails('body: unknown field "velocty"', world.add, world, { velocty = { 1, 0 } })
  fails("body.shape.points[2]: expected a number", world.add, world, { shape = shove.polygon({ { 0, 0 }, { 1 } }) })
  fails('body.mass: expected a number, found "3"', world.add, world, { mass = "3" })
  fails("one of robust, pairwise", world.set_settings, world, { solver = "fast" })
  fails("whole number", world.position, world, id + 0.5)
  fails("2 ids need 4 numbers", world.set_velocities, world, { id, id }, { 1, 2 })
  fails("the id " .. id + 1, world.set_velocities, world, { id, id + 1 }, { 1, 2, 3, 4 })
  fails("self: expected a world", world.step)
  fails("snapshot: expected a snapshot", world.restore, world, world)
  fails("no zero byte", shove.map, "a\0b")
  assert(world:hash() == hash)
  world:destroy()
  world:destroy()
  fails("destroyed", world.step, world)
end

function cases.a_change_leaves_other_fields_alone()
  local world = shove.world({ iterations = 7 })
  local id = world:add({ shape = shove.polygon({ { 0, 0 }, { 2, 0 }, { 2, 1 }, { 1, 1 }, { 1, 2 }, { 0, 2 } }),
    mass = 5, hinge = { pivot = { 1, 2 } }, mask = require("bit").bnot(1) })
  world:set_body(id, { friction = 0.5, hinge = { locked = true } })
  local body = world:body(id)
  assert(body.mass == 5 and body.friction == 0.5 and body.mask == 0xfffffffe and #body.shape.parts == 2)
  assert(body.hinge.pivot.y == 2 and body.hinge.limits == nil and body.hinge.locked)
  world:set_body(id, { hinge = false })
  assert(world:body(id).hinge == nil)
  world:set_settings({ solver = "pairwise" })
  assert(world:settings().iterations == 7 and world:settings().solver == "pairwise")
end

function cases.queries_give_all_or_nil()
  local world, ids = shove.world(), {}
  for i = 1, 300 do ids[i] = world:add({ position = { 2 * i, 0 }, user = i }) end
  assert(#world:bodies_in({ min = { 0, -1 }, max = { 999, 1 } }) == 300)
  assert(world:cast_ray(0, 0, 9, 0, { ignore = ids[1] }).user == 2)
  assert(world:cast_ray(0, 5, 9, 0) == nil)
  assert(world:free_place(shove.disk(1), { position = { 2, 0 } }, 0.1) == nil)
  local x, y = world:free_place(shove.disk(1), { position = { 2, 9 } }, 1)
  assert(x == 2 and y == 9)
  local poses = world:read_poses({ ids[3] }, 1, { 9, 9, 9, 9, 9 })
  assert(#poses == 3 and poses[1] == 6)
  local points, radius = shove.shape_outline(shove.capsule(2, 0.25), {}, 1)
  assert(#points == 2 and radius == 0.25)
  assert(#world:draw({ view = { min = { 1, -1 }, max = { 5, 1 } } }) == 2 and #world:step_traced().bodies == 300)
end

function cases.a_map_gives_its_objects()
  local level = shove.map(arg[1] .. "/level.tmx", { properties = { "hard" }, bounds = true }):contents()
  assert(#level.bodies == 1 and level.tiles[level.bodies[1].tile].type == "rock" and level.settings.bounds.max.x == 4)
  local ogre = level.objects[1]
  local has = shove.properties(ogre)
  assert(ogre.name == "ogre👹" and ogre.kind == "point" and ogre.shape == nil and ogre.pose.position.y == -1.5)
  assert(has.health == 30 and has.asleep == false and has.loot[1] == "club" and has.loot[2] == 2)
  assert(level.objects[has.guards.object].name == "chest")
end

function cases.a_map_comes_from_memory()
  local text = assert(io.open(arg[1] .. "/level.tmx")):read("*a")
  local level = shove.map("a/b.tmx", { pixels = true }, function(path) return path == "a/b.tmx" and text end)
  assert(level:contents().objects[1].pose.position.y == 12)
  fails("c.tmx: cannot read", shove.map, "c.tmx", nil, function() end)
  fails("the disk", shove.map, "c.tmx", nil, function() error("the disk") end)
end

function cases.anchors_follow_the_order_of_the_pair()
  local world = shove.world()
  local a, b = world:add({ reports = 6 }), world:add({ position = { 3, 0 } })
  world:set_pair_rule(b, a, { max_distance = 0, anchors = { { -1, 0 }, { x = 1, y = 0 } } })
  assert(world:pair_rule(a, b).anchors[1].x == 1 and world:body(a).reports == 6)
  fails("rule.anchors: expected 2 items", world.set_pair_rule, world, a, b, { anchors = { { 0, 0 } } })
end

function cases.a_list_that_is_given_is_reused()
  local world, ids, list = shove.world(), {}, {}
  for i = 1, 3 do ids[i] = world:add({ position = { i, 0 } }) end
  world:step()
  local second = world:contacts_of(ids[2], list)[2]
  assert(#list == 2 and second.a == ids[2] and second.b == ids[3])
  assert(world:contacts_of(ids[1], list) == list and #list == 1 and list[1].b == ids[2])
  assert(world:contacts_of(ids[2], list)[2] == second)
  assert(world:nearest(9, 0, 9).body == ids[3] and world:nearest_several(9, 0, 9, 2)[2].body == ids[2])
end

function cases.the_calls_of_a_frame_make_no_garbage()
  local world, ids, events, contacts, poses = shove.world(), {}, {}, {}, {}
  for i = 1, 100 do ids[i] = world:add({ position = { i, 0 } }) end
  world:step()
  local function garbage_of_frames()
    local before = collectgarbage("count")
    for _ = 1, 200 do
      for i = 1, #ids do world:set_velocity(ids[i], world:position(ids[i])) end
      world:read_poses(ids, 1, poses)
      world:events(events)
      world:contacts(contacts)
    end
    return (collectgarbage("count") - before) * 1024 / 200
  end
  collectgarbage("stop")
  garbage_of_frames()
  local bytes = garbage_of_frames()
  collectgarbage("restart")
  assert(#events == 99 and #contacts == 99 and bytes < 200, bytes)
end

function cases.snapshots_do_not_pile_up()
  local world, alive, most = shove.world(), setmetatable({}, { __mode = "k" }), 0
  for i = 1, 1000 do world:add({ position = { 2 * i, 0 } }) end
  for _ = 1, 300 do
    alive[world:save()] = true
    local count = 0
    for _ in pairs(alive) do count = count + 1 end
    most = math.max(most, count)
  end
  assert(most < 40, most)
end

function cases.a_recorder_lasts_as_long_as_its_world()
  local world = shove.world()
  local weak = setmetatable({ shove.recorder(world) }, { __mode = "v" })
  collectgarbage()
  world:step()
  assert(weak[1]:status().seconds > 0 and #weak[1]:to_bytes() > 0)
end

function cases.the_collector_may_run_at_any_time()
  collectgarbage("setpause", 0)
  for _ = 1, 200 do
    local world = shove.world()
    local parts = {}
    for i = 1, 8 do parts[i] = { shape = { type = "polygon", points = { { 0, 0 }, { i, 0 }, { 0, 1 } } } } end
    local id = world:add({ shape = { type = "compound", parts = parts } })
    assert(world:body(id).shape.parts[8].shape.points[2].x == 8)
    assert(shove.map(arg[1] .. "/level.tmx"):contents().objects[2].name == "chest")
  end
  collectgarbage("setpause", 200)
end

for name, case in pairs(cases) do
  print(name)
  case()
end
