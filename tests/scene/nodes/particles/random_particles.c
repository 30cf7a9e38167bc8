/* Emitters and trails in the random scene. */
#include <weft/particles.h>

#include "tests/scene/render/random_scene.h"

static weft_spread any_spread(random_scene *s, float most)
{
    weft_vec2 pair = random_pair(s, 0, most);
    return random_pick(s, 3) ? (weft_spread){pair.x, pair.y} : (weft_spread){0};
}

static weft_node make_emitter(random_scene *s, weft_node parent)
{
    weft_particles_desc desc = {.space = (weft_particle_space)random_pick(s, 4), .size = {4, 3}};
    desc.seed = 1 + random_pick(s, 1000);
    if (random_pick(s, 2))
        desc.frame = weft_sheet_frame_at(s->sheet, random_pick(s, RANDOM_FRAMES));
    /* Some emitters have so many particles that their quads are deferred. */
    desc.burst = random_pick(s, 24) ? (int)random_pick(s, 9) : 1100;
    desc.rate = 20 * (float)random_pick(s, 3);
    desc.prewarm = 0.1f * (float)random_pick(s, 3);
    desc.life = (weft_spread){0.3f, 0.2f};
    desc.color = random_color(s);
    desc.color_variance = random_color(s);
    desc.angle = any_spread(s, 360);
    desc.speed = any_spread(s, 80);
    desc.spin = any_spread(s, 400);
    desc.tangential = any_spread(s, 90);
    desc.orbit = any_spread(s, 300);
    desc.radius = random_pick(s, 3) ? (weft_spread){0} : any_spread(s, 20);
    desc.gravity = random_pair(s, -50, 50);
    return weft_particles_create(parent, &desc);
}

static void change_emitter(random_scene *s, weft_node emitter)
{
    weft_burst_desc burst = {.count = 5, .position = random_pair(s, -20, 20)};
    assert_true(weft_particles_burst(emitter, &burst));
    assert_true(weft_particles_set_emitting(emitter, random_pick(s, 2)));
}

const random_kind random_particles = {"particles", make_emitter, change_emitter, true};

static weft_node make_trail(random_scene *s, weft_node parent)
{
    weft_trail_desc desc = {.space = (weft_particle_space)random_pick(s, 3)};
    desc.color = random_color(s);
    desc.end_width = (float)random_pick(s, 12);
    desc.texture = random_pick(s, 2) ? s->textures[0] : (weft_texture){0};
    return weft_trail_create(parent, &desc);
}

static void change_trail(random_scene *s, weft_node trail)
{
    assert_true(random_pick(s, 4) ? weft_node_set_position(trail, random_pair(s, 0, 90))
                                  : weft_trail_clear(trail));
}

const random_kind random_trail = {"trail", make_trail, change_trail, true};
