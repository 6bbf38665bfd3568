// As busy.cpp, from the scene's text. It runs under Node and in a page.
import { GameMap, Snapshot, World } from "shove-physics";

export function playBusy(scene) {
  const map = new GameMap("busy.json", { "busy.json": scene });
  let world = new World(map.contents().settings);
  const all = map.addTo(world);
  const chasers = all.filter((id) => world.user(id) === 1);
  let lines = "";
  for (let step = 0; step < 300; ++step) {
    world.setVelocity(all[0], [step < 150 ? 6 : -5, step % 100 < 50 ? 1 : -1]);
    const { x, y } = world.position(all[0]);
    const poses = world.readPoses(chasers);
    world.setVelocities(
      chasers,
      chasers.flatMap((_, i) => [(x - poses[3 * i]) / 2, (y - poses[3 * i + 1]) / 2]),
    );
    const id = all[1 + (step % 24)];
    if (step % 7 === 0 && world.contains(id)) {
      const body = world.body(id);
      world.remove(id);
      world.add(body);
    }
    if (step === 100) {
      const bytes = world.save().toBytes();
      world = new World();
      world.restore(new Snapshot().fromBytes(bytes));
    }
    world.step();
    lines += `${world.hash()} ${world.events().length} ${world.castRayAll([-11, 0.5], [22, 0]).length}\n`;
  }
  return lines;
}
