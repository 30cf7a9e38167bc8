// Every program's vertex stage. Positions arrive in the space of their view.

layout(location = 0) in vec2 weft_position;
layout(location = 1) in vec2 weft_vertex_uv;
layout(location = 2) in vec4 weft_vertex_color;
layout(location = 3) in vec4 weft_vertex_tag; // xyz: the dark tint; w: the texture slot, plus 128 if additive

uniform vec3 weft_view[2]; // rows of the transform to clip space
#ifdef WEFT_STACKED
uniform float weft_layers[8]; // where each slot's texture lies in the stack
#endif

out vec2 weft_uv;
out vec4 weft_color;
flat out vec3 weft_dark;
flat out float weft_slot;
flat out float weft_covers;

// All variants must place a vertex alike.
invariant gl_Position;

void main()
{
    vec3 point = vec3(weft_position, 1.0);
    gl_Position = vec4(dot(weft_view[0], point), dot(weft_view[1], point), 0.0, 1.0);
    weft_uv = weft_vertex_uv;
    weft_color = weft_vertex_color;
    weft_dark = weft_vertex_tag.xyz / 255.0;

    float additive = step(128.0, weft_vertex_tag.w);
    weft_covers = 1.0 - additive;
    weft_slot = weft_vertex_tag.w - 128.0 * additive;
#ifdef WEFT_STACKED
    weft_slot = weft_layers[int(weft_slot)];
#endif
}
