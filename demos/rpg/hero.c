/* The hero: walking, swinging the sword, and using what is in reach. */
#include "place.h"

#include <math.h>

static const float SPEED = 84, REACH = 26;

bool rpg_add_hero(rpg_place *place, weft_vec2 position)
{
    const weft_engine engine = place->game->engine;
    weft_node node = rpg_instantiate(place, "hero", position);
    place->hero =
        (rpg_hero){{node, .body = weft_node_find(node, "body")},
                   weft_sheet_create(engine, &(weft_sheet_desc){.path = "rpg/hero.aseprite"}),
                   .facing = {0, 1}};
    return node.id && weft_camera_follow(weft_scene_camera(engine),
                                         &(weft_follow_desc){node, {0, -8}, .lag = 0.15f});
}

static void animate(rpg_hero *hero, bool walks)
{
    static const char *const names[][2] = {
        {"idle_side", "walk_side"}, {"idle_down", "walk_down"}, {"idle_up", "walk_up"}};
    const bool is_sideways = fabsf(hero->facing.x) > 0.5f;
    const char *name = names[is_sideways ? 0 : hero->facing.y > 0 ? 1 : 2][walks];
    if (name != hero->animation)
        weft_sprite_play(hero->actor.body, &(weft_animation_desc){hero->sheet, .name = name});
    hero->animation = name;
    weft_sprite_set_flip(hero->actor.body, is_sideways && hero->facing.x < 0, false);
}

static void swing(rpg_place *place)
{
    rpg_hero *hero = &place->hero;
    weft_node slash =
        weft_sprite_create(hero->actor.node, &(weft_sprite_desc){.position = {0, -8},
                                                                 .atlas = "rpg/slash.aseprite",
                                                                 .animation = "swing"});
    weft_sprite_set_anchor(slash, (weft_vec2){0, 0.5f});
    weft_node_set_rotation(slash, weft_vec2_angle(hero->facing));
    weft_node_set_emission(slash, 1);
    weft_node_run(slash, weft_sequence(weft_wait(0.17f), weft_destroy_self()));
    hero->swinging = 0.28f;
    rpg_play(place->game, SOUND_SWING, 1);
    rpg_strike(
        place,
        weft_vec2_add(weft_node_position(hero->actor.node), weft_vec2_scale(hero->facing, 12)), 17);
}

/* The nearest thing that can be used has an outline. */
static void look_around(rpg_place *place)
{
    rpg_hero *hero = &place->hero;
    rpg_actor *nearest = NULL;
    float least = REACH;
    for (rpg_actor *actor = place->actors; actor < place->actors + place->actor_count; actor++) {
        if (!actor->use)
            continue;
        const float distance = weft_vec2_length(weft_vec2_subtract(
            weft_node_position(actor->node), weft_node_position(hero->actor.node)));
        nearest = distance < least ? actor : nearest;
        least = fminf(least, distance);
    }
    if (hero->in_reach && hero->in_reach != nearest && hero->in_reach->node.id)
        weft_node_set_outline(hero->in_reach->body, 0, CREAM);
    if (nearest)
        weft_node_set_outline(nearest->body, 1, CREAM);
    hero->in_reach = nearest;
}

void rpg_update_hero(rpg_place *place, float seconds)
{
    rpg_hero *hero = &place->hero;
    const weft_engine engine = place->game->engine;
    const weft_vec2 heading = weft_input_vector(engine, "go_left", "go_right", "go_up", "go_down");
    const bool walks = weft_vec2_length(heading) > 0, acts = weft_input_pressed(engine, "act");
    hero->swinging -= seconds;
    hero->invulnerable -= seconds;
    if (walks)
        hero->facing = weft_vec2_normalize(heading);
    rpg_move(place, &hero->actor, weft_vec2_scale(heading, hero->swinging > 0 ? SPEED / 3 : SPEED),
             seconds);
    look_around(place);
    if (acts && hero->in_reach)
        hero->in_reach->use(place, hero->in_reach);
    else if (acts && hero->swinging <= 0 && rpg_slot_of(place->game, ITEM_SWORD))
        swing(place);
    animate(hero, walks && !place->dialogue.page);
}

void rpg_hurt_hero(rpg_place *place, weft_vec2 direction)
{
    rpg_hero *hero = &place->hero;
    if (hero->invulnerable > 0)
        return;
    place->game->progress.hearts--;
    hero->invulnerable = 1.2f;
    hero->actor.push = weft_vec2_scale(direction, 200);
    rpg_flash(hero->actor.body, weft_rgb(255, 60, 60), hero->invulnerable);
    rpg_play(place->game, SOUND_HURT, 1);
    weft_camera_shake(weft_scene_camera(place->game->engine), 4, 0.3f);
}
