// The vertex stage of the built-in program and of users' shaders. It follows placement.glsl.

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
#ifdef WEFT_EFFECTS
out vec2 weft_local;
flat out vec4 weft_flash;   // premultiplied
flat out vec4 weft_decoration; // in texels: the outline's radius, and the shadow's offset
flat out uvec4 weft_effect; // the outline's colour, the shadow's, the last word of a cell, and flags
#endif
#if defined(WEFT_LIT) && defined(WEFT_ATLAS)
flat out uvec3 weft_normal_map, weft_glow_map; // as weft_image is, but with no size
flat out vec4 weft_normal_axes;                // from the normal map's x and y to the texture's
#endif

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

// Every rasteriser draws an upright quad on whole pixels alike, so that is not jittered. A shader
// may amplify the rounding of the filter, as that of a distance field does, and then it is.
vec2 jitter(Vertex vertex, mat2 to_pixels, vec2 pixel)
{
    bool is_exact = (vertex.flags & MESH) == 0u && abs(to_pixels[0].y) + abs(to_pixels[1].x) < 1e-6;
#ifdef WEFT_USER_SHADER
    is_exact = is_exact && (vertex.flags & NO_EFFECTS) != 0u;
#endif
    return jitter_at(pixel) * step(is_exact ? 1.0 / 1024.0 : 0.0, abs(pixel - round(pixel)));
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

#ifdef WEFT_EFFECTS
uvec4 effects_of(uint node)
{
    return textureSize(weft_node_table, 0).z > EFFECTS ? CELL(weft_node_table, node, EFFECTS)
                                                       : uvec4(0u);
}

vec4 premultiplied(uint color)
{
    vec4 straight = channels(color) / 255.0;
    return vec4(straight.rgb * straight.a, straight.a);
}

// An ancestor's flash lies over a node's own. The greatest dissolve and emission count, and the
// nearest palette.
void inherit_effects(uint source)
{
    uvec3 inherited = uvec3(0u);
    for (uint node = source; node != 0u; node = CELL(weft_node_table, node, STYLES).z) {
        if (node != source && (CELL(weft_node_table, node, STATES).w & ROW_ENDS_TINT) != 0u)
            break;
        uvec4 cell = effects_of(node);
        vec4 flash = premultiplied(cell.x);
        weft_flash = flash + weft_flash * (1.0 - flash.a);
        inherited = uvec3(max(inherited.xy, cell.ww & uvec2(0xFFu, 0xFF00u)),
                          inherited.z != 0u ? inherited.z : cell.w & 0xFFFF0000u);
    }
    weft_effect.z = inherited.x | inherited.y | inherited.z;
}

// renderer/queue/decorations.h describes the two forms of an outline or a shadow.
void apply_effects(Vertex vertex, bool is_nearest)
{
    weft_local = vertex.position;
    weft_flash = weft_decoration = vec4(0.0);
    weft_effect = uvec4(0u, 0u, 0u, is_nearest);
    if ((vertex.flags & NO_EFFECTS) != 0u || vertex.source == 0u)
        return;
    inherit_effects(vertex.source);
    uvec2 colors = effects_of(vertex.source).yz;
    if ((vertex.flags & DECORATED) != 0u) {
        uvec2 radii = uvec2(vertex.flags >> 8 & 0xFFFu, vertex.flags >> 20);
        weft_decoration = uintBitsToFloat(
            uvec4(radii + (111u << 7) << 16, vertex.dark << 16, vertex.dark & 0xFFFF0000u));
        weft_effect.xy = uvec2(radii.x != 0u ? colors.x : 0u, vertex.dark != 0u ? colors.y : 0u);
        weft_effect.w |= 2u;
        weft_dark.rgb = vec3(0.0);
    } else if ((vertex.flags & (OUTLINE | SHADOW)) != 0u) {
        vec4 color = channels((vertex.flags & OUTLINE) != 0u ? colors.x : colors.y) / 255.0;
        weft_flash = vec4(color.rgb, 1.0);
        weft_color *= color.a;
    }
}
#endif

#if defined(WEFT_LIT) && defined(WEFT_ATLAS)
void find_surface_maps(Vertex vertex, uint image_flags)
{
    weft_normal_map = CELL(weft_image_table, 3u * vertex.material + 1u, 0).xyw;
    weft_glow_map = CELL(weft_image_table, 3u * vertex.material + 2u, 0).xyw;
    // A packer turns a frame's texels, but not the normals that they hold.
    float down = (image_flags & IMAGE_GREEN_IS_DOWN) != 0u ? 1.0 : -1.0;
    float turn = (image_flags & IMAGE_TURNS_ANTICLOCKWISE) != 0u ? -1.0 : 1.0;
    bool is_turned = vertex.source != 0u &&
                     (CELL(weft_node_table, vertex.source, STATES).w & ROW_TRANSPOSED) != 0u;
    weft_normal_axes = is_turned ? vec4(0.0, turn, -turn * down, 0.0) : vec4(1.0, 0.0, 0.0, down);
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
    uvec4 image = CELL(weft_image_table, 3u * vertex.material, 0);
    if ((image.w & IMAGE_NEAREST) != 0u)
        position += tie_break(view * placed.linear) / weft_target.xy;
    position += jitter(vertex, view * placed.linear, (position + 1.0) * weft_target.xy) /
                weft_target.xy;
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
#ifdef WEFT_EFFECTS
    apply_effects(vertex, (image.w & IMAGE_NEAREST) != 0u);
#endif
#if defined(WEFT_LIT) && defined(WEFT_ATLAS)
    find_surface_maps(vertex, image.w);
#endif
}
