// The built-in shade(), for an image in an atlas or for a texture of its own.
//
// In an atlas, every sample is clamped to the texels that lie wholly within the frame, at each mipmap
// level by itself. So frames need no borders, and never show their neighbours.
// renderer/resources/mipmaps.h gives the layout of the levels.

#ifdef WEFT_ATLAS
uniform sampler2DArray weft_atlas;
uniform vec2 weft_atlas_texel; // its size in texture coordinates
flat in uvec4 weft_image;      // a weft_image_row, with the last level for the count of levels

const uint IMAGE_NEAREST = 1u << 24, IMAGE_TILES = 4u << 24;

vec2 halves(uint word)
{
    return vec2(ivec2(word & 0xFFFFu, word >> 16));
}

// Rounding to the filter's own precision makes the result the same wherever the image was packed.
vec2 within(vec2 texel, vec4 bounds)
{
    return floor(clamp(texel, bounds.xy + 0.5, bounds.zw - 0.5) * 256.0 + 0.5) / 256.0;
}

vec4 frame_at_level(int level)
{
    vec4 frame = weft_frame * intBitsToFloat(127 - level << 23);
    bvec2 ends_image = equal(weft_frame.zw, halves(weft_image.z));
    return vec4(ceil(frame.xy), mix(floor(frame.zw), ceil(frame.zw), ends_image));
}

// A tile's outermost texels cannot be blended with the next tile's. Blending them only inwards would
// make a line along the edge pulse as the map moves, so they are not blended at all.
vec2 with_unblended_edges(vec2 texel, vec4 bounds)
{
    vec2 from_edge = min(texel - bounds.xy, bounds.zw - texel);
    return mix(min(max(texel, bounds.xy + 1.5), bounds.zw - 1.5), floor(texel) + 0.5,
               lessThanEqual(from_edge, vec2(1.0)));
}

// `place` is where an image of weft_image's size lies in `atlas`: the x, y and w of its row.
vec4 sample_level(sampler2DArray atlas, vec2 atlas_texel, uvec3 place, vec2 texel, int level)
{
    int width = int(weft_image.z & 0xFFFFu), height = int(weft_image.z >> 16);
    ivec2 corner = level < 2 ? ivec2(0)
                             : ivec2((width + 1) / 2, height / 2 - (height >> level - 1) + level - 2);
    vec4 frame = frame_at_level(level);
    texel *= intBitsToFloat(127 - level << 23);
    if (level == 0 && (weft_image.w & IMAGE_NEAREST) != 0u)
        texel = floor(texel) + 0.5;
    if (level > 0 && (weft_image.w & IMAGE_TILES) != 0u)
        texel = with_unblended_edges(texel, frame);
    texel = within(texel, frame) + halves(level == 0 ? place.x : place.y) + vec2(corner);
    uint layer = (level == 0 ? place.z : place.z >> 8) & 255u;
    return textureLod(atlas, vec3(texel * atlas_texel, int(layer)), 0.0);
}

vec4 sample_image(sampler2DArray atlas, vec2 atlas_texel, uvec3 place, vec2 texel, vec2 dx, vec2 dy)
{
    // The squared footprint follows the less reduced axis, so that a squeezed bar stays sharp along
    // its length, unless the other is reduced over four times as much.
    vec2 squares = vec2(dot(dx, dx), dot(dy, dy));
    float footprint = max(min(squares.x, squares.y), max(squares.x, squares.y) / 16.0);

    // Two levels are blended only in the upper half of each octave, which is sharper. There the
    // footprint's mantissa stands in for its logarithm.
    int last_level = int(weft_image.w >> 16 & 255u);
    int bits = min(floatBitsToInt(max(footprint, 1.0)) - (127 << 23), last_level << 24);
    int level = bits >> 24;
    float blend = max(float(bits & 0xFFFFFF) / 8388608.0 - 1.0, 0.0);

    // llvmpipe runs both sides of a branch, but a loop only as often as it must.
    vec4 sampled = vec4(0.0);
    float weight = 1.0 - blend, left = 1.0;
    do {
        sampled += weight * sample_level(atlas, atlas_texel, place, texel, level++);
        weight = left -= weight;
    } while (left > 0.0);
    return sampled;
}

vec4 sample_texture(vec2 uv, vec2 dx, vec2 dy)
{
    return sample_image(weft_atlas, weft_atlas_texel, weft_image.xyw, uv, dx, dy);
}

vec2 texels_per_uv()
{
    return vec2(1.0);
}
#else
vec4 sample_texture(vec2 uv, vec2 dx, vec2 dy)
{
    return textureGrad(weft_texture, uv, dx, dy);
}

vec2 texels_per_uv()
{
    return vec2(textureSize(weft_texture, 0));
}
#endif

#ifdef WEFT_EFFECTS
uniform usampler2DArray weft_palette_table;

const int MAX_RINGS = 6;

vec4 unpack_color(uint color)
{
    vec4 straight = vec4(uvec4(color) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    return vec4(straight.rgb * straight.a, straight.a);
}

vec4 swapped_texel(vec2 texel, uint palette)
{
    vec4 sampled = sample_texture((texel + 0.5) / texels_per_uv(), vec2(0.0), vec2(0.0));
    for (uint pair = 64u * palette, end = pair + 64u; pair < end; pair++) {
        uvec4 cell = texelFetch(weft_palette_table, ivec3(pair >> 1 & 2047u, pair >> 12, 0), 0);
        uvec2 colors = (pair & 1u) == 0u ? cell.xy : cell.zw;
        if (colors.x == 0u)
            break;
        vec3 error = abs(sampled.rgb - unpack_color(colors.x).rgb * sampled.a);
        if (all(lessThan(error, vec3(0.75 / 255.0))))
            return unpack_color(colors.y) * sampled.a;
    }
    return sampled;
}

// Colours are swapped before they are blended, since a blend of two matches neither.
vec4 sample_swapped(vec2 uv, uint palette)
{
    bool is_nearest = (weft_effect.w & 1u) != 0u;
    vec2 texel = uv * texels_per_uv() - (is_nearest ? 0.0 : 0.5);
    vec2 along = is_nearest ? vec2(0.0) : fract(texel);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < (is_nearest ? 1 : 4); i++) {
        vec2 corner = vec2(i & 1, i >> 1), weights = mix(1.0 - along, along, corner);
        sum += weights.x * weights.y * swapped_texel(floor(texel) + corner, palette);
    }
    return sum;
}

bool is_in_frame(vec2 uv)
{
    return all(greaterThanEqual(vec4(uv, weft_frame.zw), vec4(weft_frame.xy, uv)));
}

// The greatest alpha within the outline's radius, from rings of taps. Pixel art is tapped at whole
// texels, so that its outline is made of them.
float dilated_alpha(vec2 uv, vec2 dx, vec2 dy)
{
    vec2 radius = weft_effect.x != 0u ? weft_decoration.xy : vec2(0.0), scale = texels_per_uv();
    bool is_blocky = (weft_effect.w & 1u) != 0u && min(radius.x, radius.y) >= 1.0;
    int rings = min(int(ceil(max(radius.x, radius.y))), MAX_RINGS), ring = rings, tap = 0;
    float alpha = 0.0;
    do {
        float angle = 0.78539816 * float(tap) / float(max(ring, 1));
        vec2 offset = vec2(cos(angle), sin(angle)) * radius * float(ring) / float(max(rings, 1));
        vec2 at = uv + (is_blocky ? trunc(offset * 1.01) : offset) / scale;
        alpha = max(alpha, is_in_frame(at) ? sample_texture(at, dx, dy).a : 0.0);
        if (++tap >= 8 * ring) {
            tap = 0;
            ring--;
        }
    } while (ring >= 0 && alpha < 1.0);
    return alpha;
}

// The outline over the shadow, which is that of the outlined image.
vec4 decorations(vec2 uv, vec2 dx, vec2 dy)
{
    vec4 sum = vec4(0.0);
    for (int i = weft_effect.x != 0u ? 0 : 1; i < (weft_effect.y != 0u ? 2 : 1); i++) {
        vec2 at = uv - float(i) * weft_decoration.zw / texels_per_uv();
        sum += (1.0 - sum.a) * unpack_color(weft_effect[i]) * dilated_alpha(at, dx, dy);
    }
    return sum;
}
#endif

#if defined(WEFT_LIT) && defined(WEFT_ATLAS)
uniform sampler2DArray weft_normal_atlas, weft_glow_atlas;
flat in uvec3 weft_normal_map, weft_glow_map;
flat in vec4 weft_normal_axes;

vec4 sample_surface_map(sampler2DArray atlas, uvec3 place, vec2 texel, vec2 dx, vec2 dy)
{
    vec2 atlas_texel = 1.0 / vec2(textureSize(atlas, 0).xy);
    return place.z >> 16 == 0u ? vec4(0.0) : sample_image(atlas, atlas_texel, place, texel, dx, dy);
}

// The derivatives turn the normal with the texture, however that was rotated or flipped.
void sample_surface(vec2 texel, vec2 dx, vec2 dy, vec4 color)
{
    vec4 mapped = sample_surface_map(weft_normal_atlas, weft_normal_map, texel, dx, dy);
    vec2 slope = mat2(weft_normal_axes) * (mapped.xy / max(mapped.a, 1e-4) * 255.0 - 128.0) / 127.0;
    vec2 turned = vec2(dot(dx, slope), dot(dy, slope));
    turned *= min(length(slope), 1.0) / max(length(turned), 1e-12);
    weft_normal = vec3((turned * 127.0 + 128.0) / 255.0, 1.0) * mapped.a;
    weft_glow = sample_surface_map(weft_glow_atlas, weft_glow_map, texel, dx, dy).rgb * color.rgb;
}
#endif

vec4 shade(vec2 uv, vec4 color)
{
    vec2 dx = dFdx(uv), dy = dFdy(uv);
    vec4 sampled = sample_texture(uv, dx, dy);
#ifdef WEFT_EFFECTS
    if (weft_effect.z >> 16 != 0u)
        sampled = sample_swapped(uv, weft_effect.z >> 16);
    if ((weft_effect.w & 2u) != 0u) {
        sampled = is_in_frame(uv) ? sampled : vec4(0.0);
        if (sampled.a < 1.0)
            weft_under = decorations(uv, dx, dy) * (1.0 - sampled.a) * color.a;
    }
#endif
#if defined(WEFT_LIT) && defined(WEFT_ATLAS)
    if (sampled.a > 0.0)
        sample_surface(uv, dx, dy, color);
#endif
    // Two-colour tinting: the colour replaces a texel's white, and the dark tint its black.
    return sampled * color + vec4((sampled.a - sampled.rgb) * weft_dark.rgb, 0.0);
}
