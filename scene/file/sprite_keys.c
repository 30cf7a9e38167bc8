/* The types of node in scene files, and the keys particular to each. */
#include "scene_file.h"

#include <limits.h>

static weft_node create_group(const weft_load_context *loading, const json_t *object)
{
    (void)object;
    return weft_node_create(loading->parent, NULL);
}

static weft_node create_rect(const weft_load_context *loading, const json_t *object)
{
    weft_rect_desc desc = {0};
    return WEFT_REQUIRE(object, "size") && weft_field_vec2(object, "size", &desc.size)
               ? weft_rect_create(loading->parent, &desc)
               : (weft_node){0};
}

static weft_node create_batch(const weft_load_context *loading, const json_t *object)
{
    weft_batch_desc desc = {0};
    weft_sheet sheet;
    if (!weft_field_texture(loading, object, "image", &desc.texture) ||
        !weft_field_sheet(loading, object, "atlas", &sheet))
        return (weft_node){0};
    if (sheet.id) {
        uint32_t texture = weft_sheet_first_texture(loading->scene, weft_id_index(sheet.id));
        desc.texture.id = weft_texture_handle(weft_scene_renderer(loading->scene), texture).id;
    }
    return !sheet.id || desc.texture.id ? weft_batch_create(loading->parent, &desc)
                                        : (weft_node){0};
}

typedef struct sprite_reading {
    const weft_load_context *loading;
    weft_sheet sheet;
    weft_sprite_desc desc;
    weft_animation_desc animation;
    weft_node sprite;
} sprite_reading;

static bool read_frame(json_t *value, void *context)
{
    sprite_reading *r = context;
    const char *name;
    if (weft_value_text(value, &name))
        r->desc.frame = r->sheet.id ? weft_sheet_frame(r->sheet, name)
                                    : weft_frame_find(weft_scene_engine(r->loading->scene), name);
    return r->desc.frame.id != 0;
}

static bool read_cut(json_t *value, void *context)
{
    weft_rect *cut = context;
    if (!weft_value_rect(value, cut))
        return false;
    return (cut->width > 0 && cut->height > 0) ||
           weft_fail(WEFT_ERROR_FORMAT,
                     "the width and height of [x, y, width, height] must be above 0");
}

/* An animated sprite needs no frame of its own: it starts on the animation's first. */
static bool read_animation_start(json_t *value, void *context)
{
    sprite_reading *r = context;
    weft_scene *scene = r->loading->scene;
    weft_frame_sequence clip = {0};
    r->animation.sheet = r->sheet;
    bool ok = weft_value_text(value, &r->animation.name) &&
              (r->sheet.id || weft_fail(WEFT_ERROR_FORMAT, "an animation needs an \"atlas\"")) &&
              weft_sheet_sequence(scene, r->sheet, r->animation.name, &clip);
    if (ok && !r->desc.frame.id)
        r->desc.frame.id = weft_pool_id(weft_scene_frames(scene), clip.steps.items[0].frame);
    weft_array_free(&clip.steps);
    return ok;
}

static bool read_picture(sprite_reading *r, const json_t *object)
{
    bool names_frame = weft_field(object, "frame") || weft_field(object, "animation");
    bool inherits = names_frame && !weft_field(object, "atlas");
    if (!weft_field_texture(r->loading, object, "image", &r->desc.texture) ||
        !weft_field_sheet(r->loading, inherits ? r->loading->batch : object, "atlas", &r->sheet))
        return false;
    return (!r->sheet.id || names_frame || WEFT_REQUIRE(object, "frame")) &&
           weft_field_with(object, "rect", read_cut, &r->desc.rect) &&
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

static bool dress_sprite(sprite_reading *r, const json_t *object)
{
    weft_vec2 anchor = {0}, offset = {0};
    /* The descriptor took a side of 0 for the picture's own. */
    return (!weft_field(object, "size") || weft_sprite_set_size(r->sprite, r->desc.size)) &&
           weft_field_vec2(object, "tile_offset", &offset) &&
           (!weft_field(object, "tile_offset") || weft_sprite_set_tile_offset(r->sprite, offset)) &&
           weft_field_vec2(object, "anchor", &anchor) &&
           (!weft_field(object, "anchor") || weft_sprite_set_anchor(r->sprite, anchor)) &&
           weft_field_with(object, "flip", read_flip, &r->sprite) &&
           read_timing(&r->animation, object) &&
           (!r->animation.name || weft_sprite_play(r->sprite, &r->animation));
}

static weft_node create_sprite(const weft_load_context *loading, const json_t *object)
{
    sprite_reading r = {.loading = loading};
    if (read_picture(&r, object) && read_layout(&r.desc, object))
        r.sprite = weft_sprite_create(loading->parent, &r.desc);
    return weft_keep_node_if(r.sprite, r.sprite.id && dress_sprite(&r, object));
}

static const weft_file_type file_types[] = {
    {"group", NULL, create_group},
    {"sprite",
     WEFT_KEYS(WEFT_IMAGE_KEYS, "rect", "atlas", "frame", "anchor", "flip", "animation",
               "frame_seconds", "loops", "size", "insets", "tiled", "tile_offset", "reveal",
               "progress", "batched"),
     create_sprite},
    {"batch", WEFT_KEYS(WEFT_IMAGE_KEYS, "atlas"), create_batch},
    {"mesh", WEFT_KEYS(WEFT_IMAGE_KEYS, "vertices", "indices", "uvs", "colors", "batched"),
     weft_load_mesh},
    {"rect", WEFT_KEYS(WEFT_SHADING_KEYS, "size", "batched"), create_rect},
    {0},
};

const weft_file_family weft_sprite_family = {.types = file_types};
