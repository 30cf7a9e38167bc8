/* A headless program that makes a sound, for the manual's command that captures one. */
#include <weft/sound.h>

#include <time.h>

int main(void)
{
    weft_engine engine = weft_engine_create(&(weft_engine_desc){.headless = true});
    weft_sound_desc desc = {.samples = (float[]){0.5f, -0.5f}, .sample_count = 2};
    bool plays = weft_sound_loop(weft_sound_create(engine, &desc), 1, 0).id;
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
    weft_engine_destroy(engine);
    return plays ? 0 : 1;
}
