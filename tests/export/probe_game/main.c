/* A game that prints what happens to it, for platform.js to read. Keys give it commands. With an
 * argument, it only prints the scores of the recorded games. */
#include "demo_checks.h"

#include <weft/weft.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OVER_QUOTA = 6 << 20 /* bytes */
};

typedef struct probe {
    weft_engine engine;
    weft_save save;
    weft_vec2 size;
    float progress;
    weft_voice voice;
} probe;

static void print_text(weft_engine engine, void *text)
{
    (void)engine;
    puts(text);
}

static void print_changes(probe *state)
{
    weft_vec2 size = weft_engine_size(state->engine);
    if (size.x != state->size.x || size.y != state->size.y)
        printf("size %g %g density %g\n", size.x, size.y, weft_engine_density(state->engine));
    state->size = size;
    float progress = weft_assets_progress(state->engine);
    if (progress != state->progress)
        printf("preloaded %g\n", progress);
    state->progress = progress;
}

static void play_next_sound(probe *state)
{
    static const char *const paths[] = {"tone.ogg", "tone.mp3", "tone.flac", "pearl.wav"};
    static int played;
    weft_sound_desc desc = {.path = paths[played % 4], .music = played / 4 % 2};
    played++;
    weft_sound sound = weft_sound_create(state->engine, &desc);
    state->voice = weft_sound_loop(sound, 1, 0);
    printf("playing %s\n", desc.path);
}

static void save_too_much(const probe *state)
{
    static char text[OVER_QUOTA];
    memset(text, 'x', sizeof text - 1);
    weft_save_set_text(state->save, "name", text);
    printf("written %d\n", weft_save_write(state->save));
    weft_save_discard(state->save);
}

static void obey(probe *state, char key)
{
    if (key == 'b')
        save_too_much(state);
    else if (key == 'c')
        abort();
    else if (key == 'f')
        weft_engine_set_fullscreen(state->engine, !weft_engine_fullscreen(state->engine));
    else if (key == 'h')
        weft_voice_stop(state->voice, 0);
    else if (key == 'l')
        print_law();
    else if (key == 'n')
        weft_save_set_text(state->save, "name", "Зоя");
    else if (key == 'p')
        play_next_sound(state);
    else if (key == 'q')
        weft_engine_quit(state->engine);
    else if (key == 'r')
        print_scores();
    else if (key == 't')
        weft_input_start_text(state->engine, (weft_rect){0, 0, 1, 1});
    else if (key == 'w')
        printf("written %d\n", weft_save_write(state->save));
}

static void update(weft_node root, float seconds, void *user_data)
{
    (void)root, (void)seconds;
    probe *state = user_data;
    print_changes(state);
    const weft_input_event *event;
    for (size_t i = 0; (event = weft_input_event_at(state->engine, i)); i++) {
        if (event->type == WEFT_INPUT_PRESS)
            printf("press %s:%d at %.0f %.0f\n", event->control, event->device, event->position.x,
                   event->position.y);
        if (event->type == WEFT_INPUT_PRESS && strlen(event->control) == 1)
            obey(state, event->control[0]);
        if (event->type == WEFT_INPUT_WHEEL)
            printf("wheel %g\n", event->wheel.y);
        if (event->type == WEFT_INPUT_TEXT)
            printf("text %s\n", event->text);
    }
}

/* It stands still, and needs each library that reads files. */
static bool build_scene(weft_engine engine)
{
    weft_node root = weft_scene_root(engine);
    weft_font font = weft_font_create(engine, &(weft_font_desc){.path = "bars.ttf"});
    weft_label_desc label = {
        .text = "AV probe", .position = {20, 20}, .font = font, .font_size = 40};
    weft_sprite_desc sprite = {.image = "Zoë's \"art\"/a@b $c.png", .position = {300, 200}};
    weft_node emitter = weft_particles_create(root, &(weft_particles_desc){.file = "fountain.pex"});
    return font.id && weft_node_destroy(emitter) && weft_label_create(root, &label).id &&
           weft_sprite_create(root, &sprite).id &&
           weft_tilemap_create(root, &(weft_tilemap_desc){.file = "assets/map.tmx"}).id &&
           weft_scene_set_background(engine, weft_rgb(40, 60, 120));
}

static bool start(probe *state)
{
    static char suspended[] = "suspended", resumed[] = "resumed", restored[] = "restored";
    static const char *const preloads[] = {"tone.ogg", "star.png"};
    weft_engine engine = state->engine;
    state->save = weft_save_open(engine, &(weft_save_desc){.game = "probe"});
    printf("name %s\n", weft_save_text(state->save, "name", "none"));
    return build_scene(engine) && weft_assets_preload(engine, preloads, 2) &&
           weft_audio_has_device(engine) &&
           weft_director_add_listener(engine, WEFT_EVENT_SUSPENDED, print_text, suspended) &&
           weft_director_add_listener(engine, WEFT_EVENT_RESUMED, print_text, resumed) &&
           weft_director_add_listener(engine, WEFT_EVENT_RESTORED, print_text, restored) &&
           weft_node_set_user_data(weft_scene_root(engine), state) &&
           weft_node_set_update(weft_scene_root(engine), update);
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1) {
        print_scores();
        return 0;
    }
    probe state = {.engine = weft_engine_create(&(weft_engine_desc){.title = "<Probe>"})};
    bool ok = start(&state) && weft_director_run(state.engine);
    weft_engine_destroy(state.engine);
    return ok ? 0 : 1;
}
