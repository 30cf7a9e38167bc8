// The built-in shade(), for WEFT_SLOTS textures or for the layers of one texture array.

#ifdef WEFT_TEXTURE_ARRAY
uniform sampler2DArray weft_array_texture;
#elif WEFT_SLOTS > 1
uniform sampler2D weft_textures[WEFT_SLOTS - 1];
#endif

#define SLOT(n) if (weft_slot > float(n) - 0.5) return textureGrad(weft_textures[n - 1], uv, dx, dy)

vec4 texel(vec2 uv)
{
    // Derivatives are undefined inside a branch, so every variant takes them first.
    vec2 dx = dFdx(uv), dy = dFdy(uv);
#ifdef WEFT_TEXTURE_ARRAY
    return textureGrad(weft_array_texture, vec3(uv, weft_slot), dx, dy);
#else
#if WEFT_SLOTS > 4
    SLOT(7);
    SLOT(6);
    SLOT(5);
    SLOT(4);
#endif
#if WEFT_SLOTS > 2
    SLOT(3);
    SLOT(2);
#endif
#if WEFT_SLOTS > 1
    SLOT(1);
#endif
    return textureGrad(weft_texture, uv, dx, dy);
#endif
}

vec4 shade(vec2 uv, vec4 color)
{
    // Two-colour tinting: the colour replaces a texel's white, and the dark tint its black.
    vec4 sampled = texel(uv);
    return sampled * color + vec4((sampled.a - sampled.rgb) * weft_dark, 0.0);
}
