// Every program's vertex stage. It fetches a vertex by one of three routes, and then places it with
// the same arithmetic whichever that was. renderer/backend/table_formats.h describes the tables.

layout(location = 0) in vec4 weft_vertex;        // position and uv
layout(location = 1) in uvec2 weft_vertex_words; // colour and primitive

uniform usampler2DArray weft_node_table, weft_image_table, weft_geometry_table, weft_entry_table;
uniform ivec3 weft_route;  // a weft_route, the first entry or quad, and a quad buffer's material
uniform vec3 weft_view[4]; // the rows of the transform to clip space, and of that to pixels
uniform vec3 weft_target;  // half its size, with y negative if it points up; 1 if quads snap

out vec2 weft_uv;
out vec4 weft_color;
flat out vec4 weft_dark; // the dark tint, and a factor for alpha
flat out vec4 weft_clip; // in window coordinates
flat out vec4 weft_frame;
#ifdef WEFT_ATLAS
flat out uvec4 weft_image;
#endif
#ifdef WEFT_USER_SHADER
flat out vec4 weft_values;
#endif

// All programs must compute exactly the same position.
invariant gl_Position;

const int STREAMED = 0, QUAD_BUFFER = 2;
const int STATES = 0, LINEARS = 1, STYLES = 2, RECTS = 3, UVS = 4, VALUES = 5;
const uint LOCAL = 1u, MESH = 2u, ALIGNED = 4u, UNCOLORED = 8u;
const uint ROW_TRANSPOSED = 1u << 25, ROW_ALIGNED = 1u << 26, ROW_CLIPS = 1u << 27,
           ROW_ENDS_SPACE = 1u << 28, ROW_ENDS_TINT = 1u << 29, ROW_HAS_VALUES = 1u << 30;
const uint ENTRY_BLOCK = 0x80000000u, ENTRY_CELL = 0x1FFFFFFFu;
const uint IMAGE_NEAREST = 1u << 24, IMAGE_ADDITIVE = 2u << 24;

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

// The shift, in pixels, that puts a sprite's texels or a label's origin on whole pixels. The bias
// sends everything that lies on a half pixel the same way.
vec2 alignment(Vertex vertex, mat2 to_pixels, vec2 origin)
{
    vec4 scales = vec4(to_pixels[0], to_pixels[1]);
    vec2 offset = vec2(0.0);
    if ((vertex.flags & ALIGNED) != 0u) {
        if (abs(scales.y) + abs(scales.z) < 1e-6)
            offset = origin;
    } else if ((vertex.flags & LOCAL) != 0u && weft_target.z == 0.0 &&
               (CELL(weft_node_table, vertex.source, STATES).w & ROW_ALIGNED) != 0u &&
               all(lessThan(abs(scales - round(scales)), vec4(1e-4)))) {
        offset = mat2(round(scales.xy), round(scales.zw)) * node_floats(vertex.source, RECTS).xy;
    }
    return floor(offset + 0.502) - offset;
}

// With the nearest filter, a pixel's centre can lie exactly between two texels. The least shift that
// the rasteriser sees decides for the one to its left or above it, as in Tiled. At a whole
// magnification it decides for the other, as the fill rule does for the edges of shapes.
float tie_break(mat2 to_pixels)
{
    float scale = length(to_pixels[0]);
    return (scale > 1.5 && abs(scale - round(scale)) < 1e-4 ? -1.0 : 1.0) / 256.0;
}

// A pixel is inside a clip if its centre is.
vec4 window_clip(vec4 pixels)
{
    vec4 edges = ceil(pixels - 0.502);
    return weft_target.y > 0.0 ? edges
                               : vec4(edges.xz, -2.0 * weft_target.y - edges.wy).xzyw;
}

#ifdef WEFT_ATLAS
// The last mipmap level at which a frame still has a texel of its own.
uint last_level(vec4 frame, vec2 size, uint level_count)
{
    vec2 extent = frame.zw - frame.xy;
    extent = mix(extent, vec2(1e5), equal(extent, size));
    int level = min((floatBitsToInt(min(extent.x, extent.y)) >> 23) - 127, int(level_count) - 1);
    vec4 reduced = frame * intBitsToFloat(127 - level << 23);
    vec2 end = mix(floor(reduced.zw), ceil(reduced.zw), equal(frame.zw, size));
    return uint(max(any(lessThanEqual(end, ceil(reduced.xy))) ? level - 1 : level, 0));
}
#endif

#ifdef WEFT_USER_SHADER
vec4 inherited_values(uint node)
{
    for (uint source = node; node != 0u; node = CELL(weft_node_table, node, STYLES).z) {
        uint flags = CELL(weft_node_table, node, STATES).w;
        if (node != source && (flags & ROW_ENDS_TINT) != 0u)
            break;
        if ((flags & ROW_HAS_VALUES) != 0u)
            return node_floats(node, VALUES);
    }
    return vec4(0.0);
}
#endif

void main()
{
    Vertex vertex = fetch_vertex();
    Placement placed = place(vertex);
    mat2 view = transpose(mat2(weft_view[2].xy, weft_view[3].xy));
    vec2 view_origin = vec2(weft_view[2].z, weft_view[3].z);

    vec3 point = vec3(placed.linear * vertex.position + placed.origin, 1.0);
    vec2 position = vec2(dot(weft_view[0], point), dot(weft_view[1], point));
    position += alignment(vertex, view * placed.linear, view * placed.origin + view_origin) /
                weft_target.xy;
    if (weft_target.z != 0.0 && (vertex.flags & MESH) == 0u) {
        vec2 corner = abs(weft_target.xy);
        position = (floor(position * weft_target.xy + corner + 0.502) - corner) / weft_target.xy;
    }
    uvec4 image = CELL(weft_image_table, vertex.material, 0);
    if ((image.w & IMAGE_NEAREST) != 0u)
        position += tie_break(view * placed.linear) / weft_target.xy;
    gl_Position = vec4(position, 0.0, 1.0);

    // Colours are rounded to bytes, and the bias sends a half up on every GPU.
    vec4 tint = vec4(placed.tint.rgb * placed.tint.a, placed.tint.a);
    weft_color = floor(channels(vertex.color) * tint + 0.501) / 255.0;
    weft_dark = vec4(floor(channels(vertex.dark).rgb * tint.rgb + 0.501) / 255.0,
                     (image.w & IMAGE_ADDITIVE) != 0u ? 0.0 : 1.0);
    weft_clip = placed.clipped ? window_clip(transform_box(view, view_origin, placed.clip))
                               : vec4(0.0, 0.0, 1e6, 1e6);
    weft_uv = vertex.uv;
    weft_frame = vec4(min(vertex.frame.xy, vertex.frame.zw), max(vertex.frame.xy, vertex.frame.zw));
#ifdef WEFT_ATLAS
    // Both are now in texels, and the frame takes in all those that it touches.
    vec2 size = vec2(image.z & 0xFFFFu, image.z >> 16);
    vec4 frame = floor(weft_frame * size.xyxy + vec4(0.01, 0.01, 0.99, 0.99));
    frame.xy = clamp(min(frame.xy, frame.zw - 1.0), vec2(0.0), size - 1.0);
    weft_frame = vec4(frame.xy, clamp(frame.zw, frame.xy + 1.0, size));
    weft_uv *= size;
    uint level = last_level(weft_frame, size, image.w >> 16 & 255u);
    weft_image = uvec4(image.xyz, image.w & 0xFF00FFFFu | level << 16);
#endif
#ifdef WEFT_USER_SHADER
    weft_values = inherited_values(vertex.source);
#endif
}
