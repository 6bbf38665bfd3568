---@param config table
function love.conf(config)
  config.identity = "shove-swarm"
  config.window.title = "Swarm"
  config.window.width, config.window.height = 960, 720
  config.modules.audio, config.modules.sound, config.modules.physics = false, false, false
end
