/* Sets and reads a sprite's layout: its size, nine-slice insets, tiling and progress. slices.c
 * turns the layout into geometry. */
#include "sprites.h"

static const weft_sprite_layout default_layout = {.size = {-1, -1}, .progress = 1};

static weft_sprite_layout layout_of(const weft_scene *scene, uint32_t sprite)
{
    const weft_sprite_state *state = weft_sprite_state_of(scene, sprite);
    return state && state->has_layout ? state->layout : default_layout;
}

static bool set_layout(weft_scene *scene, uint32_t sprite, const weft_sprite_layout *layout)
{
    weft_sprite_source source = weft_sprite_source_of(scene, sprite);
    weft_sprite_state *state = weft_sprite_layout_check(scene, layout, source) &&
                                       weft_feature_need(scene, &weft_sprite_feature)
                                   ? weft_node_need_kind_state(scene, sprite, sizeof *state)
                                   : NULL;
    if (!state)
        return false;
    state->has_layout = true;
    state->layout = *layout;
    state->source = source;
    return weft_sprite_show(scene, sprite, source);
}

static bool check_size(weft_vec2 size)
{
    return weft_check_rect(weft_rect_of_size(size), "a sprite");
}

static bool check_insets(const weft_scene *scene, uint32_t sprite, weft_insets insets)
{
    weft_vec2 size = weft_sprite_source_frame(scene, weft_sprite_source_of(scene, sprite)).size;
    return (insets.left >= 0 && insets.top >= 0 && insets.right >= 0 && insets.bottom >= 0 &&
            insets.left + insets.right <= size.x && insets.top + insets.bottom <= size.y) ||
           weft_fail(WEFT_ERROR_ARGUMENT,
                     "insets of left %g, top %g, right %g and bottom %g do not fit in an image of "
                     "%g x %g",
                     (double)insets.left, (double)insets.top, (double)insets.right,
                     (double)insets.bottom, (double)size.x, (double)size.y);
}

static bool set_layout_progress(weft_sprite_layout *layout, float progress)
{
    layout->progress = weft_clamp(progress, 0, 1);
    return weft_check_finite(&progress, 1, "a sprite's progress");
}

bool weft_sprite_init_layout(weft_scene *scene, uint32_t sprite, const weft_sprite_desc *desc)
{
    weft_insets insets = desc->insets;
    if (desc->size.x == 0 && desc->size.y == 0 && !desc->tiled && !desc->reveal &&
        weft_insets_are_zero(insets))
        return true;
    if ((unsigned)desc->reveal > WEFT_REVEAL_ANTICLOCKWISE)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_REVEAL_ value", (int)desc->reveal);
    weft_sprite_layout layout = {
        {desc->size.x > 0 ? desc->size.x : -1, desc->size.y > 0 ? desc->size.y : -1},
        insets,
        desc->tiled,
        .reveal = desc->reveal};
    return check_size(desc->size) && check_insets(scene, sprite, insets) &&
           set_layout_progress(&layout, desc->reveal ? desc->progress : 1) &&
           set_layout(scene, sprite, &layout);
}

bool weft_sprite_set_size(weft_node sprite, weft_vec2 size)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene || !check_size(size))
        return false;
    weft_sprite_layout layout = layout_of(scene, weft_node_index(sprite));
    layout.size = size;
    return set_layout(scene, weft_node_index(sprite), &layout);
}

bool weft_sprite_set_insets(weft_node sprite, weft_insets insets)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene || !check_insets(scene, weft_node_index(sprite), insets))
        return false;
    weft_sprite_layout layout = layout_of(scene, weft_node_index(sprite));
    layout.insets = insets;
    return set_layout(scene, weft_node_index(sprite), &layout);
}

weft_insets weft_sprite_insets(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene ? layout_of(scene, weft_node_index(sprite)).insets : (weft_insets){0};
}

bool weft_sprite_set_tile_offset(weft_node sprite, weft_vec2 offset)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene || !weft_check_vec2(offset, "a tile offset"))
        return false;
    weft_sprite_layout layout = layout_of(scene, weft_node_index(sprite));
    layout.tiled = true;
    layout.tile_offset = offset;
    return set_layout(scene, weft_node_index(sprite), &layout);
}

weft_vec2 weft_sprite_tile_offset(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene ? layout_of(scene, weft_node_index(sprite)).tile_offset : (weft_vec2){0};
}

bool weft_sprite_set_progress(weft_node sprite, float progress)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene)
        return false;
    weft_sprite_layout layout = layout_of(scene, weft_node_index(sprite));
    if (layout.reveal && layout.progress == progress)
        return true;
    layout.reveal = layout.reveal ? layout.reveal : WEFT_REVEAL_RIGHT;
    return set_layout_progress(&layout, progress) &&
           set_layout(scene, weft_node_index(sprite), &layout);
}

float weft_sprite_progress(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene ? layout_of(scene, weft_node_index(sprite)).progress : 0;
}
