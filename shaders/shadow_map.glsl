// Draws each light as its row of the shadow map. A texel is one angle around the light, and holds the
// distances at which that ray enters and leaves the first occluder, as fractions of the light's reach
// in 16 bits each. scene/nodes/lighting/lighting.h describes the passes.

#ifdef WEFT_VERTEX_STAGE
flat out vec4 light; // its position, its reach, and a jitter that stands for the error of sin()

void main()
{
    Vertex vertex = fetch_vertex();
    Placement placed = place(vertex);
    float scale = max(length(placed.linear[0]), length(placed.linear[1]));
    light = vec4(placed.origin, vertex.uv.y * scale, weft_jitter.x + weft_jitter.y);
    vec2 corner = step(0.0, vertex.position);
    vec2 texel = vec2(corner.x * 2.0 * weft_target.x, float(vertex.dark & 0xFFFFu) + corner.y);
    gl_Position = vec4(texel / weft_target.xy - 1.0, 0.0, 1.0);
}
#else
flat in vec4 light;

uniform sampler2D weft_texture; // the occlusion
uniform vec3 occlusion_grid;    // its corner, and its texels to a unit

out vec4 distances;

const float ANGLES = 1024.0, MAX_STEPS = 1024.0;

float occlusion_at(vec2 texel)
{
    vec2 uv = texel / vec2(textureSize(weft_texture, 0));
    return uv == clamp(uv, 0.0, 1.0) ? textureLod(weft_texture, uv, 0.0).a : 0.0;
}

void main()
{
    float angle = 6.28318531 * ((gl_FragCoord.x + light.w) / ANGLES - 0.5);
    float reach = light.z * occlusion_grid.z, steps = min(ceil(reach), MAX_STEPS);
    vec2 from = (light.xy - occlusion_grid.xy) * occlusion_grid.z;
    vec2 ray = vec2(cos(angle), sin(angle)) * reach;

    // A ray that starts inside an occluder leaves that one first.
    float last = occlusion_at(from);
    int crossings = last > 0.5 ? -1 : 0;
    vec2 found = vec2(1.0);
    for (float i = 1.0; i <= steps && crossings < 2; i++) {
        float next = occlusion_at(from + ray * (i / steps));
        if (next > 0.5 != last > 0.5) {
            float at = (i - (next - 0.5) / (next - last)) / steps;
            found = crossings == 0 ? vec2(at, 1.0) : crossings == 1 ? vec2(found.x, at) : found;
            crossings++;
        }
        last = next;
    }
    uvec2 fixed_point = uvec2(clamp(found, 0.0, 1.0) * 65535.0 + 0.5);
    distances = vec4(fixed_point.xxyy >> uvec4(8, 0, 8, 0) & 255u) / 255.0;
}
#endif
