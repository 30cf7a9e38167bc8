// Paints a texture's shape in one colour.
uniform vec3 tint;

vec4 shade(vec2 uv, vec4 color)
{
    return vec4(tint, 1.0) * texture(weft_texture, uv).a * color;
}
