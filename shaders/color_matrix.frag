// A colour matrix, applied to straight colour.

uniform mat4 weights; // a column for each channel of the result
uniform vec4 offset;

vec4 shade(vec2 uv, vec4 color)
{
    vec4 taken = texture(weft_texture, uv);
    vec4 straight = vec4(taken.rgb / max(taken.a, 1e-4), taken.a);
    vec4 given = clamp(straight * weights + offset, 0.0, 1.0);
    return vec4(given.rgb * given.a, given.a) * color;
}
