/* Each figure overlaps the one before and differs from it in one way. Compare
 * `weft demo breaks --explain` with the same under `--batching consecutive`. */
#include "demos.h"

static weft_node add(weft_node root, const char *name, const char *image, int place)
{
    weft_vec2 position = {110 + 74 * (float)place, 180 + (place % 2 ? 14.0f : -14.0f)};
    weft_node sprite = weft_sprite_create(
        root, &(weft_sprite_desc){.name = name, .position = position, .image = image});
    float scale = 170 / weft_sprite_size(sprite).y;
    weft_node_set_scale(sprite, (weft_vec2){scale, scale});
    return sprite;
}

static weft_shader wave(weft_engine engine, float red, float green, float blue)
{
    weft_shader shader = weft_shader_create(engine, &(weft_shader_desc){.path = "wave.frag"});
    weft_shader_set_uniform(shader, "tint", (const float[]){red, green, blue}, 3);
    return shader;
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node root = weft_scene_root(engine);
    /* These never break a batch, */
    bool ok = add(root, "first", "hero.png", 0).id &&
              weft_node_set_rotation(add(root, "turned", "hero.png", 1), 15) &&
              weft_node_set_opacity(add(root, "faded", "hero.png", 2), 0.6f);
    /* these break one only at the consecutive level, */
    ok = ok && add(root, "other texture", "tree.png", 3).id &&
         weft_node_set_blend(add(root, "additive", "tree.png", 4), WEFT_BLEND_ADD);
    /* and these always do. */
    return ok && weft_node_set_blend(add(root, "screened", "tree.png", 5), WEFT_BLEND_SCREEN) &&
           weft_node_set_shader(add(root, "shaded", "hero.png", 6), wave(engine, 0.4f, 0.9f, 1)) &&
           weft_node_set_shader(add(root, "other uniforms", "hero.png", 7),
                                wave(engine, 1, 0.5f, 0.8f)) &&
           add(root, "hemmed in", "hero.png", 8).id &&
           weft_node_set_batched(add(root, "opted out", "hero.png", 9), false) &&
           add(root, "last", "hero.png", 10).id;
}

const demo demo_breaks = {"breaks", "what breaks a batch, and what does not", 960, 360, 0, build};
