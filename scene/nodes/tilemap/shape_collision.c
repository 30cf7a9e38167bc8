/* Tests boxes and rays against the edges of tiles' shapes. */
#include "collision.h"

/* One edge, in cells, and the nearest contact so far. */
typedef struct edge_test {
    double from[2], to[2];
    /* Gives the distance at which the edge is met, or INFINITY. */
    double (*distance)(const struct edge_test *test);
    weft_tile_contact nearest;

    const weft_moving_box *body;
    size_t axis;
    double sign;
    const double *origin, *motion; /* of a ray */
} edge_test;

static void test_polygon(const weft_collision_grid *tiles, edge_test *test, weft_cell cell,
                         weft_tile tile, const weft_tile_polygon *polygon)
{
    const weft_affine flip = weft_tile_flip_transform(tiles->map, tiles->value_set, tile);
    const weft_vec2 *points = tiles->map->polygon_points.items + polygon->first_point;
    for (uint32_t i = 0; i < polygon->point_count + !polygon->is_open; i++) {
        const weft_vec2 point = weft_affine_apply(flip, points[i % polygon->point_count]);
        memcpy(test->from, test->to, sizeof test->from);
        test->to[X] = cell.x + point.x / tiles->pitch[X];
        test->to[Y] = cell.y + point.y / tiles->pitch[Y];
        const double distance = i ? test->distance(test) : (double)INFINITY;
        if (distance < test->nearest.distance)
            test->nearest = (weft_tile_contact){
                tile, cell, distance, {test->to[X] - test->from[X], test->to[Y] - test->from[Y]}};
    }
}

/* Tests the shapes that may reach into the cells from `low` to `high`. */
static void test_cells(weft_collision_grid *tiles, edge_test *test, int low[2], int high[2],
                       bool comes_down)
{
    for (size_t axis = X; axis <= Y; axis++) {
        low[axis] = low[axis] - tiles->reach < tiles->low[axis] ? tiles->low[axis]
                                                                : low[axis] - tiles->reach;
        high[axis] = high[axis] + tiles->reach > tiles->high[axis] ? tiles->high[axis]
                                                                   : high[axis] + tiles->reach;
    }
    for (weft_cell cell = {0, low[Y]}; cell.y <= high[Y]; cell.y++) {
        for (cell.x = low[X]; cell.x <= high[X]; cell.x++) {
            const weft_tile tile = weft_cells_read(&tiles->cursor, cell);
            const weft_tile_traits *traits =
                tile ? weft_tile_traits_of(tiles->map, tiles->value_set, tile) : NULL;
            if (!traits || traits->solidity == WEFT_TILE_OPEN ||
                (traits->solidity == WEFT_TILE_ONE_WAY && (!comes_down || tiles->one_way_is_open)))
                continue;
            for (uint32_t i = 0; i < traits->polygon_count; i++)
                test_polygon(tiles, test, cell, tile,
                             &tiles->map->polygons.items[traits->first_polygon + i]);
        }
    }
}

/* Only the part of the edge that lies across the box's path counts. An edge that the box is already
 * past does not stop it, so it can leave a shape that it starts in. */
static double distance_to_box(const edge_test *test)
{
    const weft_moving_box *body = test->body;
    const size_t axis = test->axis, other = !axis;
    const double low = body->position[other], high = low + body->size[other];
    const double across = test->to[other] - test->from[other];
    const double skin = fmin(body->skin[other], body->size[other] / 2);
    if (across == 0 || fmax(test->from[other], test->to[other]) <= low + skin ||
        fmin(test->from[other], test->to[other]) >= high - skin)
        return INFINITY;
    const double slope = (test->to[axis] - test->from[axis]) / across;
    const double lead = body->position[axis] + (test->sign > 0 ? body->size[axis] : 0);
    double nearest = INFINITY;
    for (int end = 0; end < 2; end++) {
        const double at = fmin(fmax(end ? test->to[other] : test->from[other], low), high);
        nearest = fmin(nearest,
                       (test->from[axis] + slope * (at - test->from[other]) - lead) * test->sign);
    }
    return nearest >= -(body->skin[axis] + fabs(slope) * skin) ? fmax(nearest, 0)
                                                               : (double)INFINITY;
}

weft_tile_contact weft_shapes_sweep(weft_collision_grid *tiles, const weft_moving_box *body,
                                    size_t axis, double distance)
{
    edge_test test = {.distance = distance_to_box,
                      .nearest = {.distance = nextafter(fabs(distance), INFINITY)},
                      .body = body,
                      .axis = axis,
                      .sign = copysign(1, distance)};
    int low[2], high[2];
    for (size_t i = X; i <= Y; i++) {
        const double moved = i == axis ? distance : 0;
        low[i] = weft_grid_line_at(tiles, i, body->position[i] + fmin(moved, 0) - body->skin[i]);
        high[i] = weft_grid_line_at(
            tiles, i, body->position[i] + body->size[i] + fmax(moved, 0) + body->skin[i]);
    }
    test_cells(tiles, &test, low, high, axis == Y && distance > 0);
    test.nearest.distance *= test.sign;
    return test.nearest;
}

static double distance_along_ray(const edge_test *test)
{
    const double edge[2] = {test->to[X] - test->from[X], test->to[Y] - test->from[Y]};
    const double offset[2] = {test->from[X] - test->origin[X], test->from[Y] - test->origin[Y]};
    const double area = test->motion[X] * edge[Y] - test->motion[Y] * edge[X];
    if (area == 0)
        return INFINITY;
    const double fraction = (offset[X] * edge[Y] - offset[Y] * edge[X]) / area;
    const double along = (offset[X] * test->motion[Y] - offset[Y] * test->motion[X]) / area;
    return fraction >= 0 && fraction <= 1 && along >= 0 && along <= 1 ? fraction : (double)INFINITY;
}

void weft_shapes_cast_ray(weft_collision_grid *tiles, const int cell[2], const double from[2],
                          const double motion[2], weft_tile_contact *nearest)
{
    edge_test test = {
        .distance = distance_along_ray, .nearest = *nearest, .origin = from, .motion = motion};
    test_cells(tiles, &test, (int[]){cell[X], cell[Y]}, (int[]){cell[X], cell[Y]}, motion[Y] > 0);
    *nearest = test.nearest;
}
