/* Keeps the game's locale away from the numbers that Weft reads and writes. */
#ifndef ENGINE_PLATFORM_C_LOCALE_H
#define ENGINE_PLATFORM_C_LOCALE_H

#include <stdbool.h>

/* Runs `work` with this thread in the "C" locale, whose decimal separator is a point. */
bool weft_with_c_locale(bool (*work)(void *context), void *context);

#endif
