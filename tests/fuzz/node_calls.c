/* Random calls to what every node has: the tree, its pose and look, actions and callbacks. */
#include "calls.h"

#define NODE_PAIR OR_NULL(((weft_node[]){NODE, NODE}))
#define ON_POINTER MAYBE(&on_pointer)

static void on_draw(weft_node node, void *context)
{
    static const call_list commands[] = {command_calls, NULL};
    take_turn(commands);
    on_node(node, context);
}

static void on_destroy(void *context)
{
    on_node(root, context);
}

static void on_pointer(weft_node node, weft_pointer_event *event, void *context)
{
    event->handled = BOOL;
    on_node(node, context);
}

static weft_action any_change(void)
{
    static float tweened;
    switch (random_below(&dice, 17)) {
    /* clang-format off */
    case 0: return weft_move_to(POINT, SHARE);
    case 1: return weft_move_by(POINT, SHARE);
    case 2: return weft_rotate_to(NUMBER, SHARE);
    case 3: return weft_rotate_by(NUMBER, SHARE);
    case 4: return weft_scale_to(SIZE, SHARE);
    case 5: return weft_scale_by((weft_vec2){SHARE, SHARE}, SHARE);
    case 6: return weft_fade_to(SHARE, SHARE);
    case 7: return weft_tint_to(COLOR, SHARE);
    case 8: return weft_jump_by(POINT, NUMBER, SHARE);
    case 9: return weft_move_along(any_points(), COUNT, SHARE);
    case 10: return weft_play_frames(SHEET, any_of("letter"), SHARE);
    case 11: return weft_tween(OR_NULL(&tweened), NUMBER, SHARE);
    case 12: return weft_tween_with(OR_NULL(on_update), NULL, NUMBER, NUMBER, SHARE);
    case 13: return weft_wait(SHARE);
    case 14: return weft_call(OR_NULL(on_node), NULL);
    case 15: return BOOL ? weft_show() : weft_hide();
    default: return weft_destroy_self();
        /* clang-format on */
    }
}

static weft_action any_action(int depth)
{
    switch (depth ? random_below(&dice, 8) : 7) {
    /* clang-format off */
    case 0: return weft_sequence(any_action(depth - 1), any_action(depth - 1));
    case 1: return weft_together(any_action(depth - 1), any_action(depth - 1));
    case 2: return weft_repeat(any_integer(-1, 3), any_action(depth - 1));
    case 3: return weft_reverse(any_action(depth - 1));
    case 4: return weft_there_and_back(any_action(depth - 1));
    case 5: return weft_ease(UP_TO(30), any_action(depth - 1));
    case 6: return weft_sequence_of(NULL, RARELY(COUNT));
    default: return any_change();
        /* clang-format on */
    }
}

static void tree(void)
{
    char path[MOST_ITEMS];
    MAKES(NODES, weft_scene_root(ENGINE));
    MAKES(NODES, weft_node_create(NODE, DESC(node, PLACED, .destroy = MAYBE(&on_destroy),
                                             .user_data_size = MAYBE(COUNT))));
    MAKES(CUSTOM_NODES, weft_node_create(NODE, DESC(node, PLACED, NULL, "own", on_draw, on_destroy,
                                                    MAYBE(RECT), BOOL)));
    DOES(weft_node_redraw(HANDLE(node, CUSTOM_NODES), RECT));
    DOES(weft_node_load(NODE, any_of("clip.scene.json layer.scene.json widgets.scene.json")));
    MAKES(NODES, weft_prefab_instantiate(NODE, any_of("lighting.scene.json effects.scene.json")));
    ASKS(weft_node_properties(NODE));
    DOES(weft_node_destroy(NODE));
    DOES(weft_node_engine(NODE).id);
    DOES(weft_node_type(NODE));
    ASKS(keep_handle(NODES, weft_node_parent(NODE).id));
    ASKS(keep_handle(NODES, weft_node_first_child(NODE).id));
    ASKS(keep_handle(NODES, weft_node_next_sibling(NODE).id));
    for (int i = 0; i < 4; i++)
        DOES(weft_node_set_parent(NODE, NODE));
    DOES(weft_node_set_z(NODE, any_integer(-2, 2)));
    DOES(weft_node_set_global_z(NODE, NUMBER));
    DOES(weft_node_set_sorting_by_y(NODE, BOOL));
    DOES(weft_node_set_name(NODE, NAME));
    DOES(weft_node_name(NODE));
    ASKS(keep_handle(NODES, weft_node_find(NODE, NAME).id));
    ASKS(weft_node_path(NODE, OR_NULL(&path[0]), COUNT));
    DOES(weft_node_set_user_data(NODE, NULL));
    ASKS(weft_node_user_data(NODE));
    ASKS(weft_node_z(NODE));
    ASKS(weft_node_global_z(NODE));
    DOES(weft_node_pin(NODE, (weft_vec2){SHARE, SHARE}, POINT));
    DOES(weft_node_unpin(NODE));
}

static void pose_and_look(void)
{
    DOES(weft_node_set_position(NODE, POINT));
    DOES(weft_node_teleport(NODE, POINT));
    DOES(weft_node_set_rotation(NODE, NUMBER));
    DOES(weft_node_set_scale(NODE, (weft_vec2){any_number(-2, 2), any_number(-2, 2)}));
    DOES(weft_node_set_skew(NODE, POINT));
    DOES(weft_nodes_set_position(NODE_PAIR, any_points(), COUNT % 3));
    DOES(weft_nodes_set_rotation(NODE_PAIR, any_numbers(), COUNT % 3));
    DOES(weft_nodes_set_scale(NODE_PAIR, any_points(), COUNT % 3));
    DOES(weft_nodes_set_color(NODE_PAIR, OR_NULL(((weft_color[]){COLOR, COLOR})), COUNT % 3));
    DOES(weft_nodes_set_opacity(NODE_PAIR, any_numbers(), COUNT % 3));
    ASKS(weft_node_position(NODE));
    ASKS(weft_node_rotation(NODE));
    ASKS(weft_node_scale(NODE));
    ASKS(weft_node_skew(NODE));
    ASKS(weft_node_world_transform(NODE));
    ASKS(weft_node_to_world(NODE, POINT));
    ASKS(weft_node_from_world(NODE, POINT));
    ASKS(weft_node_to_screen(NODE, POINT));
    ASKS(weft_node_from_screen(NODE, POINT));
    ASKS(weft_node_bounds(NODE));
    DOES(weft_node_set_visible(NODE, !one_in(4)));
    DOES(weft_node_set_layers(NODE, BITS));
    DOES(weft_node_set_color(NODE, COLOR));
    DOES(weft_node_set_opacity(NODE, SHARE));
    DOES(weft_node_set_blend(NODE, UP_TO(3)));
    ASKS(weft_blend_custom(UP_TO(9), UP_TO(9), UP_TO(9), UP_TO(9)));
    DOES(weft_node_set_shader(NODE, SHADER));
    DOES(weft_node_set_filter(NODE, UP_TO(2)));
    DOES(weft_node_set_batched(NODE, BOOL));
    ASKS(weft_node_visible(NODE));
    ASKS(weft_node_color(NODE));
    ASKS(weft_node_opacity(NODE));
    ASKS(weft_node_material(NODE));
}

static void behaviour(void)
{
    DOES(weft_node_set_update(NODE, OR_NULL(on_update)));
    DOES(weft_node_set_fixed_update(NODE, OR_NULL(on_update)));
    DOES(weft_node_set_paused(NODE, one_in(4)));
    DOES(weft_node_set_time_scale(NODE, any_number(0, 2)));
    ASKS(weft_node_paused(NODE));
    ASKS(weft_node_time_scale(NODE));
    ASKS(weft_node_time_rate(NODE));
    for (int depth = 0; depth < 5; depth++)
        MAKES(RUNS, weft_node_run(NODE, any_action(depth)));
    MAKES(RUNS, weft_node_after(NODE, SHARE, OR_NULL(on_node), NULL));
    MAKES(RUNS, weft_node_every(NODE, SHARE, OR_NULL(on_node), NULL));
    ASKS(weft_run_cancel(HANDLE(run, RUNS)));
    ASKS(weft_run_is_active(HANDLE(run, RUNS)));
    DOES(weft_node_cancel_runs(NODE));
    ASKS(weft_easing_apply(UP_TO(30), SHARE));
    DOES(weft_node_listen(NODE,
                          DESC(pointer, ON_POINTER, ON_POINTER, ON_POINTER, ON_POINTER, ON_POINTER,
                               ON_POINTER, ON_POINTER, ON_POINTER, ON_POINTER, NULL, MAYBE(RECT))));
    DOES(weft_node_stop_listening(NODE));
}

static void on_corner(weft_grid_point *point, void *context)
{
    point->position.x += NUMBER;
    point->opacity = SHARE;
    on_node(root, context);
}

static void containers(void)
{
    static const float matrix[20] = {1};
    MAKES(CLIPS, weft_clip_create(NODE, DESC(clip, PLACED, SIZE, BOOL, SHARE)));
    DOES(weft_clip_set_size(HANDLE(node, CLIPS), SIZE));
    MAKES(NODES, weft_clip_mask(HANDLE(node, CLIPS)));
    MAKES(LAYERS, weft_layer_create(NODE, DESC(layer, PLACED, MAYBE(SIZE), MAYBE(SHARE))));
    DOES(weft_layer_set_filters(
        HANDLE(node, BOOL ? LAYERS : GRIDS),
        OR_NULL((&(weft_layer_filter){MAYBE(LENGTH), MAYBE(&matrix[0]), MAYBE(SHADER)})), BOOL));
    MAKES(GRIDS, weft_grid_create(NODE, DESC(grid, PLACED, MAYBE(SIZE), INTEGER, INTEGER, UP_TO(5),
                                             SHARE, SHARE, BOOL, MAYBE(&on_corner))));
    DOES(weft_grid_set_amount(HANDLE(node, GRIDS), SHARE));
    DOES(weft_grid_set_time(HANDLE(node, GRIDS), SHARE));
    DOES(weft_grid_set_speed(HANDLE(node, GRIDS), NUMBER));
    MAKES(NODES, weft_parallax_create(NODE, DESC(parallax, PLACED, {SHARE, SHARE}, MAYBE(SIZE))));
    MAKES(NODES, weft_y_sort_create(NODE, DESC(y_sort, PLACED)));
    MAKES(NODES, weft_hud_create(NODE, DESC(hud, PLACED)));
}

#define LIGHTING HANDLE(node, LIGHTINGS)
#define LIGHT_DESC                                                                                 \
    DESC(light, PLACED, LENGTH, COLOR, MAYBE(SHARE), MAYBE(LENGTH), one_in(4), UP_TO(2),           \
         MAYBE(SHARE), MAYBE(LENGTH), RARELY(IMAGE), MAYBE(TEXTURE))

static void lights_and_effects(void)
{
    const weft_color colors[MOST_ITEMS] = {{255, 255, 255, 255}};
    MAKES(LIGHTINGS, weft_lighting_create(NODE, DESC(lighting, PLACED, COLOR)));
    DOES(weft_lighting_set_ambient(LIGHTING, COLOR));
    ASKS(weft_lighting_ambient(LIGHTING));
    MAKES(LIGHTS, weft_light_create(BOOL ? LIGHTING : NODE, LIGHT_DESC));
    DOES(weft_light_set(HANDLE(node, LIGHTS), LIGHT_DESC));
    MAKES(NODES, weft_occluder_create(BOOL ? LIGHTING : NODE,
                                      DESC(occluder, PLACED, any_points(), COUNT, MAYBE(SIZE))));
    DOES(weft_texture_set_surface(TEXTURE, DESC(surface, MAYBE(TEXTURE), MAYBE(TEXTURE), BOOL)));
    DOES(weft_texture_set_surface_suffixes(
        ENGINE, OR_NULL((&(weft_surface_suffixes){any_of("_n"), MAYBE(NAME), BOOL}))));
    DOES(weft_node_set_flash(NODE, COLOR));
    DOES(weft_node_set_dissolve(NODE, SHARE));
    DOES(weft_node_set_emission(NODE, SHARE));
    DOES(weft_node_set_palette(NODE, OR_NULL(&colors[0]), OR_NULL(&colors[0]), COUNT));
    DOES(weft_node_set_outline(NODE, LENGTH, COLOR));
    DOES(weft_node_set_shadow(NODE, POINT, COLOR));
    ASKS(weft_node_flash(NODE));
    ASKS(weft_node_dissolve(NODE));
    ASKS(weft_node_emission(NODE));
    DOES(weft_camera_set_filters(CAMERA,
                                 OR_NULL((&(weft_layer_filter){.bloom = MAYBE(SHARE),
                                                               MAYBE(LENGTH),
                                                               MAYBE(SHARE),
                                                               SHARE,
                                                               SHARE,
                                                               SHARE,
                                                               RARELY(TEXTURE),
                                                               SHARE})),
                                 BOOL));
}

const call_list node_calls[] = {tree,       pose_and_look,      behaviour,
                                containers, lights_and_effects, NULL};
