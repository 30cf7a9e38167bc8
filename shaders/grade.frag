// The second direction of a bloom, colour grading, and a vignette.

uniform sampler2D highlights, lookup_table;
uniform vec2 stride;   // of the bloom's blur, as in blur.frag
uniform float radius, bloom;
uniform vec4 grade;    // factors for the colours, the contrast and the saturation; 1 with a table
uniform vec3 vignette; // the texture's size over its content's, and the strength

vec3 blurred_highlights(vec2 uv)
{
    float falloff = -4.5 / max(radius * radius, 1e-4), total = 1.0;
    vec3 sum = textureLod(highlights, uv, 0.0).rgb;
    for (float near = 1.0; near <= radius; near += 2.0) {
        vec2 taps = near + vec2(0.0, 1.0), weights = exp(falloff * taps * taps);
        float weight = weights.x + weights.y;
        vec2 offset = stride * (near + weights.y / weight);
        sum += weight * (textureLod(highlights, uv + offset, 0.0).rgb +
                         textureLod(highlights, uv - offset, 0.0).rgb);
        total += 2.0 * weight;
    }
    return sum / total;
}

// Blends eight texels itself, so that the table's own filter does not matter.
vec3 looked_up(vec3 color)
{
    int side = textureSize(lookup_table, 0).y;
    vec3 at = color * float(side - 1), low = min(floor(at), float(side - 2)), sum = vec3(0.0);
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1, cell = ivec3(low) + corner;
        vec3 weights = mix(1.0 - (at - low), at - low, vec3(corner));
        sum += weights.x * weights.y * weights.z *
               texelFetch(lookup_table, ivec2(cell.b * side + cell.r, cell.g), 0).rgb;
    }
    return sum;
}

vec3 graded(vec3 color)
{
    color = (color * grade.x - 0.5) * grade.y + 0.5;
    color = clamp(mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, grade.z), 0.0, 1.0);
    return grade.w > 0.0 ? looked_up(color) : color;
}

vec4 shade(vec2 uv, vec4 color)
{
    vec4 sampled = texture(weft_texture, uv);
    sampled.rgb += bloom * blurred_highlights(uv);

    // Colour in excess of the alpha is additive, and is only exposed.
    vec3 covered = min(sampled.rgb, sampled.a);
    vec3 result = graded(covered / max(sampled.a, 1e-4)) * sampled.a +
                  (sampled.rgb - covered) * grade.x * (1.0 - sampled.a);
    float from_middle = length((uv - 0.5) * vignette.xy) * sqrt(2.0);
    return vec4(result * (1.0 - vignette.z * smoothstep(0.35, 1.0, from_middle)), sampled.a) * color;
}
