// Shove for the web and Node. A bundler leaves out the maps and the recorder unless they are used.
export * from "./engine.js";
export * from "./maps.js";
export * from "./recorder.js";
