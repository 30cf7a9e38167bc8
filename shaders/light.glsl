// Draws a G-buffer with the ambient light, and adds each light's share to that.
// scene/nodes/lighting/lighting.h describes the passes, and weft_light_write() the quad.

const uint AMBIENT = 1u << 16, DIRECTIONAL = 1u << 17, CASTS = 1u << 18, TEXTURED = 1u << 19;

#ifdef WEFT_VERTEX_STAGE
#define VARYING out
#else
#define VARYING in
#endif

VARYING vec2 pixel, point;     // in the target, and in the lighting node's space
VARYING vec2 local;            // in the light's own, in radii
flat VARYING uint word;        // its flags, above its row of the shadow map
flat VARYING vec3 color;
flat VARYING vec4 source;      // in the node's space: its position, or its direction; its reach; its size
flat VARYING vec3 above;       // the same in pixels, with its height
flat VARYING vec2 cone;

#ifdef WEFT_VERTEX_STAGE
void main()
{
    Vertex vertex = fetch_vertex();
    Placement placed = place(vertex);
    mat2 view = transpose(mat2(weft_view[2].xy, weft_view[3].xy));
    vec2 view_origin = vec2(weft_view[2].z, weft_view[3].z), size = 2.0 * abs(weft_target.xy);
    float radius = vertex.uv.y, scale = max(length(placed.linear[0]), length(placed.linear[1]));

    word = vertex.dark;
    color = placed.tint.rgb * placed.tint.a * vertex.uv.x;
    cone = vertex.frame.zw;
    local = vertex.position / radius;
    point = placed.linear * vertex.position + placed.origin;
    pixel = view * point + view_origin;
    source = vec4(placed.origin, vec2(radius, vertex.frame.y) * scale);
    above = vec3(view * placed.origin + view_origin,
                 vertex.frame.x * scale * sqrt(abs(determinant(view))));
    if ((word & (AMBIENT | DIRECTIONAL)) != 0u) {
        pixel = step(0.0, vertex.position) * size;
        point = inverse(view) * (pixel - view_origin);
        source.xy = -normalize(placed.linear[0]);
        above = vec3(normalize(view * source.xy) * radius, vertex.frame.x);
    }
    vec2 moved = (word & (AMBIENT | DIRECTIONAL)) != 0u ? pixel : pixel + jitter_at(pixel);
    gl_Position = vec4((moved - size / 2.0) / weft_target.xy, 0.0, 1.0);
}
#else
uniform sampler2D weft_texture, colors, normals, emitted, occlusion, shadow_map;
uniform vec3 ambient;
uniform float weft_bias; // see triangles.frag
uniform vec3 occlusion_grid; // its corner, and its texels to a unit: 0 if there are no shadows

// All three are written in case this is drawn into another G-buffer.
layout(location = 0) out vec4 lit;
layout(location = 1) out vec4 outer_normal;
layout(location = 2) out vec4 outer_emitted;

const float ANGLES = 1024.0;
const float PENETRATION = 0.25; // of its reach: how far a light gets into an occluder
const int SEARCH_TAPS = 4, FILTER_TAPS = 6; // on each side

// Where the ray in this column enters and leaves the first occluder.
vec2 occluder_at(float column)
{
    vec4 bytes = texelFetch(shadow_map, ivec2(int(floor(column)) & 1023, word & 0xFFFFu), 0);
    return (bytes.xz * 256.0 + bytes.yw) * (255.0 / 65535.0);
}

float visibility_along(float column, float distance)
{
    vec2 span = occluder_at(column);
    return distance > span.y ? 0.0 : 1.0 - smoothstep(0.0, PENETRATION, distance - span.x);
}

float visibility_at(float column, float distance)
{
    return mix(visibility_along(column - 0.5, distance), visibility_along(column + 0.5, distance),
               fract(column - 0.5));
}

// Percentage-closer soft shadows, in one dimension.
float point_visibility()
{
    vec2 offset = (point - source.xy) / source.z;
    float distance = clamp(length(offset), 1e-4, 0.9999), size = source.w / source.z;
    float column = (atan(offset.y, offset.x + 1e-9) / 6.28318531 + 0.5) * ANGLES;
    float widest = min(3.0 * size / distance, 0.6), sum = 0.0, count = 0.0;
    for (int i = -SEARCH_TAPS; size > 0.0 && i <= SEARCH_TAPS; i++) {
        vec2 span = occluder_at(column + widest * float(i) / float(SEARCH_TAPS) * ANGLES / 6.28318531);
        sum += span.y < distance ? (span.x + span.y) / 2.0 : 0.0;
        count += span.y < distance ? 1.0 : 0.0;
    }
    float blocker = max(sum / max(count, 1.0), 1e-4);
    float penumbra = min(size * (distance - blocker) / (blocker * distance), widest);
    int taps = count > 0.0 ? FILTER_TAPS : 0;
    sum = 0.0;
    for (int i = -taps; i <= taps; i++)
        sum += visibility_at(column + penumbra * float(i) / float(FILTER_TAPS) * ANGLES / 6.28318531,
                             distance);
    return sum / float(2 * taps + 1);
}

float occlusion_at(vec2 texel)
{
    vec2 uv = texel / vec2(textureSize(occlusion, 0));
    return uv == clamp(uv, 0.0, 1.0) ? textureLod(occlusion, uv, 0.0).a : 0.0;
}

// Marches towards the light along both edges of the source. The top of an occluder is lit, and a soft
// shadow fades towards its end.
float directional_visibility()
{
    vec2 from = (point - occlusion_grid.xy) * occlusion_grid.z;
    vec2 ray = source.xy * source.z * occlusion_grid.z;
    vec2 across = vec2(-source.y, source.x) * source.w * occlusion_grid.z;
    float steps = min(ceil(source.z * occlusion_grid.z / 2.0), 128.0);
    vec2 shadow = vec2(0.0), has_left = vec2(occlusion_at(from) < 0.5);
    for (float i = 1.0; i <= steps; i++) {
        float along = i / steps;
        vec2 taps = vec2(occlusion_at(from + (ray + across) * along),
                         occlusion_at(from + (ray - across) * along));
        shadow = max(shadow, taps * has_left * (source.w > 0.0 ? 1.0 - along * along : 1.0));
        has_left = max(has_left, vec2(equal(taps, vec2(0.0))));
    }
    return 1.0 - (shadow.x + shadow.y) / 2.0;
}

// Lambert's law, relative to a flat surface, so that art with and without normal maps matches.
float facing(vec4 packed_normal)
{
    vec2 slope = (packed_normal.xy / max(packed_normal.z, 1e-4) * 255.0 - 128.0) / 127.0;
    vec3 normal = vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));
    vec3 to_light = (word & DIRECTIONAL) != 0u ? above : above - vec3(pixel, 0.0);
    return mix(1.0, clamp(dot(normal, to_light) / to_light.z, 0.0, 2.0),
               packed_normal.z / max(packed_normal.a, 1e-4));
}

vec3 falloff()
{
    float squared = dot(local, local), fade = max(1.0 - squared, 0.0);
    vec3 image = textureLod(weft_texture, local * 0.5 + 0.5, 0.0).rgb;
    return ((word & TEXTURED) != 0u ? image : vec3(fade * fade)) *
           smoothstep(cone.x, cone.y, local.x * inversesqrt(max(squared, 1e-12)));
}

void main()
{
    vec4 surface = texelFetch(colors, ivec2(pixel), 0);
    if ((word & AMBIENT) != 0u) {
        lit = vec4(surface.rgb * ambient + texelFetch(emitted, ivec2(pixel), 0).rgb, surface.a);
    } else {
        bool is_directional = (word & DIRECTIONAL) != 0u;
        lit = vec4(surface.rgb * color * (is_directional ? vec3(1.0) : falloff()), 0.0);
        lit.rgb *= facing(texelFetch(normals, ivec2(pixel), 0));
        if ((word & CASTS) != 0u && occlusion_grid.z > 0.0 && lit.rgb != vec3(0.0))
            lit.rgb *= is_directional ? directional_visibility() : point_visibility();
        lit.rgb += weft_bias * sign(lit.rgb);
    }
    outer_normal = outer_emitted = vec4(0.0, 0.0, 0.0, lit.a);
}
#endif
