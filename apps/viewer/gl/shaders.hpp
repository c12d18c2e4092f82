#pragma once

// Each program is compiled with the macros for what it draws, so a plain mesh pays for no more.

namespace rill::viewer::gl {

inline constexpr const char* scene_vertex_shader = R"(
uniform mat4 to_eye, to_clip, turn;
uniform float least_size, size_at_depth_one;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_colour;
out vec3 place, seen, normal;
out vec4 tint;

void main() {
  place = position;
  seen = vec3(to_eye * vec4(position, 1));
  normal = mat3(turn) * vertex_normal;
  tint = vertex_colour;
  gl_Position = to_clip * vec4(position, 1);
#if POINTS
  gl_PointSize = clamp(size_at_depth_one / gl_Position.w, least_size, 16 * least_size);
#endif
}
)";

inline constexpr const char* scene_fragment_shader = R"(
uniform vec4 colour, inside;
uniform float least_opacity, wire_width;
uniform samplerBuffer positions, face_colours, texcoords;
uniform usamplerBuffer indices;
uniform sampler2D picture;
in vec3 place, seen, normal;
in vec4 tint;
out vec4 result;

#if WIREFRAME || TEXTURE
vec3 corner(int number) {
  int at = 3 * gl_PrimitiveID + number;
#if INDEXED
  at = int(texelFetch(indices, at).r);
#endif
  return vec3(texelFetch(positions, 3 * at).r, texelFetch(positions, 3 * at + 1).r,
              texelFetch(positions, 3 * at + 2).r);
}

// Found from the triangle's own corners, so that it needs no geometry shader and no copies of them.
vec3 barycentric() {
  vec3 a = corner(0), b = corner(1) - a, c = corner(2) - a;
  float scale = 1 / max(dot(abs(b) + abs(c), vec3(1)), 1e-30);
  b *= scale;
  c *= scale;
  vec3 p = (place - a) * scale, n = cross(b, c);
  vec2 weights = vec2(dot(cross(p, c), n), dot(cross(b, p), n)) / max(dot(n, n), 1e-30);
  return vec3(1 - weights.x - weights.y, weights);
}
#endif

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// A studio that turns with the camera: a warm key, a cool fill, the sky, and a sheen at the rim.
// Squares stand in for sRGB's curve.
vec3 shade(vec3 paint, vec3 n) {
  const vec3 key = vec3(-0.46, 0.66, 0.594), fill = vec3(0.8, -0.1, 0.592);
  const vec3 halfway = vec3(-0.258, 0.37, 0.893);
  float lit = max(dot(n, key) * 0.85 + 0.15, 0.0);
  vec3 light = mix(vec3(0.12, 0.115, 0.125), vec3(0.24, 0.255, 0.28), n.y * 0.5 + 0.5) +
               vec3(0.92, 0.88, 0.81) * lit * (0.4 + 0.6 * lit) +
               vec3(0.22, 0.24, 0.28) * max(dot(n, fill), 0.0);
  float gloss = pow(max(dot(n, halfway), 0.0), 14.0), rim = 1 - abs(n.z);
  return sqrt(paint * paint * light + gloss * (0.05 + 0.2 * gloss * gloss * gloss) +
              0.11 * rim * rim * rim * (0.6 + 0.4 * n.y));
}

void main() {
#if WIREFRAME || TEXTURE
  vec3 weights = barycentric();
#endif

#if TEXTURE
  int first = 3 * gl_PrimitiveID;
  vec2 uv = mat3x2(texelFetch(texcoords, first).xy, texelFetch(texcoords, first + 1).xy,
                   texelFetch(texcoords, first + 2).xy) * weights;
  result = texture(picture, vec2(uv.x, 1 - uv.y));
#elif FACE_COLOURS
  result = texelFetch(face_colours, gl_PrimitiveID);
#elif COLOURS
  result = tint;
#else
  result = colour;
#endif

#if POINTS
  vec2 across = vec2(2, -2) * gl_PointCoord + vec2(-1, 1);
  if (dot(across, across) > 1) discard;
#if NORMALS
  vec3 n = unit(dot(normal, seen) > 0 ? -normal : normal);
#else
  vec3 n = vec3(across, sqrt(1 - dot(across, across)));
#endif
#elif NORMALS
  vec3 n = unit(gl_FrontFacing ? normal : -normal);
#else
  vec3 n = unit(cross(dFdx(seen), dFdy(seen)));
#endif
#if LIT
  result.rgb = shade(result.rgb, n);
#endif
#if TRIANGLES
  if (!gl_FrontFacing) result.rgb = mix(0.8 * result.rgb, inside.rgb, inside.a);
#endif

#if WIREFRAME
  vec3 dx = dFdx(weights), dy = dFdy(weights);
  vec3 heights = inversesqrt(max(dx * dx + dy * dy, 1e-20));  // in pixels
  vec3 gaps = abs(weights) * heights;
  float cover = clamp(0.5 * wire_width + 0.5 - min(gaps.x, min(gaps.y, gaps.z)), 0.0, 1.0);
  // The lines of tiny triangles fade, or they would black the surface out.
  float room = max(heights.x, max(heights.y, heights.z)) / wire_width;
  result.rgb *= 1 - cover * mix(0.25, 0.72, smoothstep(1.0, 12.0, room));
#endif
  result = vec4(result.rgb, 1) * max(result.a, least_opacity);
}
)";

/// One triangle over the viewport.
inline constexpr const char* cover_vertex_shader = R"(
out vec2 across;

void main() {
  across = 2 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(2 * across - 1, 0, 1);
}
)";

inline constexpr const char* backdrop_fragment_shader = R"(
uniform vec4 top, bottom;
uniform float least_opacity;
uniform sampler2D picture;
in vec2 across;
out vec4 result;

void main() {
#if TEXTURE
  result = texture(picture, vec2(across.x, 1 - across.y));
  result = vec4(result.rgb, 1) * max(result.a, least_opacity);
#else
  result = vec4(mix(bottom.rgb, top.rgb, across.y), 1);
#endif
}
)";

/// A sample whose colour may be stale counts only if its depth has been written.
inline constexpr const char* layer_fragment_shader = R"(
uniform sampler2DMS colours, depths;
uniform bool has_stale_colours;
out vec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 counts = vec4(1);
  if (has_stale_colours) {
    counts = vec4(0);
    for (int at = 0; at < SAMPLES; ++at) counts[at] = float(texelFetch(depths, pixel, at).r < 1);
    if (counts == vec4(0)) discard;
  }
  vec4 sum = vec4(0);
  for (int at = 0; at < SAMPLES; ++at) sum += counts[at] * texelFetch(colours, pixel, at);
  result = sum / SAMPLES;
}
)";

}  // namespace rill::viewer::gl
