// usage: Game [FRAMES]. As game.cpp.
using System;
using System.Diagnostics;
using Shove;

static class Game {
  const int Enemies = 5000, Bullets = 500, Steered = 1 + Enemies;
  static readonly World world = new World();
  static readonly ulong[] ids = new ulong[Steered + Bullets], found = new ulong[512];
  static readonly Pose[] poses = new Pose[Steered + Bullets];
  static readonly Vec2[] velocities = new Vec2[Steered];
  static readonly Vec2[] walks = { new Vec2(4, 0), new Vec2(0, 4), new Vec2(-4, 0), new Vec2(0, -4) };
  static readonly Contact[] contacts = new Contact[512];
  static readonly Shape area = Shape.Disk(3);
  static readonly QueryFilter filter = new QueryFilter { Mask = 2 };
  static readonly BodyDef enemy =
      new BodyDef { Shape = Shape.Disk(0.4f), Mass = 20, User = 1, Layers = 2, Softness = 0.3f, Reports = 0 };
  static readonly BodyDef bullet =
      new BodyDef { Shape = Shape.Disk(0.1f), User = 2, Sensor = true, Layers = 4, Mask = 2 };
  static long seed = 12345, tally;

  static double Random() {
    seed = seed * 16807 % 2147483647;
    return seed / 1073741824.0 - 1;
  }

  static Vec2 Vector(double x, double y) => new Vec2((float)x, (float)y);

  static Vec2 NearHero(double range) =>
      Vector(poses[0].Position.X + range * Random(), poses[0].Position.Y + range * Random());

  static Vec2 Heading(double length) {
    double x = Random(), y = Random(), scale = length / Math.Sqrt(x * x + y * y);
    return Vector(x * scale, y * scale);
  }

  static ulong Spawn(ulong old, BodyDef body, Vec2 position) {
    world.Remove(old);
    body.Position = position;
    return world.Add(body);
  }

  static void Fire(int i) {
    bullet.Velocity = Heading(30);
    ids[Steered + i] = Spawn(ids[Steered + i], bullet, poses[0].Position);
  }

  static void Start() {
    ids[0] = world.Add(new BodyDef { Mass = 80, PushedBy = ~2u });
    for (int i = 0; i < Enemies; ++i) ids[1 + i] = Spawn(0, enemy, Vector((i % 71 - 35.5) * 1.2, (i / 71 - 35.5) * 1.2));
    for (int i = 0; i < Bullets; ++i) Fire(i);
    const float wall = float.PositiveInfinity;
    var pillar = new BodyDef { Shape = Shape.Disk(0.8f), Mass = wall, User = 3, Layers = 16, Reports = 0 };
    var pickup = new BodyDef { Shape = Shape.Disk(0.3f), Mass = wall, User = 4, Sensor = true, Layers = 8, Mask = 1 };
    for (int i = 0; i < 1200; ++i) Spawn(0, i < 200 ? pillar : pickup, NearHero(60));
    world.Add(new BodyDef {
      Shape = area, User = 5, Sensor = true, Layers = 4, Mask = 2, Attach = new Attachment { To = ids[0] }
    });
    world.ReadPoses(ids, poses);
  }

  static void Play(int frame) {
    double heroX = poses[0].Position.X, heroY = poses[0].Position.Y;
    for (int i = 10 * frame; i < 10 * frame + 10; ++i) {
      Vec2 way = Heading(37 + 8 * Random());
      int index = 1 + i * 37 % Enemies;
      ids[index] = Spawn(ids[index], enemy, Vector(heroX + way.X, heroY + way.Y));
      Fire(i % Bullets);
    }
    velocities[0] = walks[frame / 90 % 4];
    for (int i = 1; i < Steered; ++i) {
      double x = heroX - poses[i].Position.X, y = heroY - poses[i].Position.Y;
      double scale = 3 / Math.Sqrt(x * x + y * y + 0.01);
      velocities[i] = Vector(x * scale, y * scale);
    }
    world.SetVelocities(new ReadOnlySpan<ulong>(ids, 0, Steered), velocities);
    world.Step();
    world.ReadPoses(ids, poses);
    foreach (Event happened in world.Events()) tally += happened.Type == EventType.Begin ? 1 : 0;
    for (int i = world.ContactsOf(ids[0], contacts) - 1; i >= 0; --i) tally += contacts[i].UserB == 1 ? 1 : 0;
    for (int i = 0; i < 4; ++i) tally += world.BodiesOverlapping(area, new Pose(NearHero(8)), found, filter);
    for (int i = 0; i < 16; ++i) tally += world.Nearest(NearHero(20), 10, filter).HasValue ? 1 : 0;
  }

  static void Main(string[] arguments) {
    int frames = arguments.Length > 0 ? int.Parse(arguments[0]) : 900, untimed = frames / 6, timed = frames - untimed;
    Start();
    for (int frame = 0; frame < untimed; ++frame) Play(frame);
    var watch = Stopwatch.StartNew();
    long before = GC.GetAllocatedBytesForCurrentThread();
    for (int frame = untimed; frame < frames; ++frame) Play(frame);
    long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
    double spent = watch.Elapsed.TotalMilliseconds;
    Console.WriteLine(FormattableString.Invariant($"{spent / timed:F4} {garbage / timed} {tally} {world.Hash():x16}"));
  }
}
