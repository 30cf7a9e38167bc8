/* The emitter node. It decides when particles spawn, steps its particle buffer, and reports the
 * particles' bounds for culling. */
#include "particle_buffer.h"
#include "particle_feature.h"
#include "scene/nodes/sprite/sprites.h"

enum {
    MIN_STEPS_PER_SECOND = 45, /* so 1/60 s is one step, and 1/30 s is two */
    MAX_STEPS = 2048
};

typedef struct emitter {
    weft_simulation_space simulation;
    weft_emitter_config config;
    weft_particle_buffer buffer;
    weft_particle_draw_data draw_data;
    float corner_radius; /* distance of the furthest corner, for a size of one */
    bool is_emitting, destroy_when_done;
    int first_burst;
    float prewarm;
    double elapsed; /* seconds since it began to emit */
    double carry;   /* the fraction of a particle that is carried to the next step */
    bool has_origin;
    weft_vec2 origin; /* the emitter's position at the last step */

    /* What it was made from, for live reload. */
    uint32_t file, file_revision; /* or 0 */
    float file_rate;              /* which tells whether the game has set another */
    bool has_file_texture;
    weft_frame frame; /* or none for the whole of its texture */
} emitter;

/* Spawns the particles that are due within the next `seconds`. */
static bool emit(emitter *e, weft_affine transform, weft_vec2 velocity, float seconds)
{
    const weft_emitter_numbers *n = &e->config.numbers;
    double left = n->duration < 0 ? INFINITY : (double)n->duration - e->elapsed;
    double span = fmax(fmin(seconds, left), 0), carry = e->carry + span * n->rate;
    weft_spawn_desc spawn = {(uint32_t)fmin(carry, WEFT_MAX_PARTICLES), transform, velocity,
                             .color = WEFT_WHITE};
    if (spawn.count) {
        /* They spawn slightly early, so that rounding cannot put the last one beyond the step. */
        spawn.delay = (float)((1 - e->carry) / n->rate * 0.9999);
        spawn.interval = 0.9999f / n->rate;
    }
    e->carry = carry - floor(carry);
    e->elapsed += seconds;
    e->is_emitting = left > seconds;
    return weft_particle_buffer_spawn(&e->buffer, &e->config, &spawn);
}

/* Skips time whose particles would all be dead by the end of `seconds`, and returns the rest. */
static float skip_ahead(emitter *e, float seconds)
{
    float longest = 2 * weft_spread_max(e->config.numbers.life) + 1;
    if (seconds <= longest)
        return seconds;
    e->elapsed += (double)(seconds - longest);
    return longest;
}

static bool update_bounds(weft_scene *scene, uint32_t node, weft_box box)
{
    emitter *e = weft_node_kind_state(scene, node);
    e->simulation.margin = e->buffer.max_size * e->corner_radius;
    return weft_simulation_set_bounds(scene, node, e->buffer.living ? box : WEFT_EMPTY_BOX);
}

/* Advances the emitter. New particles are spread along the path that it has travelled, so a fast
 * emitter leaves no gaps. */
static bool simulate(weft_scene *scene, uint32_t node, float seconds)
{
    emitter *e = weft_node_kind_state(scene, node);
    weft_affine transform = weft_to_simulation_space(scene, node);
    weft_vec2 to = {transform.tx, transform.ty}, from = e->has_origin ? e->origin : to;
    e->origin = to;
    e->has_origin = true;
    seconds = skip_ahead(e, seconds);
    weft_vec2 velocity = weft_vec2_scale(weft_vec2_subtract(to, from), 1 / fmaxf(seconds, 1e-6f));
    int steps = (int)fminf(ceilf(seconds * MIN_STEPS_PER_SECOND), MAX_STEPS);
    bool ok = true, was_empty = !e->buffer.living;
    weft_particle_bounds bounds = {WEFT_EMPTY_BOX, 0};
    for (int i = 0; i < steps; i++) {
        weft_vec2 at = weft_vec2_lerp(from, to, (float)i / (float)steps);
        transform.tx = at.x;
        transform.ty = at.y;
        ok = ok && (!e->is_emitting || emit(e, transform, velocity, seconds / (float)steps));
        bounds = weft_particle_buffer_simulate(&e->buffer, &e->config, 0, seconds / (float)steps,
                                               weft_mean_scale(transform));
        e->buffer.living = bounds.living;
        weft_particle_buffer_compact(&e->buffer);
    }
    return ((was_empty && !bounds.living) || update_bounds(scene, node, bounds.box)) && ok;
}

static bool is_spawning(const emitter *e)
{
    return e->is_emitting && e->config.numbers.rate > 0;
}

static bool advance(weft_scene *scene, uint32_t node, float seconds)
{
    emitter *e = weft_node_kind_state(scene, node);
    if (weft_simulation_start(scene, node) && seconds > 0)
        simulate(scene, node, seconds);
    if (is_spawning(e) || e->buffer.living || e->simulation.deferred_start)
        return true;
    e->has_origin = false;
    if (e->destroy_when_done)
        weft_node_destroy(weft_node_handle(scene, node));
    return false;
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    emitter *e = weft_node_kind_state(scene, node);
    weft_geometry_writer in_space = weft_simulation_writer(scene, node, writer);
    return weft_particle_buffer_draw(&e->draw_data, &in_space, weft_material_of(scene, node));
}

static void release(weft_scene *scene, uint32_t node)
{
    emitter *e = weft_node_kind_state(scene, node);
    weft_free(e->buffer.cells);
}

static void teleported(weft_scene *scene, uint32_t node, uint32_t moved)
{
    emitter *e = weft_node_kind_state(scene, node);
    if (node == moved || e->simulation.space != WEFT_SPACE_PARENT)
        e->has_origin = false;
}

static void set_frame(emitter *e, const weft_frame_entry *frame)
{
    weft_vec2 size = {fmaxf(frame->size.x, 1), fmaxf(frame->size.y, 1)};
    for (size_t i = 0; i < 8; i += 2) {
        weft_vec2 corner = {frame->corners[i] / size.x - frame->pivot.x,
                            frame->corners[i + 1] / size.y - frame->pivot.y};
        corner.y *= e->config.is_square ? 1 : size.y / size.x;
        memcpy(e->draw_data.corners + i, &corner, sizeof corner);
        e->corner_radius = fmaxf(e->corner_radius, weft_vec2_length(corner));
    }
    memcpy(e->draw_data.uv, frame->uv, sizeof frame->uv);
    e->draw_data.buffer = &e->buffer;
    e->draw_data.has_straight_alpha = e->config.has_straight_alpha;
}

/* Living particles were laid out for the old numbers, so the emitter starts again. */
static void take_file(weft_scene *scene, uint32_t node, const weft_emitter_file *file)
{
    emitter *e = weft_node_kind_state(scene, node);
    weft_material_key key = weft_material_key_of(scene, node);
    key.texture = e->has_file_texture ? file->texture : key.texture;
    key.blend = file->config.blend != e->config.blend ? file->config.blend : key.blend;
    float rate =
        e->config.numbers.rate == e->file_rate ? file->config.numbers.rate : e->config.numbers.rate;
    e->config = file->config;
    e->config.numbers.rate = rate;
    e->file_rate = file->config.numbers.rate;
    e->file_revision = file->revision;
    weft_free(e->buffer.cells);
    e->buffer = (weft_particle_buffer){.random = e->buffer.random};
    e->elapsed = e->carry = 0;
    if (weft_node_set_material_key(scene, node, key))
        weft_node_start_ticking(scene, node);
}

static void assets_changed(weft_scene *scene, uint32_t node)
{
    emitter *e = weft_node_kind_state(scene, node);
    const weft_particle_state *shared = weft_feature_state(scene, &weft_particles_feature);
    const weft_emitter_file *file = e->file ? weft_pool_at(&shared->files, e->file) : NULL;
    if (file && file->revision != e->file_revision)
        take_file(scene, node, file);
    if (e->frame.id && !weft_pool_contains(weft_scene_frames(scene), e->frame.id))
        return;
    weft_material_key key = weft_material_key_of(scene, node);
    weft_frame_entry frame = weft_sprite_source_frame(
        scene, (weft_sprite_source){weft_id_index(e->frame.id), .texture = key.texture});
    key.texture = frame.texture;
    if (weft_node_set_material_key(scene, node, key))
        set_frame(e, &frame);
}

static const weft_node_class emitter_class = {"particles",
                                              .draw = draw,
                                              .advance = advance,
                                              .assets_changed = assets_changed,
                                              .teleported = teleported,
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
    weft_vec2 rotation = weft_sincos(desc->rotation);
    weft_affine offset = {rotation.x, rotation.y,       -rotation.y,
                          rotation.x, desc->position.x, desc->position.y};
    weft_spawn_desc spawn = {(uint32_t)desc->count,
                             weft_affine_multiply(weft_to_simulation_space(scene, node), offset),
                             .color = weft_color_or_white(desc->color)};
    uint32_t first = e->buffer.count;
    if (!weft_particle_buffer_spawn(&e->buffer, &e->config, &spawn))
        return false;
    weft_particle_bounds bounds =
        weft_particle_buffer_simulate(&e->buffer, &e->config, first, 0, 1);
    return update_bounds(scene, node, weft_box_union(f32x4_load(e->simulation.box), bounds.box));
}

bool weft_particles_burst(weft_node particles, const weft_burst_desc *desc)
{
    weft_burst_desc resolved = desc ? *desc : (weft_burst_desc){0};
    resolved.count += !resolved.count;
    weft_scene *scene = weft_node_scene_as(particles, &emitter_class);
    return scene && weft_simulation_start(scene, weft_node_index(particles)) &&
           burst(scene, weft_node_index(particles), &resolved);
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

/* Sets the emitter's configuration, and what it was made from. */
static bool resolve_config_and_frame(weft_scene *scene, const weft_particles_desc *desc, emitter *e,
                                     weft_frame_entry *frame)
{
    weft_sprite_desc image_desc = {.image = desc->image,
                                   .texture = desc->texture,
                                   .frame = desc->frame,
                                   .atlas = desc->atlas,
                                   .frame_name = desc->frame_name};
    bool has_image = image_desc.image || image_desc.texture.id || image_desc.frame.id ||
                     image_desc.atlas || image_desc.frame_name;
    const weft_emitter_file *file =
        desc->file ? weft_emitter_file_load(scene, desc->file, !has_image) : NULL;
    if (desc->file ? !file : !weft_emitter_config_from_desc(desc, &e->config))
        return false;
    if (file)
        *e = (emitter){.config = file->config,
                       .file = file->index,
                       .file_revision = file->revision,
                       .file_rate = file->config.numbers.rate,
                       .has_file_texture = !has_image};
    weft_sprite_source source = {0};
    if (!has_image)
        source.texture = file ? file->texture : weft_particle_disc_texture(scene);
    if (has_image ? !weft_sprite_choose_source(scene, &image_desc, 0, &source) : !source.texture)
        return false;
    *frame = weft_sprite_source_frame(scene, source);
    e->frame.id = weft_pool_id(weft_scene_frames(scene), source.frame);
    return true;
}

/* Hashes a seed, so that similar seeds give unrelated sequences. */
static uint64_t hash_seed(uint64_t seed)
{
    seed *= 0x9E3779B97F4A7C15u;
    return seed ^ seed >> 29;
}

/* Runs the first burst and the prewarm. This is deferred, so that it uses any transform that the
 * node is given after it is created. */
static bool first_step(weft_scene *scene, uint32_t node)
{
    emitter *e = weft_node_kind_state(scene, node);
    uint64_t random = e->buffer.random;
    bool was_emitting = e->is_emitting;
    bool ok = burst(scene, node, &(weft_burst_desc){.count = e->first_burst}) &&
              (e->prewarm == 0 || simulate(scene, node, e->prewarm));
    e->has_origin = false;
    if (!ok) { /* Reset the emitter, so that this can be tried again. */
        e->buffer.count = e->buffer.living = 0;
        e->buffer.random = random;
        e->elapsed = e->carry = 0;
        e->is_emitting = was_emitting;
        e->simulation.deferred_start = first_step;
    }
    return ok;
}

static bool start(weft_scene *scene, uint32_t node, const weft_particles_desc *desc)
{
    weft_particle_state *shared = weft_feature_state(scene, &weft_particles_feature);
    emitter *e = weft_node_kind_state(scene, node);
    e->simulation.space = desc->space ? desc->space : e->config.space;
    e->simulation.deferred_start = first_step;
    e->buffer.random = hash_seed(desc->seed ? desc->seed : ~shared->seeds);
    e->is_emitting = !desc->stopped;
    e->destroy_when_done = desc->destroy_when_done;
    e->first_burst = desc->burst;
    e->prewarm = desc->prewarm;
    bool ok = weft_node_start_ticking(scene, node) &&
              weft_simulation_set_bounds(scene, node, WEFT_EMPTY_BOX);
    shared->seeds += ok && !desc->seed;
    return ok;
}

weft_node weft_particles_create(weft_node parent, const weft_particles_desc *desc)
{
    desc = desc ? desc : &(const weft_particles_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    emitter made = {0};
    weft_frame_entry frame;
    if (!scene || !check_desc(desc) || !weft_feature_need(scene, &weft_particles_feature) ||
        !resolve_config_and_frame(scene, desc, &made, &frame))
        return (weft_node){0};
    weft_node_init init = {&emitter_class,
                           WEFT_NODE_DRAWS | WEFT_NODE_VOLATILE | WEFT_NODE_PLACED,
                           desc->name,
                           desc->position,
                           {frame.texture, 0, made.config.blend, desc->filter},
                           .state_size = sizeof(emitter)};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (!node)
        return (weft_node){0};
    emitter *e = weft_node_kind_state(scene, node);
    *e = made;
    set_frame(e, &frame);
    if (start(scene, node, desc))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}

/* Returns the emitter with its deferred start done, or NULL after a report. */
static emitter *emitter_of(weft_node particles, bool start_ticking)
{
    weft_scene *scene = weft_node_scene_as(particles, &emitter_class);
    uint32_t node = weft_node_index(particles);
    return scene && weft_simulation_start(scene, node) &&
                   (!start_ticking || weft_node_start_ticking(scene, node))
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
    return e && is_spawning(e);
}

bool weft_particles_set_rate(weft_node particles, float rate)
{
    emitter *e = emitter_of(particles, true);
    if (e && !(rate >= 0 && rate <= WEFT_MAX_EMISSION_RATE))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a rate must be from 0 to 1e9, not %g", (double)rate);
    if (e)
        e->config.numbers.rate = rate;
    return e != NULL;
}

float weft_particles_rate(weft_node particles)
{
    const emitter *e = emitter_of(particles, false);
    return e ? e->config.numbers.rate : 0;
}

size_t weft_particles_count(weft_node particles)
{
    const emitter *e = emitter_of(particles, false);
    return e ? e->buffer.living : 0;
}
