/* Stands in for mixer.c in a build without audio. It never opens, so the rest is never called. */
#include "mixer.h"

bool weft_mixer_open(bool headless)
{
    (void)headless;
    return false;
}

void weft_mixer_close(void)
{
}

bool weft_mixer_load(weft_mixer_clip *clip, weft_bytes bytes, bool streamed)
{
    (void)clip, (void)bytes, (void)streamed;
    return false;
}

void weft_mixer_unload(weft_mixer_clip clip)
{
    (void)clip;
}

void weft_mixer_stop(int channel)
{
    (void)channel;
}

void weft_mixer_set_levels(int channel, float volume, float pan)
{
    (void)channel, (void)volume, (void)pan;
}

void weft_mixer_start(int channel, weft_mixer_clip clip, bool loops)
{
    (void)channel, (void)clip, (void)loops;
}

void weft_mixer_pause(int channel, bool paused)
{
    (void)channel, (void)paused;
}
