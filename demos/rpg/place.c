/* Builds a place from its level, and runs it. */
#include "place.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

weft_node rpg_instantiate(rpg_place *place, const char *prefab, weft_vec2 position)
{
    char path[64];
    (void)snprintf(path, sizeof path, "rpg/%s.json", prefab);
    weft_node node = weft_prefab_instantiate(place->props, path);
    if (weft_node_set_position(node, position))
        rpg_animate_light(place, node);
    return node;
}

rpg_actor *rpg_add_actor(rpg_place *place, const char *prefab, weft_vec2 position)
{
    if (place->actor_count == MAX_ACTORS)
        return NULL;
    weft_node node = rpg_instantiate(place, prefab, position);
    rpg_actor *actor = &place->actors[place->actor_count];
    *actor =
        (rpg_actor){node, weft_node_find(node, "body"),
                    .health = (int)weft_property_number(weft_node_properties(node), "health", 0)};
    place->actor_count += node.id != 0;
    return node.id ? actor : NULL;
}

void rpg_move(const rpg_place *place, rpg_actor *actor, weft_vec2 velocity, float seconds)
{
    const weft_vec2 feet = weft_node_position(actor->node);
    const weft_vec2 motion = weft_vec2_scale(weft_vec2_add(velocity, actor->push), seconds);
    const weft_rect box = {feet.x - 5, feet.y - 6, 10, 6};
    const weft_rect moved = weft_tilemap_move_box(place->walls, box, motion, WEFT_MOVE_SLIDE).box;
    weft_node_set_position(actor->node, (weft_vec2){moved.x + 5, moved.y + 6});
    actor->push = weft_vec2_scale(actor->push, fmaxf(1 - 6 * seconds, 0));
}

static bool add_entity(rpg_place *place, const weft_map_object *object)
{
    if (strcmp(object->name, "exit") == 0)
        place->exit = object->bounds;
    if (strstr("exit start arrival", object->name))
        return true;
    rpg_actor *actor = rpg_add_actor(place, object->name, object->position);
    if (!actor)
        return false;
    const bool has_key = strcmp(weft_property_text(object->properties, "item", ""), "key") == 0;
    actor->item = has_key ? ITEM_KEY : ITEM_POTION;
    rpg_cast(place, actor);
    return true;
}

static bool add_level(rpg_place *place, weft_node scene)
{
    const bool in_cave = place->game->progress.in_cave;
    place->lighting = weft_lighting_create(scene, &(weft_lighting_desc){.name = "world"});
    place->map = weft_tilemap_create(place->lighting,
                                     &(weft_tilemap_desc){"map", .file = "rpg/world.ldtk",
                                                          .level = in_cave ? "cave" : "village"});
    if (!place->map.id)
        return false;
    place->walls = weft_node_find(place->map, "walls");
    place->props = weft_node_find(place->map, "props");
    bool ok = weft_node_set_sorting_by_y(place->props, true);
    const weft_map_object *object;
    for (size_t i = 0; ok && (object = weft_tilemap_object_at(place->map, i)); i++)
        ok = add_entity(place, object);
    place->sparks =
        weft_particles_create(place->lighting, &(weft_particles_desc){.life = {0.35f, 0.15f},
                                                                      .size = {3, 1},
                                                                      .angle = {0, 180},
                                                                      .speed = {90, 40},
                                                                      .drag = 4});
    return ok && weft_node_set_emission(place->sparks, 1);
}

rpg_place *rpg_build_place(rpg_game *game, const char *name)
{
    weft_node scene = weft_stage_replace(
        game->engine,
        &(weft_stage_desc){.name = name, .transition = WEFT_TRANSITION_FADE, .color = INK});
    weft_node node = weft_node_create(
        scene, &(weft_node_desc){.name = "place", .user_data_size = sizeof(rpg_place)});
    rpg_place *place = node.id ? weft_node_user_data(node) : NULL;
    if (!place)
        return NULL;
    place->game = game;
    if (!add_level(place, node))
        return NULL;
    place->hud = weft_hud_create(node, &(weft_hud_desc){.name = "hud"});

    const weft_camera camera = weft_scene_camera(game->engine);
    const weft_vec2 size = weft_tilemap_details(place->map)->size;
    const weft_layer_filter look = {
        .bloom = 0.7f, .bloom_radius = 10, .bloom_threshold = 0.85f, .vignette = 0.4f};
    weft_camera_set_bounds(camera, (weft_rect){0, 0, size.x, size.y});
    weft_camera_set_filters(camera, &look, 1);
    rpg_pass_time(place, 0);
    rpg_play_music(game, game->progress.in_cave ? "rpg/cave.ogg" : "rpg/village.ogg");
    return place;
}

static void go_through_exit(rpg_game *game)
{
    game->progress.in_cave = !game->progress.in_cave;
    if (rpg_show_place(game, "arrival"))
        rpg_save(game);
}

static void update(weft_node node, float seconds, void *user_data)
{
    (void)node;
    rpg_place *place = user_data;
    rpg_game *game = place->game;
    if (place->dialogue.page) {
        rpg_update_hud(place);
        rpg_update_dialogue(place, seconds);
        return;
    }
    rpg_pass_time(place, seconds);
    rpg_update_hero(place, seconds);
    for (rpg_actor *actor = place->actors; actor < place->actors + place->actor_count; actor++) {
        if (actor->health > 0)
            rpg_update_foe(place, actor, seconds);
    }
    game->progress.position = weft_node_position(place->hero.actor.node);
    rpg_update_hud(place);
    if (game->progress.hearts <= 0)
        rpg_show_defeat(game);
    else if (weft_hitbox_overlaps(weft_hitbox_rect(place->exit),
                                  weft_hitbox_circle(game->progress.position, 1)))
        go_through_exit(game);
    else if (weft_input_pressed(game->engine, "pause"))
        rpg_show_pause(game);
    else if (weft_input_released(game->engine, "bag"))
        rpg_show_bag(game);
}

bool rpg_show_place(rpg_game *game, const char *entrance)
{
    rpg_place *place = rpg_build_place(game, game->progress.in_cave ? "cave" : "village");
    const weft_map_object *start =
        place && entrance ? weft_tilemap_find_object(place->map, entrance) : NULL;
    if (start)
        game->progress.position = start->position;
    return place && rpg_add_hero(place, game->progress.position) && rpg_add_hud(place) &&
           weft_node_set_update(weft_node_parent(place->hud), update);
}
