// Every program's vertex stage. Positions arrive in the space of their view.

layout(location = 0) in vec2 weft_position;
layout(location = 1) in vec2 weft_vertex_uv;
layout(location = 2) in vec4 weft_vertex_color;
layout(location = 3) in vec4 weft_vertex_tag; // the dark tint, and the tag of backend/vertex.h

uniform vec3 weft_view[2]; // rows of the transform to clip space
uniform vec2 weft_snap;    // from clip space to pixels; 0 leaves quads where they are
#ifdef WEFT_TEXTURE_ARRAY
uniform float weft_layers[8]; // the array layer of each slot's texture
#endif

out vec2 weft_uv;
out vec4 weft_color;
flat out vec3 weft_dark;
flat out float weft_slot;
flat out float weft_alpha_factor;

// All variants must compute exactly the same position.
invariant gl_Position;

void main()
{
    int tag = int(weft_vertex_tag.w);
    vec3 point = vec3(weft_position, 1.0);
    vec2 position = vec2(dot(weft_view[0], point), dot(weft_view[1], point));
    if (weft_snap.x != 0.0 && (tag & 64) == 0) {
        // The bias sends both edges of a quad that lies on half pixels the same way.
        vec2 corner = abs(weft_snap);
        position = (floor(position * weft_snap + corner + 0.502) - corner) / weft_snap;
    }
    gl_Position = vec4(position, 0.0, 1.0);
    weft_uv = weft_vertex_uv;
    weft_color = weft_vertex_color;
    weft_dark = weft_vertex_tag.xyz / 255.0;
    weft_alpha_factor = tag < 128 ? 1.0 : 0.0;
    weft_slot = float(tag & 7);
#ifdef WEFT_TEXTURE_ARRAY
    weft_slot = weft_layers[int(weft_slot)];
#endif
}
