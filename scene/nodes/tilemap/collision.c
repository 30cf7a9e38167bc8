/* Sweeps boxes and casts rays against a tile layer, in units of cells and in double precision. */
#include "map_nodes.h"

#include "engine/geometry/hitbox.h"

#include <weft/tile_collision.h>

enum {
    X,
    Y,
    MAX_STEPS = 1024 /* in one move; however long a step is, it skips no tile */
};

typedef struct collision_grid {
    const weft_map_data *map;
    weft_cell_cursor cursor;
    int low[2], high[2]; /* the first cell, and the last */
    double origin[2], pitch[2];
    bool one_way_is_open;
} collision_grid;

static bool init_collision_grid(collision_grid *tiles, weft_node layer)
{
    const weft_tile_node *state = weft_tile_layer_of(layer);
    if (!state)
        return false;
    const weft_map_grid *grid = &state->shared->data.grid;
    const weft_cell_range range = weft_tile_layer_range(state);
    *tiles = (collision_grid){&state->shared->data,
                              weft_cells_cursor(&state->layer.cells),
                              {range.left, range.top},
                              {range.right - 1, range.bottom - 1},
                              {grid->origin.x, grid->origin.y},
                              .pitch = {grid->pitch.x, grid->pitch.y}};
    return grid->orientation == WEFT_ORIENTATION_ORTHOGONAL ||
           weft_fail(WEFT_ERROR_UNSUPPORTED, "only the tiles of an orthogonal map collide; on "
                                             "others, test cells with weft_tilemap_to_cell()");
}

static weft_solidity solidity_of(const weft_map_data *map, weft_tile tile)
{
    return map->tiles.items[weft_tile_index(map, tile)].solidity;
}

/* Returns the tile in a cell if it blocks movement, or else 0. */
static weft_tile obstacle(collision_grid *tiles, const int cell[2], bool from_above)
{
    weft_tile tile = weft_cells_read(&tiles->cursor, (weft_cell){cell[X], cell[Y]});
    weft_solidity solidity = solidity_of(tiles->map, tile);
    bool is_floor = solidity == WEFT_TILE_ONE_WAY && from_above && !tiles->one_way_is_open;
    return solidity == WEFT_TILE_SOLID || is_floor ? tile : 0;
}

/* The column or row at a position, clamped to one outside the layer. */
static int line_at(const collision_grid *tiles, size_t axis, double position)
{
    int first = tiles->low[axis] - 1, last = tiles->high[axis] + 1;
    return position < first ? first : position > last ? last : first + (int)(position - first);
}

static int line_within(const collision_grid *tiles, size_t axis, int line)
{
    return line < tiles->low[axis]    ? tiles->low[axis]
           : line > tiles->high[axis] ? tiles->high[axis]
                                      : line;
}

typedef struct moving_box {
    double position[2], size[2];
    double skin[2]; /* a smaller overlap is rounding error, and counts as touching */
    /* added to each side of a box thinner than the skin, so that it rests clear of a face */
    double padding[2];
} moving_box;

/* The tile that blocks the box from entering a row or column: the one nearest to its middle. */
static weft_tile obstacle_across(collision_grid *tiles, const moving_box *body, size_t axis,
                                 int line, bool from_above)
{
    const size_t other = !axis;
    const double start = body->position[other], size = body->size[other];
    const double skin = body->skin[other] < size / 2 ? body->skin[other] : size / 2;
    int first = line_at(tiles, other, start + skin),
        last = line_at(tiles, other, start + size - skin);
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

/* Moves along one axis, and returns the tile that stopped it, or 0. */
static weft_tile advance(collision_grid *tiles, moving_box *body, size_t axis, double distance)
{
    const int step = distance > 0 ? 1 : -1;
    const double edge = body->position[axis] + (step > 0 ? body->size[axis] : 0);
    int line = line_at(tiles, axis, edge - step * body->skin[axis]) + step;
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

static moving_box moving_box_of(const collision_grid *tiles, weft_rect box)
{
    const double position[2] = {box.x, box.y}, size[2] = {box.width, box.height};
    moving_box body;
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

static float position_of(const collision_grid *tiles, const moving_box *body, size_t axis)
{
    return (float)(body->position[axis] * tiles->pitch[axis] + tiles->origin[axis] +
                   body->padding[axis]);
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
    collision_grid tiles;
    if (!init_collision_grid(&tiles, layer) || !weft_check_rect(box, "the box") ||
        !weft_check_motion(motion) || !check_options(options))
        return result;
    tiles.one_way_is_open = options & WEFT_MOVE_DROP_THROUGH;
    moving_box body = moving_box_of(&tiles, box);
    /* In steps of half a cell, so that a fast box keeps to its diagonal. */
    const double x = motion.x / tiles.pitch[X], y = motion.y / tiles.pitch[Y];
    const double wanted = 2 * (fabs(x) > fabs(y) ? fabs(x) : fabs(y));
    const int steps = x == 0 || y == 0 ? 1 : wanted < MAX_STEPS ? 1 + (int)wanted : MAX_STEPS;
    weft_tile hit_x = 0, hit_y = 0;
    for (int i = 0; i < steps; i++) {
        hit_x = advance(&tiles, &body, X, x / steps);
        hit_y = advance(&tiles, &body, Y, y / steps);
    }
    result.box.x = x == 0 ? box.x : position_of(&tiles, &body, X);
    result.box.y = y == 0 ? box.y : position_of(&tiles, &body, Y);
    result.left = hit_x && x < 0;
    result.right = hit_x && x > 0;
    result.ceiling = hit_y && y < 0;
    result.floor = hit_y && y > 0;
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
static bool clip_to_layer(const collision_grid *tiles, ray *r)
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
static bool first_cell(const collision_grid *tiles, ray *r)
{
    if (!clip_to_layer(tiles, r))
        return false;
    for (size_t axis = X; axis <= Y; axis++) {
        double at = r->from[axis] + r->fraction * r->motion[axis];
        int line = line_at(tiles, axis, at);
        bool is_between = at == line && r->motion[axis] != 0;
        r->entered = is_between && r->fraction == 0 ? (int)axis : r->entered;
        r->cell[axis] = line_within(tiles, axis, line - (is_between && r->motion[axis] < 0));
    }
    return true;
}

static bool next_cell(const collision_grid *tiles, ray *r)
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

bool weft_tilemap_cast_ray(weft_node layer, weft_vec2 from, weft_vec2 motion, weft_hit *hit)
{
    collision_grid tiles;
    if (!init_collision_grid(&tiles, layer) || !weft_check_vec2(from, "a point") ||
        !weft_check_motion(motion))
        return false;
    ray r = {
        {(from.x - tiles.origin[X]) / tiles.pitch[X], (from.y - tiles.origin[Y]) / tiles.pitch[Y]},
        {motion.x / tiles.pitch[X], motion.y / tiles.pitch[Y]},
        .entered = -1};
    weft_tile tile = 0;
    for (bool inside = first_cell(&tiles, &r); inside; inside = next_cell(&tiles, &r)) {
        tile = obstacle(&tiles, r.cell, r.entered == Y && motion.y > 0);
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
                   weft_check_tile(&state->shared->data, tile, WEFT_ERROR_ARGUMENT)
               ? solidity_of(&state->shared->data, tile)
               : WEFT_TILE_OPEN;
}

bool weft_tilemap_set_solidity(weft_node map, weft_tile tile, weft_solidity solidity)
{
    weft_tile_node *state = weft_tile_node_of(map);
    if (!state || !weft_check_tile(&state->shared->data, tile, WEFT_ERROR_ARGUMENT))
        return false;
    if ((unsigned)solidity > WEFT_TILE_ONE_WAY)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a weft_solidity", (int)solidity);
    weft_map_data *data = &state->shared->data;
    data->tiles.items[weft_tile_index(data, tile)].solidity = solidity;
    return true;
}
