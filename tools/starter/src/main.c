/* Runs the game in a window. */
#include "game.h"

int main(void)
{
    weft_engine engine = weft_engine_create(
        &(weft_engine_desc){.title = "Falling stars", .width = GAME_WIDTH, .height = GAME_HEIGHT});
    if (!engine.id)
        return 1;
#ifdef LIVE_ASSETS
    weft_assets_set_folder(engine, LIVE_ASSETS);
    weft_director_set_live_reload(engine, true);
#endif
    game state;
    bool ok = game_start(&state, engine) && weft_director_run(engine);
    weft_engine_destroy(engine);
    return ok ? 0 : 1;
}
