// Writes scattered cells of a table in one draw: each is a point on its texel.

layout(location = 0) in uint row;
layout(location = 1) in uvec4 cell;

uniform vec2 texel; // its size in clip space

flat out uvec4 written;

void main()
{
    gl_Position = vec4((vec2(row & 2047u, row >> 11) + 0.5) * texel - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
    written = cell;
}
