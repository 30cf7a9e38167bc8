/* A hero that walks by named bindings, and cards to drag. */
#include "demos.h"

static void walk(weft_node hero, float seconds, void *user_data)
{
    (void)user_data;
    weft_engine engine = weft_node_engine(hero);
    weft_vec2 way = weft_input_vector(engine, "left", "right", "up", "down"),
              at = weft_node_position(hero);
    weft_node_set_position(hero,
                           (weft_vec2){at.x + 200 * way.x * seconds, at.y + 200 * way.y * seconds});
    if (weft_input_pressed(engine, "turn"))
        weft_node_set_rotation(hero, weft_node_rotation(hero) + 90);
    if (weft_input_pressed(engine, "f11"))
        weft_engine_set_fullscreen(engine, !weft_engine_fullscreen(engine));
    if (weft_input_pressed(engine, "escape"))
        weft_engine_quit(engine);
}

static void lift(weft_node card, weft_pointer_event *event, void *context)
{
    (void)event, (void)context;
    weft_node_set_scale(card, (weft_vec2){1.1f, 1.1f});
}

static void lower(weft_node card, weft_pointer_event *event, void *context)
{
    (void)event, (void)context;
    weft_node_set_scale(card, (weft_vec2){1, 1});
}

static void bring_to_top(weft_node card, weft_pointer_event *event, void *context)
{
    (void)event, (void)context;
    weft_node_set_parent(card, weft_node_parent(card));
}

static void slide(weft_node card, weft_pointer_event *event, void *context)
{
    (void)context;
    weft_vec2 at = weft_node_position(card);
    weft_node_set_position(card, (weft_vec2){at.x + event->motion.x, at.y + event->motion.y});
}

static bool add_card(weft_node parent, weft_vec2 position, weft_color color)
{
    weft_node card = weft_node_create(parent, &(weft_node_desc){"card", .position = position});
    weft_shape_desc face = {.position = {-35, -50},
                            .size = {70, 100},
                            .radius = 8,
                            .fill = color,
                            .stroke = {255, 255, 255, 255},
                            .stroke_width = 3};
    return weft_shape_create(card, &face).id &&
           weft_node_listen(card, &(weft_pointer_desc){.pressed = bring_to_top,
                                                       .dragged = slide,
                                                       .entered = lift,
                                                       .left = lower});
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node root = weft_scene_root(engine), table = weft_node_create(root, NULL);
    weft_sprite_desc hero = {.name = "hero", .image = "hero.png", .position = {160, 180}};
    weft_label_desc help = {
        .position = {320, 330},
        .anchor = {0.5f, 0.5f},
        .text = "Arrows or a stick walk, space turns, F11 fills the screen. Drag the cards."};
    return weft_input_bind(engine, "left", "arrow_left a pad_left stick_left") &&
           weft_input_bind(engine, "right", "arrow_right d pad_right stick_right") &&
           weft_input_bind(engine, "up", "arrow_up w pad_up stick_up") &&
           weft_input_bind(engine, "down", "arrow_down s pad_down stick_down") &&
           weft_input_bind(engine, "turn", "space pad_a") &&
           add_card(table, (weft_vec2){400, 160}, (weft_color){228, 90, 80, 255}) &&
           add_card(table, (weft_vec2){450, 180}, (weft_color){90, 190, 120, 255}) &&
           add_card(table, (weft_vec2){500, 200}, (weft_color){80, 150, 230, 255}) &&
           weft_label_create(root, &help).id &&
           weft_node_set_update(weft_sprite_create(root, &hero), walk);
}

const demo demo_input = {
    "input", "named bindings, and nodes that answer to the pointer", 640, 360, 0, build};
