/* Runs the game in a window. Given a file's name, it records your play there, for a test. */
#include "game.h"

#include <weft/inspector.h>

int main(int argc, char **argv)
{
    weft_engine engine = weft_engine_create(
        &(weft_engine_desc){.title = "Falling stars", .width = GAME_WIDTH, .height = GAME_HEIGHT});
    if (!engine.id)
        return 1;
#ifdef LIVE_ASSETS
    weft_assets_set_folder(engine, LIVE_ASSETS);
    weft_director_set_live_reload(engine, true);
#endif
#ifdef DEVELOPING
    weft_inspector_set_keys(engine, "capture.html");
#endif
    game state;
    bool ok = (argc < 2 || weft_replay_record(engine, argv[1])) && game_start(&state, engine) &&
              weft_director_run(engine);
    weft_engine_destroy(engine);
    return ok ? 0 : 1;
}
