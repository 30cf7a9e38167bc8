/* Records what a fixed step moved, and swaps the interpolated poses in and out around a frame. */
#include "interpolation.h"

#include "scene/render/render_state.h"

#include <weft/clock.h>

enum {
    X,
    Y,
    ROTATION,
    SCALE_X,
    SCALE_Y,
    COMPONENTS
};

/* A camera's position is its centre, and its scale is its zoom. */
typedef struct pose {
    float values[COMPONENTS];
} pose;

typedef struct motion {
    uint64_t id;     /* the node's handle, or the camera's instance */
    pose end, delta; /* when this step started, it was drawn at end - delta */
    pose drawn;
    float steps; /* in which it reaches the end, with this one */
} motion;

/* A node as it was before its first change in a step. */
typedef struct snapshot {
    pose start;
    uint32_t step; /* in which it was taken */
    uint32_t generation, parent;
    uint32_t motion; /* an index plus one */
    bool was_hidden, has_teleported;
} snapshot;

typedef struct interpolation {
    WEFT_ARRAY(snapshot) snapshots; /* by node index */
    weft_indices changed;           /* the nodes that have a snapshot of this step */
    uint32_t step;
    uint32_t last_generation; /* nodes of later ones were created in this step */
    WEFT_ARRAY(motion) nodes;
    motion cameras[WEFT_MAX_CAMERAS]; /* one for each, whether it moves or not */
    uint32_t camera_count;
    float fraction;
    bool is_in_step, is_drawing;
} interpolation;

static const weft_feature interpolation_feature;

/* Poses */

static bool same_pose(const pose *a, const pose *b)
{
    return weft_same_bytes(a, b, sizeof *a);
}

static pose node_pose(const weft_scene *scene, uint32_t node)
{
    const weft_node_transform *transform = &scene->transforms[node];
    weft_vec2 position = scene->states[node].position;
    return (pose){
        {position.x, position.y, transform->rotation, transform->scale.x, transform->scale.y}};
}

static void set_node_pose(weft_scene *scene, uint32_t node, const pose *to)
{
    weft_node_put_position(scene, node, (weft_vec2){to->values[X], to->values[Y]});
    weft_node_put_rotation(scene, node, to->values[ROTATION]);
    weft_node_put_scale(scene, node, (weft_vec2){to->values[SCALE_X], to->values[SCALE_Y]});
}

static pose camera_pose(const weft_camera_state *camera)
{
    return (pose){
        {camera->center.x, camera->center.y, camera->rotation, camera->zoom, camera->zoom}};
}

static void store_camera_pose(weft_camera_state *camera, const pose *to)
{
    camera->center = (weft_vec2){to->values[X], to->values[Y]};
    camera->rotation = to->values[ROTATION];
    camera->zoom = to->values[SCALE_X];
}

/* Motions */

/* Adds the way from the motion's end to a new one, which is reached in the time between two updates
 * at this rate. A rotation takes the shorter way round, and a scale that flips does so at once. */
static void extend(motion *moved, const pose *end, float rate)
{
    for (int i = 0; i < COMPONENTS; i++) {
        float from = moved->end.values[i], delta = end->values[i] - from;
        bool flips = i >= SCALE_X && from * end->values[i] < 0;
        if (i == ROTATION && fabsf(delta) > 180)
            delta = remainderf(delta, 360);
        delta += moved->delta.values[i];
        moved->delta.values[i] = isfinite(delta) && !flips ? delta : 0;
    }
    moved->end = *end;
    moved->steps = rate > 0 && rate < 1 ? ceilf(1 / rate) : 1;
}

/* Takes off the part that the last step drew. False if nothing is left. */
static bool advance(motion *moved)
{
    if (moved->steps <= 1)
        return false;
    for (int i = 0; i < COMPONENTS; i++)
        moved->delta.values[i] *= 1 - 1 / moved->steps;
    moved->steps--;
    return true;
}

/* Stops interpolating the values that have been set since the step. */
static void drop_overridden(motion *moved, const pose *current)
{
    for (int i = 0; i < COMPONENTS; i++) {
        if (current->values[i] != moved->end.values[i])
            moved->delta.values[i] = 0;
    }
    moved->end = *current;
}

static const pose *interpolate(motion *moved, const pose *current, float fraction)
{
    drop_overridden(moved, current);
    for (int i = 0; i < COMPONENTS; i++) {
        float value = current->values[i] - moved->delta.values[i] * (1 - fraction / moved->steps);
        moved->drawn.values[i] = isfinite(value) ? value : current->values[i];
    }
    return &moved->drawn;
}

/* A value that was set while the frame was drawn is kept. */
static pose true_pose(const motion *moved, pose current)
{
    for (int i = 0; i < COMPONENTS; i++) {
        if (current.values[i] == moved->drawn.values[i])
            current.values[i] = moved->end.values[i];
    }
    return current;
}

/* 0 if it is gone. */
static uint32_t node_of(const weft_scene *scene, const motion *moved)
{
    uint32_t node = weft_id_index(moved->id);
    return node < scene->table.count &&
                   scene->states[node].generation == weft_id_generation(moved->id)
               ? node
               : 0;
}

/* NULL if it is gone, or its scene is not the top one. */
static weft_camera_state *camera_of(const weft_scene *scene, const motion *moved)
{
    for (uint32_t i = 0; i < scene->render->cameras.count; i++) {
        if (scene->render->cameras.items[i].instance == moved->id)
            return &scene->render->cameras.items[i];
    }
    return NULL;
}

/* NULL if it has none. */
static motion *motion_of(const weft_scene *scene, const interpolation *state, uint32_t node)
{
    uint32_t number = node < state->snapshots.count ? state->snapshots.items[node].motion : 0;
    return number && number <= state->nodes.count &&
                   node_of(scene, &state->nodes.items[number - 1]) == node
               ? &state->nodes.items[number - 1]
               : NULL;
}

/* Recording a step */

void weft_interpolation_clear(weft_scene *scene)
{
    interpolation *state = weft_feature_state(scene, &interpolation_feature);
    if (state)
        state->nodes.count = state->camera_count = 0;
}

static void take_snapshot(weft_scene *scene, uint32_t node)
{
    interpolation *state = weft_feature_state(scene, &interpolation_feature);
    uint32_t generation = scene->states[node].generation;
    bool is_new = state->last_generation - generation >= 1u << 31;
    if (is_new || state->snapshots.items[node].step == state->step)
        return;
    snapshot *before = &state->snapshots.items[node];
    *before = (snapshot){node_pose(scene, node),
                         state->step,
                         generation,
                         weft_parent_of(scene, node),
                         before->motion,
                         .was_hidden = weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN)};
    state->changed.items[state->changed.count++] = node;
}

/* With room for every node that exists now, taking a snapshot cannot fail. */
static bool reserve_snapshots(const weft_scene *scene, interpolation *state)
{
    if (!weft_array_reserve(&state->snapshots, scene->table.capacity) ||
        !weft_array_reserve(&state->changed, scene->table.capacity))
        return false;
    while (state->snapshots.count < scene->table.count)
        state->snapshots.items[state->snapshots.count++] = (snapshot){0};
    return true;
}

static void advance_nodes(const weft_scene *scene, interpolation *state)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->nodes.count; i++) {
        motion *moved = &state->nodes.items[i];
        if (advance(moved) && node_of(scene, moved)) {
            state->nodes.items[kept++] = *moved;
            state->snapshots.items[node_of(scene, moved)].motion = kept;
        }
    }
    state->nodes.count = kept;
}

static void advance_cameras(const weft_scene *scene, interpolation *state)
{
    const weft_cameras *cameras = &scene->render->cameras;
    for (uint32_t i = 0; i < cameras->count; i++) {
        motion *moved = &state->cameras[i];
        weft_camera_state camera = cameras->items[i];
        if (!camera.has_center)
            camera.center = weft_camera_default_center(scene, &camera);
        if (i >= state->camera_count || moved->id != camera.instance || !advance(moved))
            *moved = (motion){camera.instance, .steps = 1};
        pose current = camera_pose(&camera);
        drop_overridden(moved, &current);
    }
    state->camera_count = cameras->count;
}

void weft_interpolation_begin_step(weft_scene *scene)
{
    interpolation *state = weft_feature_need(scene, &interpolation_feature);
    if (!state || !reserve_snapshots(scene, state)) {
        weft_interpolation_clear(scene);
        return;
    }
    advance_nodes(scene, state);
    advance_cameras(scene, state);
    state->is_in_step = true;
    state->step++;
    state->changed.count = 0;
    state->last_generation = scene->core->slot->last_generation;
    scene->before_pose_change = take_snapshot;
}

/* A node that is gone, has just been shown or has another parent did not travel to where it is. */
static bool is_continuous(const weft_scene *scene, const snapshot *before, uint32_t node)
{
    return before->generation == scene->states[node].generation && !before->has_teleported &&
           before->parent == weft_parent_of(scene, node) &&
           (!before->was_hidden || weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN));
}

static void record_nodes(const weft_scene *scene, interpolation *state)
{
    for (uint32_t i = 0; i < state->changed.count; i++) {
        uint32_t node = state->changed.items[i];
        snapshot *before = &state->snapshots.items[node];
        pose end = node_pose(scene, node);
        if (same_pose(&before->start, &end) || !is_continuous(scene, before, node))
            continue;
        if (!motion_of(scene, state, node)) {
            if (!weft_array_push(&state->nodes,
                                 (motion){weft_node_handle(scene, node).id, .end = before->start}))
                return;
            before->motion = state->nodes.count;
        }
        extend(&state->nodes.items[before->motion - 1], &end, weft_time_rate_of(scene, node));
    }
}

static void record_cameras(const weft_scene *scene, interpolation *state, float rate)
{
    for (uint32_t i = 0; i < state->camera_count; i++) {
        motion *moved = &state->cameras[i];
        const weft_camera_state *camera = camera_of(scene, moved);
        if (!camera)
            continue;
        pose end = camera_pose(camera);
        if (!camera->has_center || weft_node_lookup(camera->following.node)) {
            moved->end.values[X] = end.values[X];
            moved->end.values[Y] = end.values[Y];
        }
        if (!same_pose(&moved->end, &end))
            extend(moved, &end, rate);
    }
}

void weft_interpolation_end_step(weft_scene *scene, float camera_rate)
{
    interpolation *state = weft_feature_state(scene, &interpolation_feature);
    if (!state || !state->is_in_step)
        return;
    state->is_in_step = false;
    scene->before_pose_change = NULL;
    record_nodes(scene, state);
    record_cameras(scene, state, camera_rate);
}

void weft_interpolation_set_fraction(weft_scene *scene, float fraction)
{
    interpolation *state = weft_feature_state(scene, &interpolation_feature);
    if (state)
        state->fraction = fraction;
}

/* Changes outside a step */

static void drop_all_overridden(weft_scene *scene, void *context, float seconds)
{
    (void)seconds;
    interpolation *state = context;
    for (uint32_t i = 0; i < state->nodes.count; i++) {
        pose current = node_pose(scene, node_of(scene, &state->nodes.items[i]));
        drop_overridden(&state->nodes.items[i], &current);
    }
}

void weft_interpolation_accept_changes(weft_scene *scene)
{
    interpolation *state = weft_feature_state(scene, &interpolation_feature);
    for (uint32_t i = 0; state && i < state->nodes.count; i++)
        state->nodes.items[i].end = node_pose(scene, node_of(scene, &state->nodes.items[i]));
}

bool weft_node_teleport(weft_node node, weft_vec2 position)
{
    if (!weft_node_set_position(node, position))
        return false;
    weft_scene *scene = weft_node_lookup(node);
    const uint32_t index = weft_node_index(node);
    for (uint32_t each = index; each; each = weft_tree_next(scene, each, index, true)) {
        if (weft_class_of(scene, each)->teleported)
            weft_class_of(scene, each)->teleported(scene, each, index);
    }
    interpolation *state = weft_feature_state(scene, &interpolation_feature);
    if (!state || index >= state->snapshots.count)
        return true;
    state->snapshots.items[index].has_teleported = true;
    motion *moved = motion_of(scene, state, index);
    if (moved)
        moved->delta = (pose){0};
    return true;
}

bool weft_camera_teleport(weft_camera camera, weft_vec2 center)
{
    if (!weft_camera_set_center(camera, center))
        return false;
    const weft_scene *scene = weft_id_slot(camera.id)->scene;
    interpolation *state = weft_feature_state(scene, &interpolation_feature);
    for (uint32_t i = 0; state && i < state->camera_count; i++) {
        motion *moved = &state->cameras[i];
        if (moved->id != weft_camera_lookup(scene, camera)->instance)
            continue;
        moved->delta = (pose){0};
        if (state->is_in_step)
            moved->id = 0;
    }
    return true;
}

/* Drawing */

static weft_affine drawn_local(const weft_scene *scene, const interpolation *state, uint32_t node)
{
    motion *moved = motion_of(scene, state, node);
    if (!moved)
        return weft_node_local(scene, node);
    pose current = node_pose(scene, node);
    const float *drawn = interpolate(moved, &current, state->fraction)->values;
    weft_node_linear l = weft_node_linear_with(scene, node, drawn[ROTATION],
                                               (weft_vec2){drawn[SCALE_X], drawn[SCALE_Y]});
    return (weft_affine){l.a, l.b, l.c, l.d, drawn[X], drawn[Y]};
}

/* NULL if the scene holds the poses to go by: the drawn ones, or within a step the true ones. */
static const interpolation *pending_interpolation(const weft_scene *scene)
{
    const interpolation *state = weft_feature_state(scene, &interpolation_feature);
    return state && state->nodes.count && !state->is_drawing && !state->is_in_step ? state : NULL;
}

weft_affine weft_node_drawn_local(const weft_scene *scene, uint32_t node)
{
    const interpolation *state = pending_interpolation(scene);
    return state ? drawn_local(scene, state, node) : weft_node_local(scene, node);
}

weft_affine weft_node_drawn_world(const weft_scene *scene, uint32_t node)
{
    const interpolation *state = pending_interpolation(scene);
    if (!state)
        return weft_node_world(scene, node);
    weft_affine world = WEFT_IDENTITY;
    for (; node; node = weft_parent_of(scene, node))
        world = weft_affine_multiply(drawn_local(scene, state, node), world);
    return world;
}

static bool show_interpolated(weft_scene *scene, void *context)
{
    interpolation *state = context;
    state->is_drawing = true;
    for (uint32_t i = 0; i < state->nodes.count; i++) {
        motion *moved = &state->nodes.items[i];
        uint32_t node = node_of(scene, moved);
        pose current = node_pose(scene, node);
        if (node)
            set_node_pose(scene, node, interpolate(moved, &current, state->fraction));
    }
    for (uint32_t i = 0; i < state->camera_count; i++) {
        motion *moved = &state->cameras[i];
        weft_camera_state *camera = camera_of(scene, moved);
        if (!camera)
            continue;
        pose current = camera_pose(camera);
        store_camera_pose(camera, interpolate(moved, &current, state->fraction));
        /* A zoom that has grown enormously can round to 0 on the way back. */
        if (camera->zoom <= 0)
            camera->zoom = current.values[SCALE_X];
    }
    return true;
}

static void restore(weft_scene *scene, void *context)
{
    interpolation *state = context;
    if (!state->is_drawing)
        return;
    state->is_drawing = false;
    for (uint32_t i = 0; i < state->nodes.count; i++) {
        uint32_t node = node_of(scene, &state->nodes.items[i]);
        pose current = node_pose(scene, node), end = true_pose(&state->nodes.items[i], current);
        if (node)
            set_node_pose(scene, node, &end);
    }
    for (uint32_t i = 0; i < state->camera_count; i++) {
        weft_camera_state *camera = camera_of(scene, &state->cameras[i]);
        if (!camera)
            continue;
        pose end = true_pose(&state->cameras[i], camera_pose(camera));
        store_camera_pose(camera, &end);
    }
}

static void release(weft_scene *scene, void *context)
{
    (void)scene;
    interpolation *state = context;
    weft_array_free(&state->snapshots);
    weft_array_free(&state->changed);
    weft_array_free(&state->nodes);
}

static const weft_feature interpolation_feature = {
    .id = WEFT_FEATURE_INTERPOLATION,
    .state_size = sizeof(interpolation),
    .after_input = drop_all_overridden,
    .before_visit = show_interpolated,
    .restore = restore,
    .release = release,
};
