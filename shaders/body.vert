// One quad for each BodyInstance (editor/view/body_batch.hpp). All lengths are in pixels.
layout(location = 0) in vec4 centre_axis;
layout(location = 1) in vec4 half_radius_stroke;
layout(location = 2) in vec4 first_count_hatch_fill;
layout(location = 3) in vec4 color;

uniform vec2 display_size;

out vec2 local;
flat out vec4 shape;
flat out vec4 detail;
flat out vec4 tint;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  // However far the view zooms out, a body stays a pixel wide.
  shape = half_radius_stroke;
  shape.z = max(shape.z, 0.6 - min(shape.x, shape.y));
  // The extra pixel leaves room for the antialiased edge.
  local = corner * (shape.xy + shape.z + 1.0);
  vec2 axis = centre_axis.zw;
  vec2 pixel = centre_axis.xy + axis * local.x + vec2(-axis.y, axis.x) * local.y;
  gl_Position = vec4((pixel / display_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  detail = first_count_hatch_fill;
  tint = color;
}
