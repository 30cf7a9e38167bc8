/* The best score, which outlives the program. */
#include "game.h"

#include <limits.h>

int wick_best_score(const wick_game *game)
{
    /* Players can edit the file. */
    double best = game->save.id ? weft_save_number(game->save, "best", 0) : 0;
    return best > 0 && best <= INT_MAX ? (int)best : 0;
}

bool wick_record_score(wick_game *game)
{
    if (!game->save.id || game->score <= wick_best_score(game))
        return false;
    weft_save_set_number(game->save, "best", game->score);
    weft_save_write(game->save);
    return true;
}
