/* Emitter nodes. */
#include "cloud.h"
#include "effects.h"

#include "scene/nodes/sprite/sprites.h"

enum {
    STEPS_A_SECOND = 45, /* at least; so a sixtieth is one step, and a thirtieth is two */
    MAX_STEPS = 2048
};

typedef struct emitter {
    weft_wake wake;
    weft_recipe recipe;
    weft_cloud cloud;
    weft_cloud_view view;
    float reach; /* of a corner from the centre, for a size of one */
    bool is_emitting, destroy_when_done;
    int first_burst;
    float prewarm;
    double elapsed; /* since it began to emit */
    double owed;    /* part of a particle */
    bool has_origin;
    weft_vec2 origin; /* at the last step */
} emitter;

/* Schedules the births that fall within the next `seconds`. */
static bool emit(emitter *e, weft_affine place, weft_vec2 velocity, float seconds)
{
    const weft_recipe_numbers *n = &e->recipe.numbers;
    double left = n->duration < 0 ? INFINITY : (double)n->duration - e->elapsed;
    double span = fmax(fmin(seconds, left), 0), owed = e->owed + span * n->rate;
    weft_litter litter = {(uint32_t)fmin(owed, WEFT_MAX_PARTICLES), place, velocity,
                          .color = WEFT_WHITE};
    if (litter.count) {
        /* A hair early, so that rounding cannot put the last beyond the step. */
        litter.delay = (float)((1 - e->owed) / n->rate * 0.9999);
        litter.interval = 0.9999f / n->rate;
    }
    e->owed = owed - floor(owed);
    e->elapsed += seconds;
    e->is_emitting = left > seconds;
    return weft_cloud_bear(&e->cloud, &e->recipe, &litter);
}

/* Skips time whose particles would all be dead by the end of `seconds`, and returns the rest. */
static float skip_ahead(emitter *e, float seconds)
{
    float longest = 2 * weft_spread_reach(e->recipe.numbers.life) + 1;
    if (seconds <= longest)
        return seconds;
    e->elapsed += (double)(seconds - longest);
    return longest;
}

static bool publish(weft_scene *scene, uint32_t node, weft_box box)
{
    emitter *e = weft_node_kind_state(scene, node);
    e->wake.margin = e->cloud.largest * e->reach;
    return weft_wake_change(scene, node, e->cloud.living ? box : WEFT_EMPTY_BOX);
}

/* Births are spread along the way that the emitter has come, so a fast one leaves no gaps. */
static bool run(weft_scene *scene, uint32_t node, float seconds)
{
    emitter *e = weft_node_kind_state(scene, node);
    weft_affine place = weft_wake_place(scene, node);
    weft_vec2 to = {place.tx, place.ty}, from = e->has_origin ? e->origin : to;
    e->origin = to;
    e->has_origin = true;
    seconds = skip_ahead(e, seconds);
    weft_vec2 velocity = weft_vec2_scale(weft_vec2_subtract(to, from), 1 / fmaxf(seconds, 1e-6f));
    int steps = (int)fminf(ceilf(seconds * STEPS_A_SECOND), MAX_STEPS);
    bool ok = true, was_empty = !e->cloud.living;
    weft_census census = {WEFT_EMPTY_BOX, 0};
    for (int i = 0; i < steps; i++) {
        weft_vec2 at = weft_vec2_lerp(from, to, (float)i / (float)steps);
        place.tx = at.x;
        place.ty = at.y;
        ok = ok && (!e->is_emitting || emit(e, place, velocity, seconds / (float)steps));
        census = weft_cloud_move(&e->cloud, &e->recipe, 0, seconds / (float)steps,
                                 weft_mean_scale(place));
        e->cloud.living = census.living;
        weft_cloud_tidy(&e->cloud);
    }
    return ((was_empty && !census.living) || publish(scene, node, census.box)) && ok;
}

static bool is_flowing(const emitter *e)
{
    return e->is_emitting && e->recipe.numbers.rate > 0;
}

static bool advance(weft_scene *scene, uint32_t node, float seconds)
{
    emitter *e = weft_node_kind_state(scene, node);
    if (weft_wake_ripen(scene, node) && seconds > 0)
        run(scene, node, seconds);
    if (is_flowing(e) || e->cloud.living || e->wake.ripen)
        return true;
    e->has_origin = false;
    if (e->destroy_when_done)
        weft_node_destroy(weft_node_handle(scene, node));
    return false;
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    emitter *e = weft_node_kind_state(scene, node);
    weft_geometry_writer placed = weft_wake_pen(scene, node, writer);
    return weft_cloud_draw(&e->view, &placed, weft_material_of(scene, node));
}

static void release(weft_scene *scene, uint32_t node)
{
    emitter *e = weft_node_kind_state(scene, node);
    weft_free(e->cloud.cells);
    weft_array_free(&e->view.sources);
}

static const weft_node_class emitter_class = {"particles", .draw = draw, .advance = advance,
                                              .release = release};

static bool burst(weft_scene *scene, uint32_t node, const weft_burst_desc *desc)
{
    if (desc->count < 0)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a burst cannot be of %d particles", desc->count);
    if (!weft_check_vec2(desc->position, "a burst's position") ||
        !weft_check_finite(&desc->rotation, 1, "a burst's rotation") ||
        !weft_node_start_ticking(scene, node))
        return false;
    emitter *e = weft_node_kind_state(scene, node);
    weft_vec2 turn = weft_sincos(desc->rotation);
    weft_affine within = {turn.x, turn.y, -turn.y, turn.x, desc->position.x, desc->position.y};
    weft_litter litter = {(uint32_t)desc->count,
                          weft_affine_multiply(weft_wake_place(scene, node), within),
                          .color = weft_color_or_white(desc->color)};
    uint32_t first = e->cloud.count;
    if (!weft_cloud_bear(&e->cloud, &e->recipe, &litter))
        return false;
    weft_census census = weft_cloud_move(&e->cloud, &e->recipe, first, 0, 1);
    return publish(scene, node, weft_box_union(f32x4_load(e->wake.box), census.box));
}

bool weft_particles_burst(weft_node particles, const weft_burst_desc *desc)
{
    weft_burst_desc whole = desc ? *desc : (weft_burst_desc){0};
    whole.count += !whole.count;
    weft_scene *scene = weft_node_scene_as(particles, &emitter_class);
    return scene && weft_wake_ripen(scene, weft_node_index(particles)) &&
           burst(scene, weft_node_index(particles), &whole);
}

static bool check_desc(const weft_particles_desc *desc)
{
    if ((unsigned)desc->space > WEFT_SPACE_LOCAL)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_SPACE_ value", (int)desc->space);
    if (!(desc->prewarm >= 0 && isfinite(desc->prewarm)) || desc->burst < 0)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "an emitter's burst and prewarm must be finite and not negative");
    return weft_check_filter(desc->filter);
}

static bool choose(weft_scene *scene, const weft_particles_desc *desc, weft_recipe *recipe,
                   weft_frame_entry *picture)
{
    weft_sprite_desc named = {.image = desc->image,
                              .texture = desc->texture,
                              .frame = desc->frame,
                              .atlas = desc->atlas,
                              .frame_name = desc->frame_name};
    bool has_own =
        named.image || named.texture.id || named.frame.id || named.atlas || named.frame_name;
    const weft_emitter_file *file =
        desc->file ? weft_effects_file(scene, desc->file, !has_own) : NULL;
    if (desc->file ? !file : !weft_recipe_of_desc(desc, recipe))
        return false;
    if (file)
        *recipe = file->recipe;
    weft_sprite_source source = {0};
    if (!has_own)
        source.texture = file ? file->texture : weft_effects_disc(scene);
    if (has_own ? !weft_sprite_choose_source(scene, &named, 0, &source) : !source.texture)
        return false;
    *picture = weft_sprite_source_frame(scene, source);
    return true;
}

static void take_picture(emitter *e, const weft_frame_entry *frame)
{
    weft_vec2 size = {fmaxf(frame->size.x, 1), fmaxf(frame->size.y, 1)};
    for (size_t i = 0; i < 8; i += 2) {
        weft_vec2 corner = {frame->corners[i] / size.x - frame->pivot.x,
                            frame->corners[i + 1] / size.y - frame->pivot.y};
        corner.y *= e->recipe.is_square ? 1 : size.y / size.x;
        memcpy(e->view.corners + i, &corner, sizeof corner);
        e->reach = fmaxf(e->reach, weft_vec2_length(corner));
    }
    memcpy(e->view.uv, frame->uv, sizeof frame->uv);
    e->view.cloud = &e->cloud;
    e->view.is_straight = e->recipe.is_straight;
}

/* Seeds that are close must give series that are not. */
static uint64_t scramble(uint64_t seed)
{
    seed *= 0x9E3779B97F4A7C15u;
    return seed ^ seed >> 29;
}

/* Put off, so that it follows a scale or a rotation that the node is given after it is made. */
static bool begin(weft_scene *scene, uint32_t node)
{
    emitter *e = weft_node_kind_state(scene, node);
    uint64_t random = e->cloud.random;
    bool was_emitting = e->is_emitting;
    bool ok = burst(scene, node, &(weft_burst_desc){.count = e->first_burst}) &&
              (e->prewarm == 0 || run(scene, node, e->prewarm));
    e->has_origin = false;
    if (!ok) { /* back to the start, to be tried again */
        e->cloud.count = e->cloud.living = 0;
        e->cloud.random = random;
        e->elapsed = e->owed = 0;
        e->is_emitting = was_emitting;
        e->wake.ripen = begin;
    }
    return ok;
}

static bool start(weft_scene *scene, uint32_t node, const weft_particles_desc *desc)
{
    weft_effects *effects = weft_feature_state(scene, &weft_particles_feature);
    emitter *e = weft_node_kind_state(scene, node);
    e->wake.space = desc->space ? desc->space : e->recipe.space;
    e->wake.ripen = begin;
    e->cloud.random = scramble(desc->seed ? desc->seed : ~effects->seeds);
    e->is_emitting = !desc->stopped;
    e->destroy_when_done = desc->destroy_when_done;
    e->first_burst = desc->burst;
    e->prewarm = desc->prewarm;
    bool ok = weft_node_start_ticking(scene, node) && weft_wake_change(scene, node, WEFT_EMPTY_BOX);
    effects->seeds += ok && !desc->seed;
    return ok;
}

weft_node weft_particles_create(weft_node parent, const weft_particles_desc *desc)
{
    weft_particles_desc whole = desc ? *desc : (weft_particles_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_recipe recipe;
    weft_frame_entry picture;
    if (!scene || !check_desc(&whole) || !weft_feature_need(scene, &weft_particles_feature) ||
        !choose(scene, &whole, &recipe, &picture))
        return (weft_node){0};
    weft_node_init init = {&emitter_class,
                           WEFT_NODE_DRAWS,
                           whole.name,
                           whole.position,
                           {picture.texture, 0, recipe.blend, whole.filter},
                           .state_size = sizeof(emitter)};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (!node)
        return (weft_node){0};
    emitter *e = weft_node_kind_state(scene, node);
    e->recipe = recipe;
    take_picture(e, &picture);
    if (start(scene, node, &whole))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}

/* NULL after a report. */
static emitter *emitter_of(weft_node particles, bool to_be_woken)
{
    weft_scene *scene = weft_node_scene_as(particles, &emitter_class);
    uint32_t node = weft_node_index(particles);
    return scene && weft_wake_ripen(scene, node) &&
                   (!to_be_woken || weft_node_start_ticking(scene, node))
               ? weft_node_kind_state(scene, node)
               : NULL;
}

bool weft_particles_set_emitting(weft_node particles, bool emitting)
{
    emitter *e = emitter_of(particles, emitting);
    if (e && e->is_emitting != emitting) {
        e->is_emitting = emitting;
        e->elapsed = 0;
        e->has_origin = false;
    }
    return e != NULL;
}

bool weft_particles_emitting(weft_node particles)
{
    const emitter *e = emitter_of(particles, false);
    return e && is_flowing(e);
}

bool weft_particles_set_rate(weft_node particles, float rate)
{
    emitter *e = emitter_of(particles, true);
    if (e && !(rate >= 0 && rate <= WEFT_FLOOD))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a rate must be from 0 to 1e9, not %g", (double)rate);
    if (e)
        e->recipe.numbers.rate = rate;
    return e != NULL;
}

size_t weft_particles_count(weft_node particles)
{
    const emitter *e = emitter_of(particles, false);
    return e ? e->cloud.living : 0;
}
