/* The grid node: a layer whose render target is composited on a deformable mesh. It is never
 * culled, since an effect can move its image anywhere. */
#include "layer.h"

typedef struct grid_state {
    weft_offscreen layer;
    weft_grid_desc desc;
    double time;
} grid_state;

static bool composite(weft_scene *scene, uint32_t grid, const weft_padded_image *image)
{
    const grid_state *state = weft_node_kind_state(scene, grid);
    return weft_grid_mesh_draw_padded(scene, state->desc, (float)state->time, image);
}

static bool draw(weft_scene *scene, uint32_t grid, const weft_geometry_writer *writer)
{
    (void)writer;
    return weft_layer_draw(scene, grid, composite);
}

static bool advance(weft_scene *scene, uint32_t grid, float seconds)
{
    grid_state *state = weft_node_kind_state(scene, grid);
    state->time = fmin(fmax(state->time + (double)seconds * (double)state->desc.speed, -1e9), 1e9);
    weft_node_invalidate(scene, grid);
    return true;
}

static const weft_node_class grid_class = {"grid", .draw = draw, .advance = advance,
                                           .release = weft_layer_release,
                                           .render_group = &weft_layer_render_group};

static bool check_number(float value, const char *what)
{
    return fabsf(value) <= 1e9f ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a grid's %s must be finite, and below 1e9", what);
}

/* Fills in the defaults, and checks the result. */
static bool resolve_desc(weft_grid_desc *desc)
{
    desc->columns = desc->columns ? desc->columns : 24;
    desc->rows = desc->rows ? desc->rows : 16;
    desc->amount = desc->amount != 0 ? desc->amount : 1;
    desc->speed = desc->speed != 0 ? desc->speed : 1;
    if (desc->columns < 0 || desc->rows < 0 || desc->columns > WEFT_MAX_GRID_SIDE ||
        desc->rows > WEFT_MAX_GRID_SIDE)
        return weft_fail(WEFT_ERROR_LIMIT, "a grid has 1 to %d cells a side, not %d x %d",
                         WEFT_MAX_GRID_SIDE, desc->columns, desc->rows);
    if ((unsigned)desc->effect > WEFT_GRID_BREAK_UP)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_GRID_ effect", (int)desc->effect);
    return check_number(desc->amount, "amount") && check_number(desc->speed, "speed");
}

weft_node weft_grid_create(weft_node parent, const weft_grid_desc *desc)
{
    weft_grid_desc resolved = desc ? *desc : (weft_grid_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_node_init init = {&grid_class, WEFT_RENDER_GROUP_FLAGS, resolved.name, resolved.position,
                           .state_size = sizeof(grid_state)};
    uint32_t grid = scene && resolve_desc(&resolved)
                        ? weft_layer_add(scene, parent, &init, resolved.size, 0)
                        : 0;
    if (!grid)
        return (weft_node){0};
    ((grid_state *)weft_node_kind_state(scene, grid))->desc = resolved;
    if (weft_node_start_ticking(scene, grid))
        return weft_node_handle(scene, grid);
    weft_node_remove(scene, grid);
    return (weft_node){0};
}

/* Checks a setter's value and invalidates the node. Returns NULL after a report. */
static grid_state *state_to_change(weft_node grid, float value, const char *what)
{
    weft_scene *scene = weft_node_scene_as(grid, &grid_class);
    if (!scene || !check_number(value, what))
        return NULL;
    weft_node_invalidate(scene, weft_node_index(grid));
    return weft_node_kind_state(scene, weft_node_index(grid));
}

/* Returns NULL after a report. */
static const grid_state *state_of(weft_node grid)
{
    const weft_scene *scene = weft_node_scene_as(grid, &grid_class);
    return scene ? weft_node_kind_state(scene, weft_node_index(grid)) : NULL;
}

bool weft_grid_set_amount(weft_node grid, float amount)
{
    grid_state *state = state_to_change(grid, amount, "amount");
    if (state)
        state->desc.amount = amount;
    return state != NULL;
}

float weft_grid_amount(weft_node grid)
{
    const grid_state *state = state_of(grid);
    return state ? state->desc.amount : 0;
}

bool weft_grid_set_speed(weft_node grid, float speed)
{
    grid_state *state = state_to_change(grid, speed, "speed");
    if (state)
        state->desc.speed = speed;
    return state != NULL;
}

float weft_grid_speed(weft_node grid)
{
    const grid_state *state = state_of(grid);
    return state ? state->desc.speed : 0;
}

bool weft_grid_set_time(weft_node grid, float seconds)
{
    grid_state *state = state_to_change(grid, seconds, "time");
    if (state)
        state->time = seconds;
    return state != NULL;
}

float weft_grid_time(weft_node grid)
{
    const grid_state *state = state_of(grid);
    return state ? (float)state->time : 0;
}
