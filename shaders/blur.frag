// One direction of a Gaussian blur. Each tap falls between two texels, and so samples both.

uniform vec2 stride; // from one texel to the next
uniform float radius; // in strides: three standard deviations
uniform float threshold; // for a bloom: the brightness below which nothing is kept

vec4 tap(vec2 uv)
{
    vec4 sampled = textureLod(weft_texture, uv, 0.0);
    float brightness = max(sampled.r, max(sampled.g, sampled.b));
    return threshold > 0.0 ? sampled * smoothstep(threshold, threshold + 0.2, brightness) : sampled;
}

vec4 shade(vec2 uv, vec4 color)
{
    float falloff = -4.5 / max(radius * radius, 1e-4), total = 1.0;
    vec4 sum = tap(uv);
    for (float near = 1.0; near <= radius; near += 2.0) {
        float far = near + 1.0;
        vec2 weights = exp(falloff * vec2(near * near, far * far));
        float weight = weights.x + weights.y;
        vec2 offset = stride * (near + weights.y / weight);
        sum += weight * (tap(uv + offset) + tap(uv - offset));
        total += 2.0 * weight;
    }
    return sum / total * color;
}
