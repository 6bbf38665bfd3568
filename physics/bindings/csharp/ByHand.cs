// Shove for Mono and .NET. It needs unsafe code to be allowed, and libshove.so or shove.dll.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Shove {
  /// <summary>A call that the engine refused. Nothing was changed.</summary>
  public sealed class ShoveException : Exception {
    internal ShoveException(string message) : base(message) {}
  }

  /// <summary>Something in the library's memory. Use it from one thread at a time.</summary>
  public abstract class Handle : IDisposable {
    IntPtr pointer;
    long pressure;
    List<Handle> held;

    internal Handle() {}
    ~Handle() { Free(); }

    /// <summary>Frees it now, as the collector would later.</summary>
    public void Dispose() {
      Free();
      GC.SuppressFinalize(this);
    }

    internal IntPtr Pointer =>
        pointer != IntPtr.Zero ? pointer : throw new ObjectDisposedException(GetType().Name);
    internal void Adopt(IntPtr made) => pointer = made;
    internal abstract void Destroy(IntPtr at);

    // A recorder works unseen, so its world keeps it from the collector.
    internal void Hold(Handle other) {
      held = held ?? new List<Handle>();
      held.RemoveAll(handle => handle.pointer == IntPtr.Zero);
      held.Add(other);
    }

    // Tells the collector of the memory that it cannot see.
    internal void Weigh(long bytes) {
      if (bytes > pressure) GC.AddMemoryPressure(bytes - pressure);
      if (bytes < pressure) GC.RemoveMemoryPressure(pressure - bytes);
      pressure = bytes;
    }

    void Free() {
      Destroy(pointer);
      pointer = IntPtr.Zero;
      Weigh(0);
    }
  }

  partial struct Vec2 {
    public Vec2(float x, float y) {
      X = x;
      Y = y;
    }

    public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);
    public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);
    public static Vec2 operator *(Vec2 a, float scale) => new Vec2(a.X * scale, a.Y * scale);
    public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
  }

  partial struct Pose {
    public Pose(Vec2 position, float angle = 0) {
      Position = position;
      Angle = angle;
    }
  }

  partial struct Aabb {
    public Aabb(Vec2 min, Vec2 max) {
      Min = min;
      Max = max;
    }
  }

  partial class Shape {
    public static Shape Disk(float radius) => new Shape { Type = ShapeType.Disk, Radius = radius };
    public static Shape Box(float width, float height) =>
        new Shape { Type = ShapeType.Box, Size = new Vec2(width, height) };
    /// <summary>The length is between the centres of the caps, along x.</summary>
    public static Shape Capsule(float length, float radius) =>
        new Shape { Type = ShapeType.Capsule, Length = length, Radius = radius };
    /// <summary>The points may be concave.</summary>
    public static Shape Polygon(params Vec2[] points) =>
        new Shape { Type = ShapeType.Outline, Points = points };
  }

  partial class Engine {
    /// <summary>Of the library that is running.</summary>
    public static string Version => Native.ReadText(Native.shove_version());
  }

  unsafe partial class World {
    /// <summary>Start from what Body gives. A new pose is a teleport.</summary>
    public void SetBody(ulong id, BodyDef body) {
      int mark = Native.Mark;
      try {
        var raw = Native.Need(body, "body").ToRaw();
        Native.Check(Native.shove_world_set_body(Pointer, id, &raw), this);
      } finally {
        Native.Release(mark);
      }
    }

    /// <summary>Start from what Settings gives.</summary>
    public void SetSettings(Settings settings) {
      var raw = Native.Need(settings, "settings").ToRaw();
      Native.Check(Native.shove_world_set_settings(Pointer, &raw), this);
    }

    /// <summary>One for each id. If one is refused, none is set.</summary>
    public void SetVelocities(ReadOnlySpan<ulong> ids, ReadOnlySpan<Vec2> velocities) {
      if (velocities.Length != ids.Length) throw new ArgumentException("each id needs one velocity");
      fixed (ulong* which = &MemoryMarshal.GetReference(ids))
      fixed (Vec2* values = &MemoryMarshal.GetReference(velocities))
        Native.Check(Native.shove_world_set_velocities(Pointer, which, (uint)ids.Length, values), this);
    }

    /// <summary>An alpha of 0 is before the last step, and 1 is now.</summary>
    public void ReadPoses(ReadOnlySpan<ulong> ids, Span<Pose> into, float alpha = 1) {
      if (into.Length < ids.Length) throw new ArgumentException("each id needs room for a pose");
      fixed (ulong* which = &MemoryMarshal.GetReference(ids))
      fixed (Pose* poses = &MemoryMarshal.GetReference(into))
        Native.Check(Native.shove_world_read_poses(Pointer, which, (uint)ids.Length, alpha, poses), this);
    }

    /// <summary>Fills that snapshot, or a new one.</summary>
    public Snapshot Save(Snapshot snapshot = null) {
      snapshot = snapshot ?? new Snapshot();
      Native.Check(Native.shove_world_save(Pointer, snapshot.Pointer), this);
      snapshot.Weigh((long)snapshot.Memory());
      return snapshot;
    }
  }

  unsafe partial class Snapshot {
    /// <summary>As any platform and any later release reads it.</summary>
    public byte[] ToBytes() {
      byte* bytes;
      uint count;
      Native.Check(Native.shove_snapshot_to_bytes(Pointer, &bytes, &count));
      return Native.Copy(bytes, count, this);
    }

    public static Snapshot FromBytes(ReadOnlySpan<byte> bytes) {
      var snapshot = new Snapshot();
      fixed (byte* first = &MemoryMarshal.GetReference(bytes))
        Native.Check(Native.shove_snapshot_from_bytes(snapshot.Pointer, first, (uint)bytes.Length));
      snapshot.Weigh((long)snapshot.Memory());
      return snapshot;
    }
  }

  unsafe partial class Recorder {
    /// <summary>What is kept, as a .shove file for the editor.</summary>
    public byte[] ToBytes() {
      byte* bytes;
      uint count;
      Native.Check(Native.shove_recorder_to_bytes(Pointer, &bytes, &count));
      return Native.Copy(bytes, count, this);
    }
  }

  unsafe partial class Map {
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate byte Reader(IntPtr path, byte** bytes, uint* count, IntPtr context);

    /// <summary>Reads a Tiled map, an LDtk project or a scene. If there is a `read`, it gives the
    /// bytes of that file and of each that it names, or null.</summary>
    public Map(string path, MapOptions options = null, Func<string, byte[]> read = null) {
      ExceptionDispatchInfo failure = null;
      // An exception must not unwind through the library.
      Reader reader = (name, bytes, count, context) => {
        try {
          byte[] file = read(Native.ReadText(name));
          if (file == null) return 0;
          *bytes = (byte*)Native.Write(file);
          *count = (uint)file.Length;
          return 1;
        } catch (Exception error) {
          failure = failure ?? ExceptionDispatchInfo.Capture(error);
          return 0;
        }
      };
      int mark = Native.Mark;
      try {
        var raw = (options ?? new MapOptions()).ToRaw();
        IntPtr made = IntPtr.Zero;
        IntPtr call = read != null ? Marshal.GetFunctionPointerForDelegate(reader) : IntPtr.Zero;
        int status = Native.shove_map_create_from(Native.WriteText(path, "path"), &raw, call, IntPtr.Zero, &made);
        Adopt(made);
        failure?.Throw();
        Native.Check(status, reader);
      } finally {
        Native.Release(mark);
      }
    }
  }

  unsafe partial class Native {
    // What the calls in progress point at.
    [ThreadStatic] static List<IntPtr> allocated;

    internal static int Mark => allocated?.Count ?? 0;

    internal static IntPtr Allocate(long size) {
      if (size == 0) return IntPtr.Zero;
      allocated = allocated ?? new List<IntPtr>();
      allocated.Add(Marshal.AllocHGlobal((IntPtr)size));
      return allocated[allocated.Count - 1];
    }

    internal static void Release(int mark) {
      for (int i = Mark - 1; i >= mark; --i) {
        Marshal.FreeHGlobal(allocated[i]);
        allocated.RemoveAt(i);
      }
    }

    // The collector leaves `owner` until the call that gave the status has ended.
    internal static void Check(int status, object owner = null) {
      GC.KeepAlive(owner);
      if (status == 0) return;
      string message = ReadText(shove_last_error());
      if (status == 1) throw new ShoveException(message);
      if (status == 2) throw new OutOfMemoryException(message);
      throw new InvalidOperationException(message);
    }

    internal static T Need<T>(T value, string name) where T : class =>
        value ?? throw new ArgumentNullException(name);

    internal static byte Flag(bool value) => value ? (byte)1 : (byte)0;

    internal static IntPtr Write(byte[] bytes) {
      IntPtr at = Allocate(bytes.Length + 1L);
      Marshal.Copy(bytes, 0, at, bytes.Length);
      Marshal.WriteByte(at, bytes.Length, 0);
      return at;
    }

    internal static IntPtr WriteText(string text, string name) {
      if (Need(text, name).IndexOf('\0') >= 0) throw new ArgumentException("a text may hold no NUL", name);
      return Write(Encoding.UTF8.GetBytes(text));
    }

    internal static string ReadText(IntPtr text) => Marshal.PtrToStringUTF8(text);

    internal static byte[] Copy(byte* bytes, uint count, Handle owner) {
      byte[] copy = new ReadOnlySpan<byte>(bytes, (int)count).ToArray();
      GC.KeepAlive(owner);
      return copy;
    }

    // A span of the library's own array could outlive it.
    internal static ReadOnlySpan<T> Keep<T>(ReadOnlySpan<T> items, ref T[] kept) {
      if (kept == null || kept.Length < items.Length) kept = new T[2 * items.Length];
      items.CopyTo(kept);
      return new ReadOnlySpan<T>(kept, 0, items.Length);
    }
  }
}
