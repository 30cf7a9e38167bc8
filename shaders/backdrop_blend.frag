// The W3C's separable blend modes that GL's blend factors cannot give. The result is drawn over the
// backdrop in the normal way.

uniform sampler2D backdrop; // a copy of the target
uniform float mode;         // a weft_backdrop_blend

vec3 hard_light(vec3 b, vec3 s)
{
    return mix(1.0 - 2.0 * (1.0 - b) * (1.0 - s), 2.0 * b * s, step(s, vec3(0.5)));
}

vec3 soft_light(vec3 b, vec3 s)
{
    vec3 lifted = mix(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, step(b, vec3(0.25)));
    return b + (2.0 * s - 1.0) * mix(lifted - b, b * (1.0 - b), step(s, vec3(0.5)));
}

vec3 blend(vec3 b, vec3 s)
{
    const float tiny = 1e-5;
    switch (int(mode)) {
    case 0: return hard_light(s, b);
    case 1: return min(b, s);
    case 2: return max(b, s);
    case 3: return min(b / max(1.0 - s, tiny), 1.0);
    case 4: return 1.0 - min((1.0 - b) / max(s, tiny), 1.0);
    case 5: return hard_light(b, s);
    case 6: return soft_light(b, s);
    default: return abs(b - s);
    }
}

vec3 straight(vec4 color)
{
    return min(color.rgb / max(color.a, 1e-5), 1.0);
}

vec4 shade(vec2 uv, vec4 color)
{
    vec4 source = texture(weft_texture, uv) * color;
    vec4 below = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
    vec3 own = straight(source);
    return vec4(mix(own, blend(straight(below), own), below.a) * source.a, source.a);
}
