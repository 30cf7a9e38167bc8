/* Boxes and rays against a layer of tiles. The work is done in cells, and in double precision. */
#include "engine/geometry/hitbox.h"
#include "tile_world.h"

#include <weft/tile_collision.h>

enum {
    X,
    Y,
    MAX_STEPS = 1024 /* of a motion; however long each is, it skips no tile */
};

typedef struct terrain {
    const weft_map_data *map;
    weft_cell_cursor cursor;
    int low[2], high[2]; /* the first cell, and the last */
    double origin[2], pitch[2];
    bool one_way_is_open;
} terrain;

static bool open_terrain(terrain *t, weft_node layer)
{
    const weft_tile_node *state = weft_tile_layer_of(layer);
    if (!state)
        return false;
    const weft_lattice *lattice = &state->world->data.lattice;
    const weft_cell_range range = weft_tile_layer_range(state);
    *t = (terrain){&state->world->data,
                   weft_cells_cursor(&state->layer.cells),
                   {range.left, range.top},
                   {range.right - 1, range.bottom - 1},
                   {lattice->origin.x, lattice->origin.y},
                   .pitch = {lattice->pitch.x, lattice->pitch.y}};
    return lattice->orientation == WEFT_ORIENTATION_ORTHOGONAL ||
           weft_fail(WEFT_ERROR_UNSUPPORTED, "only the tiles of an orthogonal map collide; on "
                                             "others, test cells with weft_tilemap_to_cell()");
}

static weft_solidity solidity_of(const weft_map_data *map, weft_tile tile)
{
    return map->tiles.items[weft_tile_index(map, tile)].solidity;
}

/* The tile in a cell of the layer, if it stops what comes into it; or else 0. */
static weft_tile obstacle(terrain *t, const int cell[2], bool from_above)
{
    weft_tile tile = weft_cells_read(&t->cursor, (weft_cell){cell[X], cell[Y]});
    weft_solidity solidity = solidity_of(t->map, tile);
    bool is_floor = solidity == WEFT_TILE_ONE_WAY && from_above && !t->one_way_is_open;
    return solidity == WEFT_TILE_SOLID || is_floor ? tile : 0;
}

/* The column or row at a place, or the one just outside the layer. */
static int line_at(const terrain *t, size_t axis, double place)
{
    int first = t->low[axis] - 1, last = t->high[axis] + 1;
    return place < first ? first : place > last ? last : first + (int)(place - first);
}

static int line_within(const terrain *t, size_t axis, int line)
{
    return line < t->low[axis] ? t->low[axis] : line > t->high[axis] ? t->high[axis] : line;
}

typedef struct mover {
    double place[2], size[2];
    double skin[2];    /* an overlap this slight is the rounding of a box that only touches */
    double padding[2]; /* each side of a box thinner than that, so that it rests clear of a face */
} mover;

/* What stops the box from entering a row or a column: the obstacle nearest to its middle. */
static weft_tile obstacle_across(terrain *t, const mover *m, size_t axis, int line, bool from_above)
{
    const size_t other = !axis;
    const double start = m->place[other], size = m->size[other];
    const double skin = m->skin[other] < size / 2 ? m->skin[other] : size / 2;
    int first = line_at(t, other, start + skin), last = line_at(t, other, start + size - skin);
    first += first < t->low[other];
    last -= last > t->high[other];
    weft_tile found = 0;
    double nearest = INFINITY;
    int cell[2];
    cell[axis] = line;
    for (cell[other] = first; cell[other] <= last; cell[other]++) {
        weft_tile tile = obstacle(t, cell, from_above);
        double distance = fabs(cell[other] + 0.5 - (start + size / 2));
        if (tile && distance < nearest) {
            found = tile;
            nearest = distance;
        }
    }
    return found;
}

/* Moves along one axis, and returns the tile that stopped it, or 0. */
static weft_tile advance(terrain *t, mover *m, size_t axis, double distance)
{
    const int step = distance > 0 ? 1 : -1;
    const double edge = m->place[axis] + (step > 0 ? m->size[axis] : 0);
    int line = line_at(t, axis, edge - step * m->skin[axis]) + step;
    for (; distance != 0 && line >= t->low[axis] && line <= t->high[axis]; line += step) {
        double face = line + (step < 0);
        if ((face - edge) * step > fabs(distance))
            break;
        weft_tile tile = obstacle_across(t, m, axis, line, axis == Y && step > 0);
        if (tile) {
            m->place[axis] = step > 0 ? face - m->size[axis] : face;
            return tile;
        }
    }
    m->place[axis] += distance;
    return 0;
}

static mover mover_of(const terrain *t, weft_rect box)
{
    const double place[2] = {box.x, box.y}, size[2] = {box.width, box.height};
    mover m;
    for (size_t axis = X; axis <= Y; axis++) {
        const double skin = 0x1p-10 + (fabs(place[axis]) + size[axis]) * 0x1p-22;
        m.padding[axis] = size[axis] < skin ? (skin - size[axis]) / 2 : 0;
        m.place[axis] = (place[axis] - m.padding[axis] - t->origin[axis]) / t->pitch[axis];
        m.size[axis] = (size[axis] + 2 * m.padding[axis]) / t->pitch[axis];
        m.skin[axis] = skin / t->pitch[axis];
    }
    return m;
}

static float place_of(const terrain *t, const mover *m, size_t axis)
{
    return (float)(m->place[axis] * t->pitch[axis] + t->origin[axis] + m->padding[axis]);
}

static bool check_options(uint32_t options)
{
    return !(options & ~(unsigned)WEFT_MOVE_DROP_THROUGH) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a move's options are 0 or WEFT_MOVE_ bits, not %#x",
                     options);
}

weft_tile_move weft_tilemap_move_box(weft_node layer, weft_rect box, weft_vec2 motion,
                                     uint32_t options)
{
    weft_tile_move result = {.box = box};
    terrain t;
    if (!open_terrain(&t, layer) || !weft_check_rect(box, "the box") ||
        !weft_check_motion(motion) || !check_options(options))
        return result;
    t.one_way_is_open = options & WEFT_MOVE_DROP_THROUGH;
    mover m = mover_of(&t, box);
    /* In steps of half a cell, so that a fast box keeps to its diagonal. */
    const double x = motion.x / t.pitch[X], y = motion.y / t.pitch[Y];
    const double wanted = 2 * (fabs(x) > fabs(y) ? fabs(x) : fabs(y));
    const int steps = x == 0 || y == 0 ? 1 : wanted < MAX_STEPS ? 1 + (int)wanted : MAX_STEPS;
    weft_tile beside = 0, beyond = 0;
    for (int i = 0; i < steps; i++) {
        beside = advance(&t, &m, X, x / steps);
        beyond = advance(&t, &m, Y, y / steps);
    }
    result.box.x = x == 0 ? box.x : place_of(&t, &m, X);
    result.box.y = y == 0 ? box.y : place_of(&t, &m, Y);
    result.left = beside && x < 0;
    result.right = beside && x > 0;
    result.ceiling = beyond && y < 0;
    result.floor = beyond && y > 0;
    result.floor_tile = result.floor ? beyond : 0;
    return result;
}

typedef struct ray {
    double from[2], motion[2];
    int cell[2];
    double fraction;
    int entered; /* the axis along which it came into the cell, or -1 if it started there */
} ray;

/* Skips to where the ray is first among the layer's cells. */
static bool reach_layer(const terrain *t, ray *r)
{
    double leaves = INFINITY;
    for (size_t axis = X; axis <= Y; axis++) {
        const double low = t->low[axis] - r->from[axis], high = t->high[axis] + 1 - r->from[axis];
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

/* From the line between two cells, the first is the one ahead. */
static bool first_cell(const terrain *t, ray *r)
{
    if (!reach_layer(t, r))
        return false;
    for (size_t axis = X; axis <= Y; axis++) {
        double at = r->from[axis] + r->fraction * r->motion[axis];
        int line = line_at(t, axis, at);
        bool is_between = at == line && r->motion[axis] != 0;
        r->entered = is_between && r->fraction == 0 ? (int)axis : r->entered;
        r->cell[axis] = line_within(t, axis, line - (is_between && r->motion[axis] < 0));
    }
    return true;
}

static bool next_cell(const terrain *t, ray *r)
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
    return r->fraction <= 1 && r->cell[axis] == line_within(t, axis, r->cell[axis]);
}

bool weft_tilemap_cast_ray(weft_node layer, weft_vec2 from, weft_vec2 motion, weft_hit *hit)
{
    terrain t;
    if (!open_terrain(&t, layer) || !weft_check_vec2(from, "a point") || !weft_check_motion(motion))
        return false;
    ray r = {{(from.x - t.origin[X]) / t.pitch[X], (from.y - t.origin[Y]) / t.pitch[Y]},
             {motion.x / t.pitch[X], motion.y / t.pitch[Y]},
             .entered = -1};
    weft_tile tile = 0;
    for (bool inside = first_cell(&t, &r); inside; inside = next_cell(&t, &r)) {
        tile = obstacle(&t, r.cell, r.entered == Y && motion.y > 0);
        if (tile)
            break;
    }
    if (tile && hit)
        *hit = (weft_hit){
            (float)r.fraction,
            {(float)(from.x + r.fraction * motion.x), (float)(from.y + r.fraction * motion.y)},
            {r.entered == X ? -copysignf(1, motion.x) : 0,
             r.entered == Y ? -copysignf(1, motion.y) : 0},
            tile,
            {r.cell[X], r.cell[Y]}};
    return tile != 0;
}

weft_solidity weft_tilemap_solidity(weft_node map, weft_tile tile)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    return state && tile & WEFT_TILE_ID &&
                   weft_check_tile(&state->world->data, tile, WEFT_ERROR_ARGUMENT)
               ? solidity_of(&state->world->data, tile)
               : WEFT_TILE_OPEN;
}

bool weft_tilemap_set_solidity(weft_node map, weft_tile tile, weft_solidity solidity)
{
    weft_tile_node *state = weft_tile_node_of(map);
    if (!state || !weft_check_tile(&state->world->data, tile, WEFT_ERROR_ARGUMENT))
        return false;
    if ((unsigned)solidity > WEFT_TILE_ONE_WAY)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a weft_solidity", (int)solidity);
    weft_map_data *data = &state->world->data;
    data->tiles.items[weft_tile_index(data, tile)].solidity = solidity;
    return true;
}
