// A colour matrix, applied to straight colour.

uniform mat4 weights; // a column for each channel of the result
uniform vec4 offset;

vec4 shade(vec2 uv, vec4 color)
{
    vec4 sampled = texture(weft_texture, uv);
    vec4 straight = vec4(sampled.rgb / max(sampled.a, 1e-4), sampled.a);
    vec4 result = clamp(straight * weights + offset, 0.0, 1.0);
    return vec4(result.rgb * result.a, result.a) * color;
}
