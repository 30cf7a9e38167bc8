/* The scene-file keys of groups, sprites, rectangles and batch nodes. */
#include "scene_file.h"

#include <limits.h>

static weft_node create_group(const weft_load_context *load, const json_t *object)
{
    (void)object;
    return weft_node_create(load->parent, NULL);
}

static weft_node create_rect(const weft_load_context *load, const json_t *object)
{
    weft_rect_desc desc = {0};
    return WEFT_REQUIRE(object, "size") && weft_field_vec2(object, "size", &desc.size)
               ? weft_rect_create(load->parent, &desc)
               : (weft_node){0};
}

static weft_node create_batch(const weft_load_context *load, const json_t *object)
{
    weft_batch_desc desc = {0};
    weft_sheet sheet;
    if (!weft_field_texture(load, object, "image", &desc.texture) ||
        !weft_field_sheet(load, object, "atlas", &sheet))
        return (weft_node){0};
    if (sheet.id) {
        uint32_t texture = weft_sheet_first_texture(load->scene, weft_id_index(sheet.id));
        desc.texture.id = weft_texture_handle(weft_scene_renderer(load->scene), texture).id;
    }
    return !sheet.id || desc.texture.id ? weft_batch_create(load->parent, &desc) : (weft_node){0};
}

typedef struct sprite_reader {
    const weft_load_context *load;
    weft_sheet sheet;
    weft_sprite_desc desc;
    weft_animation_desc animation;
    weft_node sprite;
} sprite_reader;

static bool read_frame(json_t *value, void *context)
{
    sprite_reader *r = context;
    const char *name;
    if (weft_value_text(value, &name))
        r->desc.frame = r->sheet.id ? weft_sheet_frame(r->sheet, name)
                                    : weft_frame_find(weft_scene_engine(r->load->scene), name);
    return r->desc.frame.id != 0;
}

static bool read_source_rect(json_t *value, void *context)
{
    weft_rect *rect = context;
    if (!weft_value_rect(value, rect))
        return false;
    return (rect->width > 0 && rect->height > 0) ||
           weft_fail(WEFT_ERROR_FORMAT,
                     "the width and height of [x, y, width, height] must be above 0");
}

/* An animated sprite needs no frame of its own: it starts on the animation's first. */
static bool read_animation_start(json_t *value, void *context)
{
    sprite_reader *r = context;
    weft_scene *scene = r->load->scene;
    weft_frame_sequence sequence = {0};
    r->animation.sheet = r->sheet;
    bool ok = weft_value_text(value, &r->animation.name) &&
              (r->sheet.id || weft_fail(WEFT_ERROR_FORMAT, "an animation needs an \"atlas\"")) &&
              weft_sheet_sequence(scene, r->sheet, r->animation.name, &sequence);
    if (ok && !r->desc.frame.id)
        r->desc.frame.id = weft_pool_id(weft_scene_frames(scene), sequence.steps.items[0].frame);
    weft_array_free(&sequence.steps);
    return ok;
}

/* A sprite that names a frame or an animation but no atlas inherits the atlas of its batch node. */
static bool read_source(sprite_reader *r, const json_t *object)
{
    bool names_frame = weft_field(object, "frame") || weft_field(object, "animation");
    bool inherits = names_frame && !weft_field(object, "atlas");
    if (!weft_field_texture(r->load, object, "image", &r->desc.texture) ||
        !weft_field_sheet(r->load, inherits ? r->load->batch : object, "atlas", &r->sheet))
        return false;
    return (!r->sheet.id || names_frame || WEFT_REQUIRE(object, "frame")) &&
           weft_field_with(object, "rect", read_source_rect, &r->desc.rect) &&
           weft_field_with(object, "frame", read_frame, r) &&
           weft_field_with(object, "animation", read_animation_start, r);
}

static bool read_flip(json_t *value, void *context)
{
    bool flip[2];
    return weft_value_flip(value, flip) &&
           weft_sprite_set_flip(*(weft_node *)context, flip[0], flip[1]);
}

static bool read_layout(weft_sprite_desc *desc, const json_t *object)
{
    static const char *const reveals[] = {"all", "right",     "left",          "down",
                                          "up",  "clockwise", "anticlockwise", NULL};
    int reveal = weft_field(object, "progress") ? WEFT_REVEAL_RIGHT : WEFT_REVEAL_ALL;
    bool ok = weft_field_vec2(object, "size", &desc->size) &&
              weft_field_insets(object, "insets", &desc->insets) &&
              weft_field_bool(object, "tiled", &desc->tiled) &&
              weft_field_choice(object, "reveal", reveals, &reveal) &&
              weft_field_number(object, "progress", &desc->progress);
    desc->reveal = (weft_reveal)reveal;
    return ok;
}

static bool read_timing(weft_animation_desc *animation, const json_t *object)
{
    return weft_field_number(object, "frame_seconds", &animation->frame_seconds) &&
           weft_refuse_zero(object, "frame_seconds", animation->frame_seconds == 0,
                            "leave it out for the atlas's own durations") &&
           weft_field_integer(object, "loops", WEFT_FOREVER, INT_MAX, &animation->loops) &&
           weft_refuse_zero(object, "loops", animation->loops == 0, "-1 is for ever");
}

/* Reads the keys that are applied through setters, once the sprite exists. */
static bool apply_sprite_keys(sprite_reader *r, const json_t *object)
{
    weft_vec2 anchor = {0}, offset = {0};
    /* The size is set again because the descriptor takes a side of 0 to mean that of the image. */
    return (!weft_field(object, "size") || weft_sprite_set_size(r->sprite, r->desc.size)) &&
           weft_field_vec2(object, "tile_offset", &offset) &&
           (!weft_field(object, "tile_offset") || weft_sprite_set_tile_offset(r->sprite, offset)) &&
           weft_field_vec2(object, "anchor", &anchor) &&
           (!weft_field(object, "anchor") || weft_sprite_set_anchor(r->sprite, anchor)) &&
           weft_field_with(object, "flip", read_flip, &r->sprite) &&
           read_timing(&r->animation, object) &&
           (!r->animation.name || weft_sprite_play(r->sprite, &r->animation));
}

static weft_node create_sprite(const weft_load_context *load, const json_t *object)
{
    sprite_reader r = {.load = load};
    if (read_source(&r, object) && read_layout(&r.desc, object))
        r.sprite = weft_sprite_create(load->parent, &r.desc);
    return weft_keep_node_if(
        r.sprite, r.sprite.id && apply_sprite_keys(&r, object) &&
                      weft_load_surface(
                          load, object,
                          weft_material_key_of(load->scene, weft_node_index(r.sprite)).texture));
}

static const weft_file_type file_types[] = {
    {"group", NULL, create_group},
    {"sprite",
     WEFT_KEYS(WEFT_IMAGE_KEYS, "rect", "atlas", "frame", "anchor", "flip", "animation",
               "frame_seconds", "loops", "size", "insets", "tiled", "tile_offset", "reveal",
               "progress", "batched", "normal_map", "glow_map", "green_is_down"),
     create_sprite},
    {"batch", WEFT_KEYS(WEFT_IMAGE_KEYS, "atlas"), create_batch},
    {"mesh", WEFT_KEYS(WEFT_IMAGE_KEYS, "vertices", "indices", "uvs", "colors", "batched"),
     weft_load_mesh},
    {"rect", WEFT_KEYS(WEFT_SHADING_KEYS, "size", "batched"), create_rect},
    {0},
};

const weft_file_family weft_sprite_family = {.types = file_types};
