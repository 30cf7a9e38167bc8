// A clip's content, faded by its mask. Both textures are as large as the target.

uniform sampler2D mask;
uniform float invert; // 0 or 1

vec4 shade(vec2 uv, vec4 color)
{
    // Additive nodes leave colour but no alpha. Elsewhere no channel exceeds the alpha.
    vec4 texel = texture(mask, uv);
    float coverage = max(max(texel.r, texel.g), max(texel.b, texel.a));
    return texture(weft_texture, uv) * abs(invert - coverage) * color;
}
