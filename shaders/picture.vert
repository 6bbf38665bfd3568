// One quad for each scene::MapPicture.
layout(location = 0) in vec4 source;  // min and max, in the image's pixels
layout(location = 1) in vec4 top;     // left and right corners, in the world
layout(location = 2) in vec4 bottom;  // right and left corners
layout(location = 3) in float opacity;

uniform vec2 view_centre;
uniform vec2 view_scale;

out vec2 texel;
flat out vec4 bounds;
flat out float alpha;

void main() {
  bool right = (gl_VertexID & 1) == 1;
  bool low = gl_VertexID > 1;
  vec2 corner = low ? (right ? bottom.xy : bottom.zw) : (right ? top.zw : top.xy);
  texel = vec2(right ? source.z : source.x, low ? source.w : source.y);
  bounds = source;
  alpha = opacity;
  gl_Position = vec4((corner - view_centre) * view_scale, 0.0, 1.0);
}
