// usage: CSharpTest FOLDER_OF_THIS_FILE
using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Shove;

static class CSharpTest {
  static void Check(bool holds, [CallerLineNumber] int line = 0) {
    if (!holds) throw new Exception($"line {line} does not hold");
  }

  static void Fails<T>(string words, Action call, [CallerLineNumber] int line = 0) where T : Exception {
    try {
      call();
    } catch (T error) {
      Check(error.Message.Contains(words), line);
      return;
    }
    Check(false, line);
  }

  static void WrongValuesAreNamedAndChangeNothing() {
    var world = new World();
    ulong id = world.Add(new BodyDef()), hash = world.Hash();
    Fails<ShoveException>("velocity", () => world.SetVelocity(id, new Vec2(float.NaN, 0)));
    Fails<ShoveException>($"the id {id + 1}", () => world.SetVelocities(new[] { id, id + 1 }, new Vec2[2]));
    Fails<ArgumentException>("one velocity", () => world.SetVelocities(new[] { id }, new Vec2[2]));
    Fails<ArgumentException>("room", () => world.ReadPoses(new[] { id }, new Pose[0]));
    Fails<ArgumentNullException>("Shape", () => world.Add(new BodyDef { Shape = null }));
    Fails<ArgumentException>("2 items", () => world.SetPairRule(id, id, new PairRule { Anchors = new Vec2[1] }));
    Fails<ArgumentException>("NUL", () => new Map("a\0b"));
    Check(world.Hash() == hash);
    world.Dispose();
    world.Dispose();
    Fails<ObjectDisposedException>("World", () => world.Step());
  }

  static void ValuesComeBackAsTheyWentIn() {
    var world = new World(new Settings { Iterations = 7 });
    var corners = new[] { 0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2 };
    var shape = Shape.Polygon(Enumerable.Range(0, 6).Select(i => new Vec2(corners[2 * i], corners[2 * i + 1])).ToArray());
    ulong a = world.Add(new BodyDef { Shape = shape, Hinge = new Hinge { Pivot = new Vec2(1, 2) }, Reports = 6 });
    ulong b = world.Add(new BodyDef { Position = new Vec2(9, 0), User = ulong.MaxValue });
    BodyDef body = world.Body(a);
    Check(body.Shape.Parts.Length == 2 && body.Hinge.Value.Pivot.Y == 2 && body.Hinge.Value.Limits == null);
    body.Hinge = null;
    world.SetBody(a, body);
    Check(world.Body(a).Hinge == null && world.Body(a).Reports == 6 && world.Settings().Iterations == 7);
    world.SetPairRule(b, a, new PairRule { MaxDistance = 20, Anchors = new[] { new Vec2(1, 2), new Vec2(3, 4) } });
    Check(world.PairRule(a, b).Anchors[0].X == 3 && world.PairRules().Single().Rule.Anchors[1].Y == 2);
    Check(world.Nearest(new Vec2(12, 0), 9).Value.User == ulong.MaxValue && world.Nearest(new Vec2(99, 0), 9) == null);
    Check(world.NearestSeveral(new Vec2(12, 0), 99, 5).Select(near => near.Body).SequenceEqual(new[] { b, a }));
    Check(Engine.ShapeOutline(Shape.Capsule(2, 0.25f), new Pose(), 0, out float radius).Length == 2 && radius == 0.25f);
    Check(world.StepTraced().Bodies.Length == 2 && world.Draw().Length > 2);
  }

  static void QueriesGiveAllOrWhatFits() {
    var world = new World();
    ulong[] ids = Enumerable.Range(0, 300).Select(i => world.Add(new BodyDef { Position = new Vec2(i, 0) })).ToArray();
    var region = new Aabb(new Vec2(-1, -1), new Vec2(999, 1));
    var few = new ulong[3];
    Check(world.BodiesIn(region).SequenceEqual(ids) && world.BodiesIn(region, few) == 300 && few[2] == ids[2]);
    world.Step();
    Check(world.ContactsOf(ids[5]).Select(contact => contact.B).SequenceEqual(new[] { ids[4], ids[6] }));
  }

  static void AMapComesFromAFileOrFromMemory(string folder) {
    byte[] level = File.ReadAllBytes(folder + "/level.tmx");
    var options = new MapOptions { Properties = new[] { "hard" }, Pixels = true };
    foreach (Map map in new[] { new Map(folder + "/level.tmx", options), new Map("鬼.tmx", options, path => path == "鬼.tmx" ? level : null) }) {
      MapObject ogre = map.Contents().Objects[0];
      Check(ogre.Name == "ogre👹" && ogre.Shape == null && ogre.Pose.Position.Y == 12 && ogre.Properties[0].Number == 30);
      Check(map.AddTo(new World()).Length == 1);
    }
    Fails<ShoveException>("鬼.tmx: cannot read", () => new Map("鬼.tmx", null, path => null));
    Fails<IOException>("the disk", () => new Map("a.tmx", null, path => { throw new IOException("the disk"); }));
  }

  [MethodImpl(MethodImplOptions.NoInlining)]
  static WeakReference Record(World world) => new WeakReference(new Recorder(world));

  static void ARecorderLastsAsLongAsItsWorld() {
    var world = new World();
    WeakReference recorder = Record(world);
    GC.Collect();
    GC.WaitForPendingFinalizers();
    world.Step();
    Check(((Recorder)recorder.Target).Status().Seconds > 0 && ((Recorder)recorder.Target).ToBytes().Length > 0);
  }

  static void Main(string[] arguments) {
    WrongValuesAreNamedAndChangeNothing();
    ValuesComeBackAsTheyWentIn();
    QueriesGiveAllOrWhatFits();
    AMapComesFromAFileOrFromMemory(arguments[0]);
    ARecorderLastsAsLongAsItsWorld();
  }
}
