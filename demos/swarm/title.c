/* The title screen: a shoal wheels about the kraken. */
#include "screens.h"
#include "vectors.h"

enum {
    RINGS = 17
};

/* Turning a group turns every fish in it. */
static void add_shoal(weft_node scene)
{
    static const char *const species[] = {"mite", "mite", "jelly", "mite", "mite", "dart"};
    weft_sheet art = swarm_art(weft_node_engine(scene));
    weft_random dice = {3};
    for (int i = 0; i < RINGS; i++) {
        weft_node ring = weft_node_create(scene, NULL);
        weft_node_set_opacity(ring, 0.35f + 0.9f * (float)i / RINGS);
        weft_node_run(ring, weft_repeat(WEFT_FOREVER, weft_rotate_by(360, 24 + 3 * (float)i)));
        for (int count = 22 + 6 * i, n = 0; n < count; n++) {
            weft_vec2 out =
                heading(360 * ((float)n + weft_random_float(&dice, 0, 0.7f)) / (float)count);
            float radius = 520 + 28 * (float)i + weft_random_float(&dice, -12, 12);
            weft_node fish = weft_sprite_create(
                ring, &(weft_sprite_desc){.position = weft_vec2_scale(out, radius),
                                          .frame = weft_sheet_frame(art, species[i % 6])});
            weft_node_set_rotation(fish, weft_vec2_angle(out) + 90);
            weft_sprite_play(fish,
                             &(weft_animation_desc){.sheet = art,
                                                    .name = species[i % 6],
                                                    .speed = weft_random_float(&dice, 0.7f, 1.3f)});
        }
    }
}

static void play(weft_node button, void *context)
{
    (void)context;
    swarm_open_play(weft_node_engine(button), WEFT_TRANSITION_GRID, 0);
}

static void quit(weft_node button, void *context)
{
    (void)context;
    weft_engine_quit(weft_node_engine(button));
}

static void add_panel(weft_node scene)
{
    weft_node panel = weft_hud_create(scene, &(weft_hud_desc){"panel", {SCREEN_WIDTH / 2.0f, 0}});
    weft_node logo = weft_sprite_create(
        panel, &(weft_sprite_desc){.image = "swarm/logo.png", .position = {0, 400}});
    weft_action bob = weft_ease(WEFT_EASE_IN_OUT_SINE, weft_move_by((weft_vec2){0, -8}, 1.6f));
    weft_node_run(logo, weft_repeat(WEFT_FOREVER, weft_there_and_back(bob)));

    weft_node menu = swarm_add_menu(panel, WEFT_WIDGET_COLUMN, 492, NULL);
    swarm_add_button(menu, "Play", play);
    swarm_add_button(menu, "Quit", quit);

    weft_node best = swarm_add_text(panel, (weft_vec2){0, 654}, 22, GOLD, NULL);
    weft_node_set_name(best, "best");
    weft_label_printf(best, "BEST %d", swarm_best_score(weft_node_engine(scene)));
    swarm_add_text(panel, (weft_vec2){0, 692}, 17, INK,
                   "Swim: WASD, arrows or stick     Dash: Space or A     Pause: Esc or Start");
}

bool swarm_open_title(weft_engine engine, weft_transition transition)
{
    weft_node scene =
        weft_stage_replace(engine, &(weft_stage_desc){.name = "title", .transition = transition});
    if (!scene.id || !swarm_add_seabed(scene, 2000))
        return false;
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){0, 0});
    weft_camera_set_zoom(weft_scene_camera(engine), 0.76f);
    add_shoal(scene);
    weft_skeleton_create(scene, &(weft_skeleton_desc){.file = "swarm/kraken.json",
                                                      .atlas = "swarm/art.atlas",
                                                      .position = {0, -135},
                                                      .animation = "swim"});
    add_panel(scene);
    swarm_start_music(engine, "swarm/theme.ogg");
    return true;
}
