/* Sweeps boxes and casts rays against a tile layer. */
#include "collision.h"

#include "engine/geometry/hitbox.h"

#include <weft/tile_collision.h>

enum {
    MAX_STEPS = 1024,    /* in one move; however long a step is, it skips no tile */
    MAX_DEFLECTIONS = 3, /* in one step along an axis */
    MAX_SHAPE_POINTS = 256
};

static const double steepest_slope = 1.2; /* that a box walks on: 50 degrees */

static bool init_collision_grid(weft_collision_grid *tiles, weft_node layer)
{
    const weft_tile_node *state = weft_tile_layer_of(layer);
    if (!state)
        return false;
    const weft_map_grid *grid = &state->layer.grid;
    const weft_cell_range range = weft_tile_layer_range(state);
    *tiles = (weft_collision_grid){&state->shared->data,
                                   state->layer.value_set,
                                   weft_cells_cursor(&state->layer.cells),
                                   {range.left, range.top},
                                   {range.right - 1, range.bottom - 1},
                                   {grid->origin.x, grid->origin.y},
                                   .pitch = {grid->pitch.x, grid->pitch.y}};
    tiles->reach = (int)ceilf(tiles->map->polygon_reach / fminf(grid->pitch.x, grid->pitch.y));
    return grid->orientation == WEFT_ORIENTATION_ORTHOGONAL ||
           weft_fail(WEFT_ERROR_UNSUPPORTED, "only the tiles of an orthogonal map collide; on "
                                             "others, test cells with weft_tilemap_to_cell()");
}

/* A value that a reload has taken away is solid. A tile that has shapes does not fill its cell. */
static weft_solidity solidity_of(const weft_collision_grid *tiles, weft_tile tile)
{
    const weft_tile_traits *traits =
        !tiles->value_set ? &tiles->map->tiles.items[weft_tile_index(tiles->map, tile)].traits
        : tile            ? weft_tile_traits_of(tiles->map, tiles->value_set, tile)
                          : NULL;
    if (!traits)
        return tile ? WEFT_TILE_SOLID : WEFT_TILE_OPEN;
    return traits->polygon_count ? WEFT_TILE_OPEN : traits->solidity;
}

/* Returns the tile in a cell if it blocks movement, or else 0. */
static weft_tile obstacle(weft_collision_grid *tiles, const int cell[2], bool from_above)
{
    weft_tile tile = weft_cells_read(&tiles->cursor, (weft_cell){cell[X], cell[Y]});
    weft_solidity solidity = solidity_of(tiles, tile);
    bool is_floor = solidity == WEFT_TILE_ONE_WAY && from_above && !tiles->one_way_is_open;
    return solidity == WEFT_TILE_SOLID || is_floor ? tile : 0;
}

static int line_within(const weft_collision_grid *tiles, size_t axis, int line)
{
    return line < tiles->low[axis]    ? tiles->low[axis]
           : line > tiles->high[axis] ? tiles->high[axis]
                                      : line;
}

/* The tile that blocks the box from entering a row or column: the one nearest to its middle. */
static weft_tile obstacle_across(weft_collision_grid *tiles, const weft_moving_box *body,
                                 size_t axis, int line, bool from_above)
{
    const size_t other = !axis;
    const double start = body->position[other], size = body->size[other];
    const double skin = body->skin[other] < size / 2 ? body->skin[other] : size / 2;
    int first = weft_grid_line_at(tiles, other, start + skin),
        last = weft_grid_line_at(tiles, other, start + size - skin);
    first += first < tiles->low[other];
    last -= last > tiles->high[other];
    weft_tile found = 0;
    double nearest = INFINITY;
    int cell[2];
    cell[axis] = line;
    for (cell[other] = first; cell[other] <= last; cell[other]++) {
        weft_tile tile = obstacle(tiles, cell, from_above);
        double distance = fabs(cell[other] + 0.5 - (start + size / 2));
        if (tile && distance < nearest) {
            found = tile;
            nearest = distance;
        }
    }
    return found;
}

static weft_tile advance_through_cells(weft_collision_grid *tiles, weft_moving_box *body,
                                       size_t axis, double distance)
{
    const int step = distance > 0 ? 1 : -1;
    const double edge = body->position[axis] + (step > 0 ? body->size[axis] : 0);
    int line = weft_grid_line_at(tiles, axis, edge - step * body->skin[axis]) + step;
    for (; distance != 0 && line >= tiles->low[axis] && line <= tiles->high[axis]; line += step) {
        double face = line + (step < 0);
        if ((face - edge) * step > fabs(distance))
            break;
        weft_tile tile = obstacle_across(tiles, body, axis, line, axis == Y && step > 0);
        if (tile) {
            body->position[axis] = step > 0 ? face - body->size[axis] : face;
            return tile;
        }
    }
    body->position[axis] += distance;
    return 0;
}

/* Moves along one axis, and returns what stopped it. */
static weft_tile_contact advance(weft_collision_grid *tiles, weft_moving_box *body, size_t axis,
                                 double distance)
{
    const weft_moving_box start = *body;
    weft_tile_contact contact = {.tile = advance_through_cells(tiles, body, axis, distance)};
    contact.distance = body->position[axis] - start.position[axis];
    if (!tiles->map->polygons.count || contact.distance * distance <= 0)
        return contact;
    const weft_tile_contact edge = weft_shapes_sweep(tiles, &start, axis, contact.distance);
    if (edge.tile)
        body->position[axis] = start.position[axis] + edge.distance;
    return edge.tile ? edge : contact;
}

/* The same, but a slanted edge turns the rest of the motion along itself. The box first moves clear
 * of the edge on the other axis, and then on again. */
static weft_tile advance_along_edges(weft_collision_grid *tiles, weft_moving_box *body, size_t axis,
                                     double distance, bool slides)
{
    const size_t other = !axis;
    weft_tile_contact contact = advance(tiles, body, axis, distance);
    for (int i = 0; i < MAX_DEFLECTIONS && contact.tile && contact.edge[axis] != 0; i++) {
        const double slope = contact.edge[other] / contact.edge[axis];
        const double rise = slope * tiles->pitch[other] / tiles->pitch[axis];
        distance = (distance - contact.distance) / (slides ? 1 + rise * rise : 1);
        if (!slides && (axis == Y || fabs(rise) > steepest_slope || slope * distance > 0))
            break;
        const double lift = advance(tiles, body, other, slope * distance).distance;
        contact = advance(tiles, body, axis, distance);
        if (!slides)
            advance(tiles, body, other, -lift);
    }
    return contact.tile;
}

static weft_tile_contact probe_down(weft_collision_grid *tiles, weft_moving_box body, double depth)
{
    return advance(tiles, &body, Y, depth);
}

/* Keeps a box that began its step on the ground there, if it has gone down a slope. */
static weft_tile follow_ground(weft_collision_grid *tiles, weft_moving_box *body,
                               const weft_moving_box *start)
{
    const double run =
        fabs(body->position[X] - start->position[X]) * tiles->pitch[X] / tiles->pitch[Y];
    const weft_tile_contact was = probe_down(tiles, *start, 2 * body->skin[Y]);
    const weft_tile_contact is =
        was.tile ? probe_down(tiles, *body, steepest_slope * run + 2 * body->skin[Y]) : was;
    if (!is.tile || (was.edge[Y] == 0 && is.edge[Y] == 0))
        return 0;
    body->position[Y] += is.distance;
    return is.tile;
}

static weft_moving_box moving_box_of(const weft_collision_grid *tiles, weft_rect box)
{
    const double position[2] = {box.x, box.y}, size[2] = {box.width, box.height};
    weft_moving_box body;
    for (size_t axis = X; axis <= Y; axis++) {
        const double skin = 0x1p-10 + (fabs(position[axis]) + size[axis]) * 0x1p-22;
        body.padding[axis] = size[axis] < skin ? (skin - size[axis]) / 2 : 0;
        body.position[axis] =
            (position[axis] - body.padding[axis] - tiles->origin[axis]) / tiles->pitch[axis];
        body.size[axis] = (size[axis] + 2 * body.padding[axis]) / tiles->pitch[axis];
        body.skin[axis] = skin / tiles->pitch[axis];
    }
    return body;
}

static float position_of(const weft_collision_grid *tiles, const weft_moving_box *body, size_t axis)
{
    return (float)(body->position[axis] * tiles->pitch[axis] + tiles->origin[axis] +
                   body->padding[axis]);
}

static bool check_options(uint32_t options)
{
    return !(options & ~(unsigned)(WEFT_MOVE_DROP_THROUGH | WEFT_MOVE_SLIDE)) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a move's options are 0 or WEFT_MOVE_ bits, not %#x",
                     options);
}

weft_tile_move weft_tilemap_move_box(weft_node layer, weft_rect box, weft_vec2 motion,
                                     uint32_t options)
{
    weft_tile_move result = {.box = box};
    weft_collision_grid tiles;
    if (!init_collision_grid(&tiles, layer) || !weft_check_rect(box, "the box") ||
        !weft_check_motion(motion) || !check_options(options))
        return result;
    tiles.one_way_is_open = options & WEFT_MOVE_DROP_THROUGH;
    weft_moving_box body = moving_box_of(&tiles, box);
    /* In steps of half a cell, so that a fast box keeps to its diagonal. */
    const double x = motion.x / tiles.pitch[X], y = motion.y / tiles.pitch[Y];
    const double wanted = 2 * (fabs(x) > fabs(y) ? fabs(x) : fabs(y));
    const bool has_shapes = tiles.map->polygons.count, slides = options & WEFT_MOVE_SLIDE;
    const int steps = (x == 0 || y == 0) && !has_shapes ? 1
                      : wanted < MAX_STEPS              ? 1 + (int)wanted
                                                        : MAX_STEPS;
    const weft_moving_box first = body;
    weft_tile hit_x = 0, hit_y = 0;
    for (int i = 0; i < steps; i++) {
        const weft_moving_box start = body;
        hit_x = advance_along_edges(&tiles, &body, X, x / steps, slides);
        hit_y = advance_along_edges(&tiles, &body, Y, y / steps, slides);
        if (has_shapes && !slides && !hit_y && y >= 0)
            hit_y = follow_ground(&tiles, &body, &start);
    }
    result.box.x =
        x == 0 && body.position[X] == first.position[X] ? box.x : position_of(&tiles, &body, X);
    result.box.y =
        y == 0 && body.position[Y] == first.position[Y] ? box.y : position_of(&tiles, &body, Y);
    result.left = hit_x && x < 0;
    result.right = hit_x && x > 0;
    result.ceiling = hit_y && y < 0;
    result.floor = hit_y && y >= 0;
    result.floor_tile = result.floor ? hit_y : 0;
    return result;
}

typedef struct ray {
    double from[2], motion[2];
    int cell[2];
    double fraction;
    int entered; /* the axis along which it came into the cell, or -1 if it started there */
} ray;

/* Advances the ray to where it enters the layer's bounds. False if it never does. */
static bool clip_to_layer(const weft_collision_grid *tiles, ray *r)
{
    double leaves = INFINITY;
    for (size_t axis = X; axis <= Y; axis++) {
        const double low = tiles->low[axis] - r->from[axis],
                     high = tiles->high[axis] + 1 - r->from[axis];
        const double motion = r->motion[axis];
        if (motion == 0 && (low > 0 || high <= 0))
            return false;
        if (motion == 0)
            continue;
        double arrives = (motion > 0 ? low : high) / motion;
        r->entered = arrives >= r->fraction ? (int)axis : r->entered;
        r->fraction = fmax(r->fraction, arrives);
        leaves = fmin(leaves, (motion > 0 ? high : low) / motion);
    }
    return r->fraction <= 1 && r->fraction < leaves;
}

/* A ray that starts on the edge between two cells starts in the one ahead of it. */
static bool first_cell(const weft_collision_grid *tiles, ray *r)
{
    if (!clip_to_layer(tiles, r))
        return false;
    for (size_t axis = X; axis <= Y; axis++) {
        double at = r->from[axis] + r->fraction * r->motion[axis];
        int line = weft_grid_line_at(tiles, axis, at);
        bool is_between = at == line && r->motion[axis] != 0;
        r->entered = is_between && r->fraction == 0 ? (int)axis : r->entered;
        r->cell[axis] = line_within(tiles, axis, line - (is_between && r->motion[axis] < 0));
    }
    return true;
}

static bool next_cell(const weft_collision_grid *tiles, ray *r)
{
    double leaves[2];
    for (size_t axis = X; axis <= Y; axis++)
        leaves[axis] =
            r->motion[axis] == 0
                ? INFINITY
                : (r->cell[axis] + (r->motion[axis] > 0) - r->from[axis]) / r->motion[axis];
    const size_t axis = leaves[X] < leaves[Y] ? X : Y;
    r->entered = (int)axis;
    r->fraction = leaves[axis];
    r->cell[axis] += r->motion[axis] > 0 ? 1 : -1;
    return r->fraction <= 1 && r->cell[axis] == line_within(tiles, axis, r->cell[axis]);
}

/* It is zero for a ray that starts in a tile. */
static weft_vec2 normal_against(const weft_collision_grid *tiles, const double edge[2],
                                weft_vec2 motion)
{
    const double x = edge[Y] * tiles->pitch[Y], y = -edge[X] * tiles->pitch[X];
    const double length = copysign(fmax(hypot(x, y), 1e-300), -(x * motion.x + y * motion.y));
    return (weft_vec2){(float)(x / length) + 0.0f, (float)(y / length) + 0.0f};
}

bool weft_tilemap_cast_ray(weft_node layer, weft_vec2 from, weft_vec2 motion, weft_hit *hit)
{
    weft_collision_grid tiles;
    if (!init_collision_grid(&tiles, layer) || !weft_check_vec2(from, "a point") ||
        !weft_check_motion(motion))
        return false;
    ray r = {
        {(from.x - tiles.origin[X]) / tiles.pitch[X], (from.y - tiles.origin[Y]) / tiles.pitch[Y]},
        {motion.x / tiles.pitch[X], motion.y / tiles.pitch[Y]},
        .entered = -1};
    weft_tile_contact nearest = {.distance = INFINITY};
    for (bool inside = first_cell(&tiles, &r); inside && r.fraction < nearest.distance;
         inside = next_cell(&tiles, &r)) {
        const weft_tile tile = obstacle(&tiles, r.cell, r.entered == Y && motion.y > 0);
        if (tile)
            nearest = (weft_tile_contact){
                tile, {r.cell[X], r.cell[Y]}, r.fraction, {r.entered == Y, r.entered == X}};
        else if (tiles.map->polygons.count)
            weft_shapes_cast_ray(&tiles, r.cell, r.from, r.motion, &nearest);
    }
    if (nearest.tile && hit)
        *hit = (weft_hit){(float)nearest.distance,
                          {(float)(from.x + nearest.distance * motion.x),
                           (float)(from.y + nearest.distance * motion.y)},
                          normal_against(&tiles, nearest.edge, motion),
                          nearest.tile,
                          nearest.cell};
    return nearest.tile != 0;
}

weft_solidity weft_tilemap_solidity(weft_node map, weft_tile tile)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    const weft_tile_traits *traits =
        state && tile & WEFT_TILE_ID ? weft_tile_layer_traits(state, tile) : NULL;
    return traits ? traits->solidity : WEFT_TILE_OPEN;
}

bool weft_tilemap_set_solidity(weft_node map, weft_tile tile, weft_solidity solidity)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    weft_tile_traits *traits = state ? weft_tile_layer_traits(state, tile) : NULL;
    if (!traits)
        return false;
    if ((unsigned)solidity > WEFT_TILE_ONE_WAY)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a weft_solidity", (int)solidity);
    traits->solidity = solidity;
    traits->has_own_solidity = true;
    state->shared->traits_version++;
    return true;
}

bool weft_tilemap_set_shape(weft_node map, weft_tile tile, const weft_vec2 *points, size_t count)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    weft_tile_traits *traits = state ? weft_tile_layer_traits(state, tile) : NULL;
    if (!traits)
        return false;
    if (count && (!points || count < 3 || count > MAX_SHAPE_POINTS))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a tile's shape has from 3 to %d points, or none",
                         MAX_SHAPE_POINTS);
    for (size_t i = 0; i < count; i++) {
        if (!weft_check_vec2(points[i], "a point"))
            return false;
    }
    weft_tile_traits changed = *traits;
    changed.polygon_count = 0;
    changed.has_own_polygons = true;
    if (count &&
        !weft_tile_add_polygon(&state->shared->data, &changed, points, (uint32_t)count, false))
        return false;
    *traits = changed;
    state->shared->traits_version++;
    return true;
}
