// As busy.cpp.
using System;
using System.Linq;
using Shove;

static class Busy {
  static void Main(string[] arguments) {
    var map = new Map(arguments[0]);
    var world = new World(map.Contents().Settings);
    ulong[] all = map.AddTo(world), chasers = all.Where(id => world.User(id) == 1).ToArray();
    var poses = new Pose[chasers.Length];
    for (int step = 0; step < 300; ++step) {
      world.SetVelocity(all[0], new Vec2(step < 150 ? 6 : -5, step % 100 < 50 ? 1 : -1));
      Vec2 hero = world.Position(all[0]);
      world.ReadPoses(chasers, poses);
      world.SetVelocities(chasers, poses.Select(pose => (hero - pose.Position) * 0.5f).ToArray());
      ulong renewed = all[1 + step % 24];
      if (step % 7 == 0 && world.Contains(renewed)) {
        BodyDef body = world.Body(renewed);
        world.Remove(renewed);
        world.Add(body);
      }
      if (step == 100) {
        byte[] bytes = world.Save().ToBytes();
        world = new World();
        world.Restore(Snapshot.FromBytes(bytes));
      }
      world.Step();
      int hits = world.CastRayAll(new Vec2(-11, 0.5f), new Vec2(22, 0)).Length;
      Console.WriteLine($"{world.Hash():x16} {world.Events().Length} {hits}");
    }
  }
}
