/* The grid effects. Their sizes are fractions of the grid's shorter side, so that each looks the
 * same at any size. */
#include "grid_mesh.h"

#include "render_state.h"

#include <weft/random.h>

static float wave(float turns)
{
    return weft_sincos(360 * turns).y;
}

static float side_of(const weft_grid_point *p)
{
    return fminf(p->size.x, p->size.y);
}

static weft_vec2 from_middle(const weft_grid_point *p, weft_vec2 uv)
{
    return (weft_vec2){(uv.x - 0.5f) * p->size.x, (uv.y - 0.5f) * p->size.y};
}

/* Two pseudo-random numbers from -1 to 1, for a position and a time. */
static weft_vec2 noise(weft_vec2 place, float moment)
{
    weft_random random = {(uint64_t)(place.x * 4096) << 48 ^ (uint64_t)(place.y * 4096) << 32 ^
                          (uint64_t)fmodf(fabsf(moment), 1e9f)};
    float x = weft_random_float(&random, -1, 1);
    return (weft_vec2){x, weft_random_float(&random, -1, 1)};
}

static void move(weft_grid_point *p, float x, float y)
{
    p->position = (weft_vec2){p->position.x + x, p->position.y + y};
}

/* Rotates and scales the point about the pivot that lies `arm` before it. */
static void swing(weft_grid_point *p, weft_vec2 arm, float degrees, float scale)
{
    weft_vec2 turned = weft_vec2_scale(weft_vec2_rotate(arm, degrees), scale);
    move(p, turned.x - arm.x, turned.y - arm.y);
}

static void waves(weft_grid_point *p)
{
    float reach = p->amount * side_of(p) / 32;
    move(p, reach * wave(2 * p->uv.y + p->time), reach * wave(2 * p->uv.x + p->time));
}

static void ripple(weft_grid_point *p)
{
    weft_vec2 arm = from_middle(p, p->uv);
    float distance = hypotf(arm.x, arm.y) / side_of(p), fading = fmaxf(1 - 2 * distance, 0);
    swing(p, arm, 0, 1 + p->amount * fading * wave(6 * distance - p->time) / 4);
}

static void twirl(weft_grid_point *p)
{
    weft_vec2 arm = from_middle(p, p->uv);
    float fading = fmaxf(1 - 2 * hypotf(arm.x, arm.y) / side_of(p), 0);
    swing(p, arm, 180 * p->amount * fading * fading * wave(p->time / 4), 1);
}

static void shake(weft_grid_point *p)
{
    weft_vec2 jolt = noise(p->cell, 30 * p->time);
    float reach = p->amount * side_of(p) / 80;
    move(p, reach * jolt.x, reach * jolt.y);
}

/* The cells leave one after another, from the top left. */
static void break_up(weft_grid_point *p)
{
    weft_vec2 chance = noise(p->cell, 0);
    float delay = (p->cell.x + p->cell.y) / 5 + (chance.y + 1) / 20;
    float gone = weft_clamp(2 * (p->time - delay), 0, 1), reach = p->amount * side_of(p) / 5 * gone;
    swing(p,
          (weft_vec2){p->position.x - p->cell.x * p->size.x, p->position.y - p->cell.y * p->size.y},
          120 * chance.x * gone, 1 - gone);
    move(p, reach * chance.x / 2, reach * gone);
}

typedef struct deformation {
    weft_grid_desc grid;
    float time;
    weft_padded_image image;
    weft_triangles *mesh;
} deformation;

/* Along one axis, where `fraction` is from 0 to 1. */
static float rest_position(float fraction, float size, float margin)
{
    return fraction == 0 ? -margin : fraction == 1 ? size + margin : fraction * size;
}

/* The positions are in cells. */
static void add_corner(const deformation *b, weft_vec2 corner, weft_vec2 middle)
{
    static void (*const effects[])(weft_grid_point *) = {NULL,  waves, ripple,
                                                         twirl, shake, break_up};
    float columns = (float)b->grid.columns, rows = (float)b->grid.rows;
    weft_vec2 uv = {corner.x / columns, corner.y / rows}, size = b->image.size;
    weft_vec2 rest = {rest_position(uv.x, size.x, b->image.margin),
                      rest_position(uv.y, size.y, b->image.margin)};
    weft_rect area = b->image.area;
    weft_vec2 texture_uv = {(rest.x - area.x) / area.width, (rest.y - area.y) / area.height};
    weft_grid_point point = {
        rest, 1, uv, {middle.x / columns, middle.y / rows}, size, b->time, b->grid.amount};
    if (b->grid.effect)
        effects[b->grid.effect](&point);
    if (b->grid.deform)
        b->grid.deform(&point, b->grid.context);
    weft_color color = {255, 255, 255, (uint8_t)(255 * weft_clamp(point.opacity, 0, 1) + 0.5f)};
    b->mesh->vertices.items[b->mesh->vertices.count++] = (weft_vertex){
        weft_vec2_is_finite(point.position) ? point.position : rest, texture_uv, color};
}

/* `below` and `beside` are the offsets from the cell's first vertex to its others. */
static void add_cell(weft_triangles *mesh, uint32_t first, uint32_t below, uint32_t beside)
{
    const uint32_t pattern[] = {0, below, beside, below + beside, beside, below};
    for (int i = 0; i < 6; i++)
        mesh->indices.items[mesh->indices.count++] = first + pattern[i];
}

static void deform(const deformation *b)
{
    const int columns = b->grid.columns, rows = b->grid.rows;
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            weft_vec2 at = {(float)column, (float)row}, middle = {at.x + 0.5f, at.y + 0.5f};
            bool has_cell = row < rows && column < columns;
            if (has_cell)
                add_cell(b->mesh, b->mesh->vertices.count,
                         b->grid.tiled ? 1 : (uint32_t)columns + 1, b->grid.tiled ? 2 : 1);
            if (!b->grid.tiled)
                add_corner(b, at, at);
            for (int i = 0; b->grid.tiled && has_cell && i < 4; i++)
                add_corner(b, (weft_vec2){at.x + (float)(i >> 1), at.y + (float)(i & 1)}, middle);
        }
    }
}

bool weft_grid_mesh_draw_padded(weft_scene *scene, weft_grid_desc grid, float time,
                                const weft_padded_image *image)
{
    deformation b = {grid, time, *image, &scene->render->grid_mesh};
    size_t cells = (size_t)grid.columns * (size_t)grid.rows;
    if (!weft_array_reserve(&b.mesh->vertices, 4 * cells) ||
        !weft_array_reserve(&b.mesh->indices, 6 * cells))
        return false;
    weft_triangles_clear(b.mesh);
    b.grid.tiled |= grid.effect == WEFT_GRID_BREAK_UP;
    if (grid.deform)
        weft_scene_resolve_deferred(scene);
    /* The user's function may end no group but its own, and leave none open. */
    weft_renderer *renderer = scene->renderer;
    weft_geometry_writer outer_writer = renderer->encoder->writer;
    uint32_t depth = renderer->encoder->writer.group_depth = renderer->encoder->group_depth;
    weft_scene_enter_callback(scene);
    deform(&b);
    weft_scene_leave_callback(scene);
    weft_renderer_end_groups(renderer, depth);
    renderer->encoder->writer = outer_writer;
    weft_triangles_desc triangles = weft_triangles_describe(b.mesh);
    return weft_writer_triangles(&renderer->encoder->writer, image->material, &triangles);
}

bool weft_grid_mesh_draw(weft_scene *scene, weft_grid_desc grid, float time, uint32_t material,
                         weft_rect area)
{
    weft_vec2 size = {area.width, area.height};
    return weft_grid_mesh_draw_padded(
        scene, grid, time, &(weft_padded_image){material, weft_rect_of_size(size), size, 0});
}
