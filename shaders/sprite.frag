// The built-in shade(), for WEFT_SLOTS textures or for a stack of them in one array.

#ifdef WEFT_STACKED
uniform sampler2DArray weft_stack;
#elif WEFT_SLOTS > 1
uniform sampler2D weft_more[WEFT_SLOTS - 1];
#endif

#define SLOT(n) if (weft_slot > float(n) - 0.5) return textureGrad(weft_more[n - 1], uv, dx, dy)

vec4 texel(vec2 uv)
{
    // Derivatives are undefined inside a branch, so every variant takes them first.
    vec2 dx = dFdx(uv), dy = dFdy(uv);
#ifdef WEFT_STACKED
    return textureGrad(weft_stack, vec3(uv, weft_slot), dx, dy);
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
    // Two-colour tinting: the colour stands in for a texel's white, and the dark tint for its black.
    vec4 taken = texel(uv);
    return taken * color + vec4((taken.a - taken.rgb) * weft_dark, 0.0);
}
