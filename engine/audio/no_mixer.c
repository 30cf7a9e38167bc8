/* Stands in for mixer.c and compressed.c in a build without audio. It never opens and supports no
 * format, so the rest is never called. */
#include "mixer.h"

#include "compressed.h"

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

void weft_mixer_start(int channel, weft_mixer_source source, bool loops, float overlap)
{
    (void)channel, (void)source, (void)loops, (void)overlap;
}

void weft_mixer_set_pitch(int channel, float pitch)
{
    (void)channel, (void)pitch;
}

void weft_mixer_pause(int channel, bool paused)
{
    (void)channel, (void)paused;
}

bool weft_compressed_is_supported(void)
{
    return false;
}

bool weft_compressed_measure(weft_bytes file, double max_seconds, weft_sound_format *format)
{
    (void)file, (void)max_seconds, (void)format;
    return false;
}
