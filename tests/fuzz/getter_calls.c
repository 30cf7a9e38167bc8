/* Getters that read back what a setter set. */
#include "calls.h"

static void node_getters(void)
{
    bool x, y;
    ASKS(weft_node_batched(NODE));
    ASKS(weft_node_blend(NODE));
    ASKS(weft_node_filter(NODE));
    ASKS(weft_node_layers(NODE));
    ASKS(weft_node_shader(NODE));
    ASKS(weft_node_sorting_by_y(NODE));
    ASKS(weft_sprite_insets(SPRITE));
    ASKS(weft_sprite_texture(SPRITE));
    ASKS(weft_sprite_tile_offset(SPRITE));
    DOES(weft_sprite_flip(SPRITE, OR_NULL(&x), OR_NULL(&y)));
    ASKS(weft_rect_size(HANDLE(node, RECTS)));
    ASKS(weft_clip_size(HANDLE(node, CLIPS)));
    ASKS(weft_grid_amount(HANDLE(node, GRIDS)));
    ASKS(weft_grid_speed(HANDLE(node, GRIDS)));
    ASKS(weft_grid_time(HANDLE(node, GRIDS)));
    ASKS(weft_label_align(LABEL));
    ASKS(weft_label_anchor(LABEL));
    ASKS(weft_label_font_size(LABEL));
    ASKS(weft_label_width(LABEL));
    ASKS(weft_skeleton_speed(SKELETON));
    DOES(weft_skeleton_flip(SKELETON, OR_NULL(&x), OR_NULL(&y)));
    ASKS(weft_widget_size(WIDGET));
    ASKS(weft_interface_style(NODE));
    ASKS(weft_particles_rate(HANDLE(node, EMITTERS)));
}

static void engine_getters(void)
{
    float values[MOST_ITEMS];
    ASKS(weft_camera_bounds(CAMERA));
    ASKS(weft_camera_layers(CAMERA));
    ASKS(weft_camera_viewport(CAMERA));
    ASKS(weft_scene_background(ENGINE));
    ASKS(weft_director_fixed_step(ENGINE));
    ASKS(weft_director_overlay(ENGINE));
    ASKS(weft_film_is_running(ENGINE));
    ASKS(weft_inspector_is_open(ENGINE));
    ASKS(weft_inspector_overlays(ENGINE));
    ASKS(weft_inspector_validation(ENGINE));
    ASKS(weft_renderer_disabled(ENGINE));
    ASKS(weft_voice_pan(VOICE));
    ASKS(weft_voice_paused(VOICE));
    DOES(weft_shader_uniform(SHADER, UNIFORM, OR_NULL(&values[0]), COUNT));
    ASKS(weft_shader_texture(SHADER, UNIFORM));
}

const call_list getter_calls[] = {node_getters, engine_getters, NULL};
