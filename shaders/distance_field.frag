// shade() for a font whose pages hold distances to the glyphs' edges, which lie at one half.

uniform float range; // texels from a distance of 0 to one of 1

vec4 shade(vec2 uv, vec4 color)
{
    // The median of three fields keeps corners sharp. A plain field has all three alike.
    vec3 fields = texture(weft_texture, uv).rgb;
    float inside = clamp(fields.b, min(fields.r, fields.g), max(fields.r, fields.g)) - 0.5;

    vec2 texels = uv * vec2(textureSize(weft_texture, 0));
    float texels_per_pixel = length(vec4(dFdx(texels), dFdy(texels))) * sqrt(0.5);
    return color * clamp(inside * max(range / texels_per_pixel, 1.0) + 0.5, 0.0, 1.0);
}
