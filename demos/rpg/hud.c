/* Hearts, the goal, the prompt and the mini-map. */
#include "place.h"

#include <stdlib.h>

static const float MAP_SCALE = 4.0f / 3; /* design units to a cell */

/* One texel to a cell, in the colours that the editor gives the level and the kinds of wall. */
static weft_texture paint_map(const rpg_place *place)
{
    const weft_tilemap_info *info = weft_tilemap_details(place->walls);
    const weft_color floor = weft_tilemap_details(place->map)->background;
    weft_color *texels = calloc((size_t)info->columns * (size_t)info->rows, sizeof *texels);
    for (int i = 0; texels && i < info->columns * info->rows; i++) {
        const weft_cell cell = {i % info->columns, i / info->columns};
        const weft_tile wall = weft_tilemap_tile(place->walls, cell);
        texels[i] = wall ? weft_property_color(weft_tilemap_tile_properties(place->walls, wall),
                                               "color", INK)
                         : floor;
    }
    weft_texture texture = weft_texture_create(
        place->game->engine,
        &(weft_texture_desc){.width = info->columns, .height = info->rows, .pixels = texels});
    free(texels);
    return texture;
}

static void mark_on_map(const rpg_place *place, weft_node node, weft_color color)
{
    const float cell = weft_tilemap_details(place->walls)->cell_size.x;
    weft_immediate_circle(place->mini_map, 1, weft_vec2_scale(weft_node_position(node), 1 / cell),
                          0.9f, color);
}

void rpg_update_hud(rpg_place *place)
{
    for (int i = 0; i < MAX_HEARTS; i++)
        weft_node_set_flash(place->hearts[i],
                            i < place->game->progress.hearts ? (weft_color){0} : INK);
    for (rpg_actor *actor = place->actors; actor < place->actors + place->actor_count; actor++) {
        if (actor->use || actor->health > 0)
            mark_on_map(place, actor->node, actor->use ? GOLD : weft_rgb(255, 80, 80));
    }
    mark_on_map(place, place->hero.actor.node, weft_rgb(255, 255, 255));
    weft_label_set_text(place->goal, rpg_goal(place->game));

    const rpg_actor *thing = place->dialogue.page ? NULL : place->hero.in_reach;
    if (thing && thing->use)
        weft_label_printf(place->prompt, "%s: %s", rpg_key_for(place->game, "act"), thing->verb);
    else
        weft_label_set_text(place->prompt, "");
}

static weft_node add_caption(weft_node hud, const char *name, weft_vec2 position, float anchor)
{
    return weft_label_create(hud, &(weft_label_desc){name, position, .font_size = 8, .color = CREAM,
                                                     .anchor = {anchor, 0}, .outline = 0.8f,
                                                     .outline_color = INK});
}

bool rpg_add_hud(rpg_place *place)
{
    weft_texture map = paint_map(place);
    if (!map.id)
        return false;
    const float left = SCREEN_WIDTH - 6 - MAP_SCALE * weft_texture_size(map).x;
    place->mini_map =
        weft_sprite_create(place->hud, &(weft_sprite_desc){"mini-map", {left, 6}, .texture = map});
    weft_texture_destroy(map);
    weft_sprite_set_anchor(place->mini_map, (weft_vec2){0, 0});
    weft_node_set_scale(place->mini_map, (weft_vec2){MAP_SCALE, MAP_SCALE});
    weft_node_set_outline(place->mini_map, 1, weft_rgb(201, 138, 44));
    place->goal = add_caption(place->hud, "goal", (weft_vec2){7, 17}, 0);
    place->prompt = add_caption(place->hud, "prompt", (weft_vec2){SCREEN_WIDTH / 2.0f, 196}, 0.5f);
    for (int i = 0; i < MAX_HEARTS; i++)
        place->hearts[i] =
            weft_sprite_create(place->hud, &(weft_sprite_desc){.position = {11 + 10 * (float)i, 10},
                                                               .image = "rpg/heart.png"});
    return place->hearts[MAX_HEARTS - 1].id;
}
