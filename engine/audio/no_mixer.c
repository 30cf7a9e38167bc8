/* Replaces mixer.c in a build without audio. Opening returns false, so the other functions are
 * never called. */
#include "mixer.h"

bool weft_mixer_open(bool headless)
{
    (void)headless;
    return false;
}

void weft_mixer_close(void)
{
}

bool weft_mixer_load(weft_mixer_source *source, weft_bytes bytes, bool streamed)
{
    (void)source, (void)bytes, (void)streamed;
    return false;
}

void weft_mixer_unload(weft_mixer_source source)
{
    (void)source;
}

void weft_mixer_stop(int channel)
{
    (void)channel;
}

void weft_mixer_set_levels(int channel, float volume, float pan)
{
    (void)channel, (void)volume, (void)pan;
}

void weft_mixer_start(int channel, weft_mixer_source source, bool loops)
{
    (void)channel, (void)source, (void)loops;
}

void weft_mixer_pause(int channel, bool paused)
{
    (void)channel, (void)paused;
}
