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

vec4 sample_level(vec2 texel, int level)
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
    texel = within(texel, frame) + halves(level == 0 ? weft_image.x : weft_image.y) + vec2(corner);
    uint layer = (level == 0 ? weft_image.w : weft_image.w >> 8) & 255u;
    return textureLod(weft_atlas, vec3(texel * weft_atlas_texel, int(layer)), 0.0);
}

vec4 sample_texture(vec2 texel)
{
    // The squared footprint follows the less reduced axis, so that a squeezed bar stays sharp along
    // its length, unless the other is reduced over four times as much.
    vec2 dx = dFdx(texel), dy = dFdy(texel), squares = vec2(dot(dx, dx), dot(dy, dy));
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
        sampled += weight * sample_level(texel, level++);
        weight = left -= weight;
    } while (left > 0.0);
    return sampled;
}
#else
vec4 sample_texture(vec2 uv)
{
    return textureGrad(weft_texture, uv, dFdx(uv), dFdy(uv));
}
#endif

vec4 shade(vec2 uv, vec4 color)
{
    // Two-colour tinting: the colour replaces a texel's white, and the dark tint its black.
    vec4 sampled = sample_texture(uv);
    return sampled * color + vec4((sampled.a - sampled.rgb) * weft_dark.rgb, 0.0);
}
