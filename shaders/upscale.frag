// Enlarges pixel art by any factor. Texels are flat, and are blended only in a pixel that lies
// across the edge between two, so they all look the same size.

vec4 shade(vec2 uv, vec4 color)
{
    vec2 size = vec2(textureSize(weft_texture, 0)), texel = uv * size, edge = floor(texel + 0.5);
    vec2 pixel = min(fwidth(texel), 1.0);
    texel = edge + clamp((texel - edge) / pixel * 1.01, -0.5, 0.5);
    return textureLod(weft_texture, texel / size, 0.0) * color;
}
