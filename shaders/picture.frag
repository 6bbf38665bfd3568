// Dimmed, so that the colliders and marks above stay legible.
const float brightness = 0.45;

in vec2 texel;
flat in vec4 bounds;
flat in float alpha;

uniform sampler2D image;

out vec4 fragment;

// Never from the neighbouring tile, which would show as seams. Premultiplied.
vec4 texel_at(vec2 place) {
  ivec2 at = ivec2(floor(clamp(place, bounds.xy + 0.5, bounds.zw - 0.5)));
  if (any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, textureSize(image, 0))))
    return vec4(0.0);
  vec4 color = texelFetch(image, at, 0);
  return vec4(color.rgb * color.a, color.a);
}

void main() {
  // Four samples keep pixel art crisp up close, and calm it from afar.
  vec2 x = dFdx(texel) * 0.25;
  vec2 y = dFdy(texel) * 0.25;
  vec4 sum = texel_at(texel - x - y) + texel_at(texel + x - y) + texel_at(texel - x + y) +
             texel_at(texel + x + y);
  fragment = vec4(sum.rgb / max(sum.a, 1e-6) * brightness, sum.a * 0.25 * alpha);
}
