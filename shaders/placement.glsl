// The start of every vertex stage. It fetches a vertex by one of three routes, and then places it with
// the same arithmetic whichever that was. renderer/backend/table_formats.h describes the tables.

layout(location = 0) in vec4 weft_vertex;        // position and uv
layout(location = 1) in uvec2 weft_vertex_words; // colour and primitive

uniform usampler2DArray weft_node_table, weft_image_table, weft_geometry_table, weft_entry_table;
uniform ivec3 weft_route;  // a weft_route, the first entry or quad, and a quad buffer's material
uniform vec3 weft_view[4]; // the rows of the transform to clip space, and of that to pixels
uniform vec3 weft_target;  // half its size, with y negative if it points up; 1 if quads snap
uniform vec3 weft_jitter;  // a weft_jitter, which is 0 but for a portable comparison

// All programs must compute exactly the same position.
invariant gl_Position;

const int STREAMED = 0, QUAD_BUFFER = 2;
const int STATES = 0, LINEARS = 1, STYLES = 2, RECTS = 3, UVS = 4, VALUES = 5, EFFECTS = 6;
const uint LOCAL = 1u, MESH = 2u, ALIGNED = 4u, UNCOLORED = 8u, NO_EFFECTS = 16u,
           DECORATED = 32u, OUTLINE = 64u, SHADOW = 128u;
const uint ROW_TRANSPOSED = 1u << 25, ROW_ALIGNED = 1u << 26, ROW_CLIPS = 1u << 27,
           ROW_ENDS_SPACE = 1u << 28, ROW_ENDS_TINT = 1u << 29, ROW_HAS_VALUES = 1u << 30;
const uint ENTRY_BLOCK = 0x80000000u, ENTRY_CELL = 0x1FFFFFFFu;
const uint IMAGE_NEAREST = 1u << 24, IMAGE_ADDITIVE = 2u << 24, IMAGE_GREEN_IS_DOWN = 8u << 24,
           IMAGE_TURNS_ANTICLOCKWISE = 16u << 24;

struct Vertex {
    vec2 position, uv;
    uint color, dark, source, material, flags;
    vec4 frame;
};

// What a node takes from itself and its ancestors.
struct Placement {
    mat2 linear;
    vec2 origin;
    vec4 tint, clip;
    bool clipped;
};

#define CELL(table, row, column) texelFetch(table, ivec3((row) & 2047u, (row) >> 11, column), 0)

vec4 node_floats(uint node, int column)
{
    return uintBitsToFloat(CELL(weft_node_table, node, column));
}

// How far the jitter moves a vertex that lies at this pixel.
vec2 jitter_at(vec2 pixel)
{
    return weft_jitter.xy + weft_jitter.z * (floor(pixel * 16.0 + 0.5) / 16.0 - pixel);
}

vec4 channels(uint color)
{
    return vec4(uvec4(color) >> uvec4(0, 8, 16, 24) & 255u);
}

Vertex corner_of_node(uint node, uint corner)
{
    bvec2 is_far = bvec2(corner & 2u, corner & 1u);
    bool transposed = (CELL(weft_node_table, node, STATES).w & ROW_TRANSPOSED) != 0u;
    vec4 rect = node_floats(node, RECTS), frame = node_floats(node, UVS);
    return Vertex(mix(rect.xy, rect.zw, transposed ? is_far.yx : is_far),
                  mix(frame.xy, frame.zw, is_far), 0xFFFFFFFFu, 0u, node,
                  CELL(weft_node_table, node, STYLES).w, LOCAL, frame);
}

Vertex fetch_vertex()
{
    uint corner = uint(gl_VertexID) & 3u, slot = uint(weft_route.y + (gl_VertexID >> 2));
    vec4 point = weft_vertex;
    uvec2 words = weft_vertex_words;
    if (weft_route.x != STREAMED) {
        uint entry = weft_route.x == QUAD_BUFFER ? ENTRY_BLOCK | 8u * slot
                                                 : CELL(weft_entry_table, slot >> 2, 0)[slot & 3u];
        if (entry < ENTRY_BLOCK)
            return corner_of_node(entry, corner);
        // A vertex takes a cell and a half.
        uint cell = (entry & ENTRY_CELL) + 3u * corner / 2u;
        uvec4 first = CELL(weft_geometry_table, cell, 0);
        uvec4 second = CELL(weft_geometry_table, cell + 1u, 0);
        bool is_odd = (corner & 1u) != 0u;
        point = uintBitsToFloat(is_odd ? uvec4(first.zw, second.xy) : first);
        words = is_odd ? second.zw : second.xy;
    }
    uint cell = weft_route.x == QUAD_BUFFER ? 8u * slot + 6u : 2u * words.y;
    uvec4 primitive = CELL(weft_geometry_table, cell + 1u, 0);
    return Vertex(point.xy, point.zw, words.x, primitive.z, primitive.x,
                  weft_route.x == QUAD_BUFFER ? uint(weft_route.z) : primitive.y, primitive.w,
                  uintBitsToFloat(CELL(weft_geometry_table, cell, 0)));
}

// The bounds of a box, given as left, top, right and bottom, after a transform.
vec4 transform_box(mat2 linear, vec2 offset, vec4 box)
{
    vec4 xs = linear[0].xyxy * box.xxzz, ys = linear[1].xyxy * box.yyww;
    return vec4(min(xs.xy, xs.zw) + min(ys.xy, ys.zw), max(xs.xy, xs.zw) + max(ys.xy, ys.zw)) +
           offset.xyxy;
}

Placement place(Vertex vertex)
{
    Placement placed = Placement(mat2(1.0), vec2(0.0), vec4(1.0), vec4(0.0), false);
    bool in_space = true;
    uint node = vertex.source;
    if ((vertex.flags & LOCAL) == 0u || node == 0u)
        return placed;
    do { // llvmpipe would run a loop that tests first one more time
        uvec4 state = CELL(weft_node_table, node, STATES);
        uvec4 style = CELL(weft_node_table, node, STYLES);
        if ((state.w & ROW_ENDS_TINT) != 0u)
            break;
        vec4 color = channels(style.x) / 255.0;
        if (node == vertex.source && (vertex.flags & UNCOLORED) != 0u)
            color.rgb = vec3(1.0);
        placed.tint *= vec4(color.rgb, color.a * uintBitsToFloat(style.y));

        in_space = in_space && (state.w & ROW_ENDS_SPACE) == 0u;
        if (in_space) {
            vec4 cell = node_floats(node, LINEARS);
            mat2 linear = mat2(cell.xy, cell.zw);
            vec2 position = uintBitsToFloat(state.xy);
            placed.linear = linear * placed.linear;
            placed.origin = linear * placed.origin + position;
            if ((state.w & ROW_CLIPS) != 0u) {
                vec4 rect = node_floats(node, RECTS), inner = placed.clipped ? placed.clip : rect;
                rect.xy = max(rect.xy, inner.xy);
                placed.clip = vec4(rect.xy, max(min(rect.zw, inner.zw), rect.xy));
                placed.clipped = true;
            }
            placed.clip = transform_box(linear, position, placed.clip);
        }
        node = style.z;
    } while (node != 0u);
    return placed;
}
