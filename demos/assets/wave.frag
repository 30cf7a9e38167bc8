uniform float phase;
uniform vec3 tint;

vec4 shade(vec2 uv, vec4 color)
{
    vec4 texel = texture(weft_texture, uv + vec2(0.03 * sin(20.0 * uv.y + phase), 0.0));
    return vec4(dot(texel.rgb, vec3(0.4)) * tint, texel.a) * color;
}
