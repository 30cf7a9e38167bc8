// Every program's fragment stage. shade() follows, from sprite.frag or from the user.

in vec2 weft_uv;
in vec4 weft_color;
flat in vec4 weft_dark;
flat in vec4 weft_clip;
flat in vec4 weft_frame;
#ifdef WEFT_USER_SHADER
flat in vec4 weft_values;
#endif

#ifdef WEFT_EFFECTS
in vec2 weft_local;
flat in vec4 weft_flash, weft_decoration;
flat in uvec4 weft_effect;
#endif

uniform sampler2D weft_texture;
uniform float weft_cutoff; // the least alpha that counts in a mask
uniform float weft_bias;   // of a weft_jitter, which is 0 but for a portable comparison

layout(location = 0) out vec4 weft_fragment;
#ifdef WEFT_LIT
// The rest of a lighting node's G-buffer, which light.glsl reads. shade() may set the other two.
layout(location = 1) out vec4 weft_normal_fragment;
layout(location = 2) out vec4 weft_emissive_fragment;
vec3 weft_normal = vec3(0.0); // x and y from 0 to 1, both times the third, which is their weight
vec3 weft_glow = vec3(0.0);
#endif

vec4 shade(vec2 uv, vec4 color);

#ifdef WEFT_EFFECTS
vec4 weft_under = vec4(0.0); // an outline and a shadow, which shade() may set

float weft_hash(ivec2 cell)
{
    uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return float(bits >> 16) / 65536.0;
}

// Between 0 and 1, about evenly: patches of four units, made ragged unit by unit.
float weft_dissolve_noise()
{
    ivec2 unit = ivec2(floor(weft_local + 1.0 / 64.0)), cell = unit >> 2;
    vec2 along = vec2(unit & 3) / 4.0;
    vec2 rows = mix(vec2(weft_hash(cell), weft_hash(cell + ivec2(0, 1))),
                    vec2(weft_hash(cell + ivec2(1, 0)), weft_hash(cell + 1)), along.x);
    float noise = 0.8 * mix(rows.x, rows.y, along.y) + 0.2 * weft_hash(unit + 4096);
    return clamp(smoothstep(0.04, 0.96, noise), 0.002, 0.998);
}

vec4 weft_with_effects(vec4 shaded)
{
    shaded.rgb = shaded.rgb * (1.0 - weft_flash.a) + weft_flash.rgb * shaded.a;
    float dissolve = float(weft_effect.z & 0xFFu) / 255.0;
    if (dissolve > 0.0 && weft_cutoff < 0.0 && weft_dissolve_noise() < dissolve)
        discard;
    return shaded + weft_under;
}
#endif

void main()
{
    // With premultiplied colour, additive blending is normal blending with an alpha of 0.
    // Reading a flat varying also keeps llvmpipe off its shortcut for lone rectangles, which
    // rounds differently from merged ones.
    vec4 shaded = shade(weft_uv, weft_color);
#ifdef WEFT_EFFECTS
    shaded = weft_with_effects(shaded);
#endif
    if (shaded.a < weft_cutoff ||
        any(lessThan(vec4(gl_FragCoord.xy, weft_clip.zw), vec4(weft_clip.xy, gl_FragCoord.xy))))
        discard;
    weft_fragment = vec4(shaded.rgb, shaded.a * weft_dark.a);
    weft_fragment.rgb += clamp(shaded.a, 0.0, weft_bias);
#ifdef WEFT_LIT
    // What is added gives light, and so takes none.
    float emission = 1.0 - weft_dark.a, alpha = weft_fragment.a;
#ifdef WEFT_EFFECTS
    emission = max(emission, float(weft_effect.z >> 8 & 0xFFu) / 255.0);
#endif
    weft_fragment.rgb *= 1.0 - emission;
    weft_normal_fragment = vec4(weft_normal * alpha, alpha);
    weft_emissive_fragment = vec4(shaded.rgb * emission + weft_glow, alpha);
#endif
}
