// Every program's fragment stage. shade() follows, from sprite.frag or from the user.

in vec2 weft_uv;
in vec4 weft_color;
flat in vec4 weft_dark;
flat in vec4 weft_clip;
flat in vec4 weft_frame;
#ifdef WEFT_USER_SHADER
flat in vec4 weft_values;
#endif

uniform sampler2D weft_texture;
uniform float weft_cutoff; // the least alpha that counts in a mask

out vec4 weft_fragment;

vec4 shade(vec2 uv, vec4 color);

void main()
{
    // With premultiplied colour, additive blending is normal blending with an alpha of 0.
    // Reading a flat varying also keeps llvmpipe off its shortcut for lone rectangles, which
    // rounds differently from merged ones.
    vec4 shaded = shade(weft_uv, weft_color);
    if (shaded.a < weft_cutoff ||
        any(lessThan(vec4(gl_FragCoord.xy, weft_clip.zw), vec4(weft_clip.xy, gl_FragCoord.xy))))
        discard;
    weft_fragment = vec4(shaded.rgb, shaded.a * weft_dark.a);
}
