// What browsers_test.mjs has each bundler make a page of.
import { GameMap, Recorder, World } from "shove-physics";
import { playBusy } from "./busy.mjs";
import "./first_game.js";

globalThis.play = (scene, level) => ({
  hashes: playBusy(scene),
  object: new GameMap("/a.tmx", { "/a.tmx": level }).contents().objects[0].name,
  recorded: new Recorder(new World()).toBytes().length > 0,
});
