// Shades a convex piece from its signed distance, so edges are smooth at any zoom.
in vec2 local;
flat in vec4 shape;   // half size, radius, stroke width
flat in vec4 detail;  // first point, point count, hatch spacing, fill
flat in vec4 tint;

uniform sampler2D points;  // row by row

out vec4 fragment;

vec2 point_at(int index) {
  int width = textureSize(points, 0).x;
  return texelFetch(points, ivec2(index % width, index / width), 0).xy;
}

float box_distance() {
  vec2 outside = abs(local) - shape.xy;
  return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
}

float polygon_distance(int first, int count) {
  float nearest = 1e30;
  bool inside = count > 2;
  vec2 from = point_at(first + count - 1);
  for (int i = 0; i < count; ++i) {
    vec2 to = point_at(first + i);
    vec2 edge = to - from;
    vec2 offset = local - from;
    float along = clamp(dot(offset, edge) / max(dot(edge, edge), 1e-12), 0.0, 1.0);
    nearest = min(nearest, length(offset - edge * along));
    inside = inside && edge.x * offset.y <= edge.y * offset.x;
    from = to;
  }
  return inside ? -nearest : nearest;
}

void main() {
  int count = int(detail.y);
  float depth = shape.z - (count == 0 ? box_distance() : polygon_distance(int(detail.x), count));

  // Fills are translucent, so that overlaps show. Infinite masses are hatched, and sensors dotted.
  float fill = detail.w;
  if (detail.z > 0.0) {
    float stripe = abs(fract((gl_FragCoord.x - gl_FragCoord.y) / (detail.z * 1.414)) - 0.5);
    fill = mix(0.5, 0.16, clamp((stripe - 0.08) * detail.z + 0.5, 0.0, 1.0));
  } else if (detail.z < 0.0) {
    float from_dot = length(fract(gl_FragCoord.xy / detail.z) - 0.5) * -detail.z;
    fill = mix(0.6, 0.05, clamp(from_dot + detail.z * 0.07, 0.0, 1.0));
  }
  float opacity = mix(1.0, fill, clamp(depth - shape.w + 0.5, 0.0, 1.0));
  fragment = vec4(tint.rgb, tint.a * opacity * clamp(depth + 0.5, 0.0, 1.0));
}
