/* Films: a stretch of a game's frames as an animated image, for a bug report or a README. */
#ifndef WEFT_FILM_H
#define WEFT_FILM_H

#include <weft/engine.h>

/* Films the frames that the director draws from now on, by the game's own time. The path's
 * extension chooses the format: ".gif" keeps 30 frames a second and 255 new colours in each, and
 * ".webp" keeps 60 and loses nothing. An exported game writes only GIF. */
WEFT_API bool weft_film_start(weft_engine engine, const char *path);

/* Saves the film, if there is one, as destroying the engine also does. A browser downloads it. */
WEFT_API bool weft_film_stop(weft_engine engine);

/* Ends the film, if there is one, and saves nothing. */
WEFT_API bool weft_film_discard(weft_engine engine);

WEFT_API bool weft_film_is_running(weft_engine engine);

#endif
