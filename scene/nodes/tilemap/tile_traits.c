/* Works out what follows from a tile's properties and shapes: where it stands, whether it casts a
 * shadow, and the polygons that it collides as. */
#include "map_data.h"

#include "engine/math/vec2.h"

enum {
    ROUND_POINTS = 16,
    MAX_REACH = 8 /* cells by which a shape may pass its own, and still be found */
};

bool weft_tile_add_polygon(weft_map_data *map, weft_tile_traits *traits, const weft_vec2 *points,
                           uint32_t count, bool is_open)
{
    if (!weft_array_make_room(&map->polygon_points, count) ||
        !weft_array_push(&map->polygons,
                         (weft_tile_polygon){map->polygon_points.count, count, is_open}))
        return false;
    if (!traits->polygon_count++)
        traits->first_polygon = map->polygons.count - 1;
    const weft_vec2 cell = map->info.cell_size;
    for (uint32_t i = 0; i < count; i++) {
        const weft_vec2 at = map->polygon_points.items[map->polygon_points.count++] = points[i];
        /* It may be flipped, also diagonally. */
        const float past = fmaxf(-fminf(at.x, at.y), fmaxf(at.x, at.y) - fminf(cell.x, cell.y));
        map->polygon_reach =
            fmaxf(map->polygon_reach, fminf(past, MAX_REACH * fminf(cell.x, cell.y)));
    }
    return true;
}

/* An ellipse, or a capsule, whose ends are circles. */
static uint32_t round_outline(const weft_map_object *shape, weft_vec2 *points)
{
    const weft_vec2 half = weft_vec2_scale(shape->size, 0.5f);
    const float end = fminf(half.x, half.y);
    const weft_vec2 radii = shape->shape == WEFT_OBJECT_CAPSULE ? (weft_vec2){end, end} : half;
    for (int i = 0; i < ROUND_POINTS; i++) {
        const weft_vec2 to = weft_sincos(360 * ((float)i + 0.5f) / ROUND_POINTS);
        points[i] = (weft_vec2){half.x + copysignf(half.x - radii.x, to.x) + radii.x * to.x,
                                half.y + copysignf(half.y - radii.y, to.y) + radii.y * to.y};
    }
    return ROUND_POINTS;
}

static bool add_shape(weft_map_data *map, weft_tile_traits *traits, const weft_object_entry *entry)
{
    const weft_map_object *shape = &entry->object;
    if (shape->point_count > 1)
        return weft_tile_add_polygon(map, traits, map->points.items + entry->first_point,
                                     (uint32_t)shape->point_count,
                                     shape->shape == WEFT_OBJECT_POLYLINE);
    const bool is_round =
        shape->shape == WEFT_OBJECT_ELLIPSE || shape->shape == WEFT_OBJECT_CAPSULE;
    if (!(is_round || shape->shape == WEFT_OBJECT_RECTANGLE) || shape->size.x * shape->size.y <= 0)
        return true;
    weft_vec2 points[ROUND_POINTS] = {{0, 0}, {shape->size.x, 0}, shape->size, {0, shape->size.y}};
    const uint32_t count = is_round ? round_outline(shape, points) : 4;
    for (uint32_t i = 0; i < count; i++)
        points[i] = weft_vec2_add(shape->position, weft_vec2_rotate(points[i], shape->rotation));
    return weft_tile_add_polygon(map, traits, points, count, false);
}

bool weft_tiles_derive_traits(weft_map_data *map)
{
    for (uint32_t i = 1; i < map->tiles.count; i++) {
        weft_tile_entry *tile = &map->tiles.items[i];
        const json_t *properties = json_array_get(map->json_values, tile->traits.properties);
        const json_t *foot = json_object_get(properties, "foot");
        /* LDtk's tiles hang from the top of their cells. */
        tile->stands =
            json_is_number(foot) ||
            (tile->corners[1] < 0 && tile->corners[7] - tile->corners[1] > map->info.cell_size.y);
        tile->foot = (float)fmax(fmin(json_number_value(foot), 4096), -4096);
        tile->traits.casts_no_shadow = json_is_false(json_object_get(properties, "casts_shadow"));
        for (uint32_t k = 0; k < tile->shape_count; k++) {
            if (!add_shape(map, &tile->traits, &map->shapes.items[tile->first_shape + k]))
                return false;
        }
    }
    return true;
}

/* As the tile's quad is flipped in drawing.c. */
weft_affine weft_tile_flip_transform(const weft_map_data *map, uint32_t value_set, weft_tile tile)
{
    if (value_set || !(tile & ~WEFT_TILE_ID))
        return WEFT_IDENTITY;
    const float *corners = map->tiles.items[weft_tile_index(map, tile)].corners;
    float left = corners[0], top = corners[1], right = corners[6], bottom = corners[7];
    weft_affine m = WEFT_IDENTITY;
    if (tile & WEFT_TILE_FLIP_DIAGONAL) {
        const float width = right - left, height = bottom - top;
        m = (weft_affine){0, 1, 1, 0, left - top, bottom - width - left};
        right = left + height;
        top = bottom - width;
    }
    const bool x = tile & WEFT_TILE_FLIP_X, y = tile & WEFT_TILE_FLIP_Y;
    return weft_affine_multiply(
        (weft_affine){x ? -1 : 1, 0, 0, y ? -1 : 1, x ? left + right : 0, y ? top + bottom : 0}, m);
}
