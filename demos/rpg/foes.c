/* Slimes, bats and their king. Each one's numbers are the properties of its prefab. */
#include "place.h"

static const float SIGHT = 100, LUNGE_EVERY = 2.4f, WIND_UP = 0.6f;

static float number(const rpg_actor *foe, const char *name)
{
    return (float)weft_property_number(weft_node_properties(foe->node), name, 0);
}

static bool is_king(const rpg_actor *foe)
{
    return weft_property_bool(weft_node_properties(foe->node), "lunges", false);
}

static void fade_flash(weft_node body, float alpha, void *context)
{
    (void)context;
    weft_color color = weft_node_flash(body);
    color.a = (uint8_t)alpha;
    weft_node_set_flash(body, color);
}

void rpg_flash(weft_node body, weft_color color, float seconds)
{
    weft_node_cancel_runs(body);
    weft_node_set_flash(body, color);
    weft_node_run(body, weft_tween_with(fade_flash, NULL, color.a, 0, seconds));
}

static void set_dissolve(weft_node node, float amount, void *context)
{
    (void)context;
    weft_node_set_dissolve(node, amount);
}

void rpg_dissolve(rpg_actor *actor)
{
    weft_node_run(actor->node, weft_sequence(weft_tween_with(set_dissolve, NULL, 0, 1, 0.5f),
                                             weft_destroy_self()));
    *actor = (rpg_actor){.health = 0};
}

/* He stands still and glows before each lunge. Says whether he is doing that. */
static bool wind_up(rpg_actor *king, weft_vec2 direction, float seconds)
{
    const float start = LUNGE_EVERY - WIND_UP, before = king->timer;
    king->timer += seconds;
    if (before < start && king->timer >= start)
        rpg_flash(king->body, GOLD, WIND_UP);
    if (king->timer >= LUNGE_EVERY) {
        king->timer = 0;
        king->push = weft_vec2_scale(direction, 380);
    }
    return king->timer >= start;
}

static void draw_health(const rpg_actor *foe)
{
    const float width = 2 * number(foe, "radius"), top = -width - 12;
    const float left = width * (float)foe->health / number(foe, "health");
    if (left < width) {
        weft_immediate_rect(foe->node, 1, (weft_rect){-width / 2 - 1, top - 1, width + 2, 4}, INK);
        weft_immediate_rect(foe->node, 1, (weft_rect){-width / 2, top, left, 2},
                            weft_rgb(255, 80, 80));
    }
}

void rpg_update_foe(rpg_place *place, rpg_actor *foe, float seconds)
{
    const weft_vec2 feet = weft_node_position(foe->node);
    const weft_vec2 to_hero = weft_vec2_subtract(weft_node_position(place->hero.actor.node), feet);
    const weft_vec2 direction = weft_vec2_normalize(to_hero);
    const float distance = weft_vec2_length(to_hero);
    weft_hit wall;
    bool chases =
        distance < SIGHT &&
        !weft_tilemap_cast_ray(place->walls, (weft_vec2){feet.x, feet.y - 3}, to_hero, &wall);
    if (chases && is_king(foe))
        chases = !wind_up(foe, direction, seconds);
    rpg_move(place, foe, weft_vec2_scale(direction, chases ? number(foe, "speed") : 0), seconds);
    if (distance < number(foe, "radius") + 3)
        rpg_hurt_hero(place, direction);
    draw_health(foe);
}

static void wound(rpg_place *place, rpg_actor *foe)
{
    const weft_vec2 feet = weft_node_position(foe->node);
    const weft_vec2 away = weft_vec2_subtract(feet, weft_node_position(place->hero.actor.node));
    const bool has_ember = is_king(foe);
    foe->push = weft_vec2_scale(weft_vec2_normalize(away), has_ember ? 110 : 220);
    rpg_flash(foe->body, CREAM, 0.25f);
    rpg_play(place->game, SOUND_HIT, has_ember ? 0.6f : 1);
    weft_particles_burst(place->sparks,
                         &(weft_burst_desc){10, {feet.x, feet.y - 8}, .color = GOLD});
    if (--foe->health > 0)
        return;
    rpg_dissolve(foe);
    rpg_actor *ember = has_ember ? rpg_add_actor(place, "ember", feet) : NULL;
    if (ember) {
        rpg_cast(place, ember);
        weft_camera_shake(weft_scene_camera(place->game->engine), 6, 0.7f);
    }
}

void rpg_strike(rpg_place *place, weft_vec2 center, float radius)
{
    for (rpg_actor *foe = place->actors; foe < place->actors + place->actor_count; foe++) {
        if (foe->health > 0 &&
            weft_hitbox_overlaps(
                weft_hitbox_circle(center, radius),
                weft_hitbox_circle(weft_node_position(foe->node), number(foe, "radius"))))
            wound(place, foe);
    }
}
