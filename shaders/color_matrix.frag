// A colour matrix, applied to straight colour.

uniform mat4 weights; // a column for each channel of the result
uniform vec4 offset;

vec4 recolor(vec3 straight, float alpha)
{
    vec4 result = clamp(vec4(straight, alpha) * weights + offset, 0.0, 1.0);
    return vec4(result.rgb * result.a, result.a);
}

vec4 shade(vec2 uv, vec4 color)
{
    // Colour in excess of the alpha is additive. It is recoloured at its full intensity, and stays
    // additive.
    vec4 sampled = texture(weft_texture, uv);
    vec3 covered = min(sampled.rgb, sampled.a), added = sampled.rgb - covered;
    float intensity = max(added.r, max(added.g, added.b));
    vec4 result = recolor(covered / max(sampled.a, 1e-4), sampled.a);
    result.rgb += recolor(added / max(intensity, 1e-4), 1.0).rgb * intensity;
    return result * color;
}
