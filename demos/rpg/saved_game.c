/* Writes the player's progress to the save, and reads it back. */
#include "game.h"

#include <math.h>
#include <string.h>

bool rpg_save(rpg_game *game)
{
    const rpg_progress *progress = &game->progress;
    char bag[BAG_SLOTS + 1] = "";
    for (int i = 0; i < BAG_SLOTS; i++)
        bag[i] = (char)('0' + progress->bag[i]);
    return game->save.id && weft_save_set_number(game->save, "in_cave", progress->in_cave) &&
           weft_save_set_number(game->save, "x", progress->position.x) &&
           weft_save_set_number(game->save, "y", progress->position.y) &&
           weft_save_set_number(game->save, "hour", progress->hour) &&
           weft_save_set_number(game->save, "hearts", progress->hearts) &&
           weft_save_set_number(game->save, "deeds", progress->deeds) &&
           weft_save_set_text(game->save, "items", bag) && weft_save_write(game->save);
}

bool rpg_has_save(const rpg_game *game)
{
    return game->save.id && strlen(weft_save_text(game->save, "items", "")) == BAG_SLOTS;
}

/* The player may have edited the file. */
static float read_between(const rpg_game *game, const char *key, double low, double high)
{
    return (float)fmin(fmax(weft_save_number(game->save, key, low), low), high);
}

void rpg_load(rpg_game *game)
{
    const char *bag = weft_save_text(game->save, "items", "");
    game->progress = (rpg_progress){
        .in_cave = read_between(game, "in_cave", 0, 1) > 0,
        .position = {read_between(game, "x", 0, 4096), read_between(game, "y", 0, 4096)},
        .hour = read_between(game, "hour", 0, 24),
        .hearts = (int)read_between(game, "hearts", 1, MAX_HEARTS),
        .deeds = (uint32_t)read_between(game, "deeds", 0, 2 * LIT_HEARTH - 1)};
    for (int i = 0; i < BAG_SLOTS && bag[i]; i++)
        game->progress.bag[i] =
            bag[i] > '0' && bag[i] < '0' + ITEM_COUNT ? (rpg_item)(bag[i] - '0') : ITEM_NONE;
}
