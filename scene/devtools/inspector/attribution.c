/* Rasterises traced triangles into cells that name their nodes. */
#include "attribution.h"

#include "engine/io/image.h"
#include "scene/render/emit.h"

/* Areas */

/* The first pixel whose centre is at or past the edge. */
static int pixel_from(double edge, int low, int high)
{
    return (int)fmin(fmax(ceil(edge - 0.5), low), high);
}

static bool is_empty(weft_pixel_area area)
{
    return area.right <= area.left || area.bottom <= area.top;
}

static weft_pixel_area intersect(weft_pixel_area area, weft_rect rect)
{
    return (weft_pixel_area){pixel_from(rect.x, area.left, area.right),
                             pixel_from(rect.y, area.top, area.bottom),
                             pixel_from(rect.x + rect.width, area.left, area.right),
                             pixel_from(rect.y + rect.height, area.top, area.bottom)};
}

static size_t offset_in(weft_pixel_area area, int x, int y)
{
    return (size_t)(y - area.top) * (size_t)(area.right - area.left) + (size_t)(x - area.left);
}

static weft_pixel_area area_of_target(const weft_scene *scene, uint32_t target)
{
    weft_vec2 size = weft_scope_size(scene->renderer, &(weft_scope){.target = target});
    return (weft_pixel_area){0, 0, (int)size.x, (int)size.y};
}

/* Textures */

static bool prepare(weft_attribution *attribution, const weft_scene *scene)
{
    attribution->failed =
        attribution->failed || !weft_array_extend(&attribution->nodes, scene->table.count) ||
        !weft_array_extend(&attribution->textures, scene->renderer->textures.slots.count);
    return !attribution->failed;
}

/* NULL if no cells are wanted, or memory has run out. */
static weft_attributed_texture *need_cells(weft_attribution *attribution, const weft_scene *scene,
                                           uint32_t target)
{
    if (is_empty(attribution->area) || !prepare(attribution, scene))
        return NULL;
    weft_attributed_texture *texture = &attribution->textures.items[target];
    if (!texture->cells) {
        texture->area = target ? area_of_target(scene, target) : attribution->area;
        texture->cells =
            weft_allocate(offset_in(texture->area, texture->area.left, texture->area.bottom),
                          sizeof *texture->cells);
    }
    attribution->failed = !texture->cells;
    return texture->cells ? texture : NULL;
}

static const weft_attributed_texture *need_contents(weft_attribution *attribution,
                                                    const weft_scene *scene, uint32_t index)
{
    weft_attributed_texture *texture = &attribution->textures.items[index];
    if (!texture->cells && !texture->texels.pixels && !attribution->failed) {
        texture->texels = weft_texture_read(scene->renderer, index);
        attribution->failed = !texture->texels.pixels;
    }
    return texture;
}

/* Cells */

static void put_on_top(weft_pixel_cell *cell, uint32_t node)
{
    for (uint32_t i = 0, moved = node; moved && i < WEFT_NODES_PER_PIXEL; i++) {
        const uint32_t displaced = cell->nodes[i];
        cell->nodes[i] = moved;
        moved = displaced == node ? 0 : displaced;
    }
}

/* `node` shows the pixel `over`, which has nodes of its own if it comes from a target. */
static void composite(weft_pixel_cell *cell, uint32_t node, const weft_pixel_cell *over)
{
    if (over->is_opaque)
        *cell = (weft_pixel_cell){.is_opaque = true};
    put_on_top(cell, node);
    for (int i = WEFT_NODES_PER_PIXEL; i-- > 0;)
        put_on_top(cell, over->nodes[i]);
}

/* Triangles */

typedef struct raster {
    weft_attributed_texture *target; /* NULL if only the fill is counted */
    weft_pixel_area bounds;          /* of the command */

    /* For a draw that counts only where it has changed the target. */
    weft_pixel_area compared;
    weft_image before, after;

    uint32_t node;
    const weft_attributed_texture *source;
    bool samples_own_pixel; /* as a light does, in place of its texture coordinates */
    bool ignores_texels, wraps, can_be_opaque;
    weft_vec2 corners[3];
    const weft_traced_vertex *vertices[3];
} raster;

static int texel_at(float position, int size, bool wraps)
{
    position = wraps ? position - floorf(position) : position;
    return (int)weft_clamp(position * (float)size, 0, (float)(size - 1));
}

/* Returns false if the texture is transparent there. The linear filter reads four texels. */
static bool sample(const raster *r, weft_vec2 uv, weft_pixel_cell *cell)
{
    const weft_attributed_texture *source = r->source;
    if (source->cells) {
        *cell = source->cells[offset_in(source->area, texel_at(uv.x, source->area.right, r->wraps),
                                        texel_at(uv.y, source->area.bottom, r->wraps))];
        return cell->nodes[0] || cell->is_opaque || r->ignores_texels;
    }
    const weft_image image = source->texels;
    int sum = 0;
    for (int i = 0; i < 4 && image.pixels; i++) {
        float u = uv.x + (i & 1 ? 0.49f : -0.49f) / (float)image.width,
              v = uv.y + (i & 2 ? 0.49f : -0.49f) / (float)image.height;
        sum += weft_row_of(image,
                           texel_at(v, image.height, r->wraps))[texel_at(u, image.width, r->wraps)]
                   .a;
    }
    *cell = (weft_pixel_cell){.is_opaque = sum == 4 * 255};
    return sum || r->ignores_texels;
}

static void shade(const raster *r, int x, int y)
{
    const size_t compared = r->after.pixels ? offset_in(r->compared, x, y) : 0;
    if (r->after.pixels && weft_same_bytes(&r->before.pixels[compared], &r->after.pixels[compared],
                                           sizeof(weft_color)))
        return;
    const weft_vec2 centre = {(float)x + 0.5f, (float)y + 0.5f};
    float total = 0, alpha = 0, light = 0;
    weft_vec2 uv = {0};
    for (int i = 0; i < 3; i++) {
        const weft_vec2 p = r->corners[(i + 1) % 3], q = r->corners[(i + 2) % 3];
        const float weight = (q.x - p.x) * (centre.y - p.y) - (q.y - p.y) * (centre.x - p.x);
        const weft_traced_vertex *v = r->vertices[i];
        total += weight;
        uv = (weft_vec2){uv.x + weight * v->u, uv.y + weight * v->v};
        alpha += weight * (float)v->color.a;
        light += weight * (float)(v->color.r | v->color.g | v->color.b | v->color.a);
    }
    uv = r->samples_own_pixel ? (weft_vec2){centre.x / (float)r->source->area.right,
                                            centre.y / (float)r->source->area.bottom}
                              : (weft_vec2){uv.x / total, uv.y / total};
    weft_pixel_cell over;
    if (!weft_vec2_is_finite(uv) || light / total < 0.5f || !sample(r, uv, &over))
        return;
    over.is_opaque &= r->can_be_opaque && alpha / total > 254.5f;
    composite(&r->target->cells[offset_in(r->target->area, x, y)], r->node, &over);
}

/* Where the row's centre line enters and leaves the triangle. Each edge is followed downwards, so
 * that the two triangles on it agree. */
static void find_span(const raster *r, int y, int *from, int *to)
{
    const double row = y + 0.5;
    double left = INFINITY, right = -INFINITY;
    for (int i = 0; i < 3; i++) {
        const weft_vec2 p = r->corners[i], q = r->corners[(i + 1) % 3];
        const weft_vec2 top = p.y < q.y ? p : q, bottom = p.y < q.y ? q : p;
        if (row < (double)top.y || row >= (double)bottom.y)
            continue;
        const double along = (row - (double)top.y) / (double)(bottom.y - top.y);
        const double x = (double)top.x + along * (double)(bottom.x - top.x);
        left = fmin(left, x);
        right = fmax(right, x);
    }
    *from = pixel_from(left, r->bounds.left, r->bounds.right);
    *to = pixel_from(right, *from, r->bounds.right);
}

/* Returns the number of pixels that it fills. */
static double rasterise(const raster *r)
{
    const weft_vec2 *c = r->corners;
    const int last =
        pixel_from(fmaxf(c[0].y, fmaxf(c[1].y, c[2].y)), r->bounds.top, r->bounds.bottom);
    double filled = 0;
    for (int y = pixel_from(fminf(c[0].y, fminf(c[1].y, c[2].y)), r->bounds.top, last); y < last;
         y++) {
        int from, to;
        find_span(r, y, &from, &to);
        filled += to - from;
        for (int x = from; r->target && x < to; x++)
            shade(r, x, y);
    }
    return filled;
}

/* Draws */

static bool replaces_target(const weft_traced_draw *draw)
{
    return weft_blend_factor_at(draw->call.blend, 1) == WEFT_FACTOR_ZERO &&
           weft_blend_factor_at(draw->call.blend, 0) == WEFT_FACTOR_ONE;
}

static weft_pixel_area bounds_of(const weft_attribution *attribution, const weft_scene *scene,
                                 const weft_scope *scope)
{
    const bool is_whole = scope->target || is_empty(attribution->area);
    return intersect(is_whole ? area_of_target(scene, scope->target) : attribution->area,
                     weft_scope_pixels(scene->renderer, scope));
}

static weft_pixel_area area_to_compare(const weft_attribution *attribution, const weft_scene *scene,
                                       const weft_traced_draw *draw)
{
    const weft_stencil stencil = draw->scope.stencil;
    if (is_empty(attribution->area) || stencil.step ||
        (!stencil.used && (!draw->call.program || replaces_target(draw))))
        return (weft_pixel_area){0};
    const weft_box box = f32x4_sub(weft_traced_box(draw, 0, draw->indices.count), f32x4_splat(1));
    return intersect(bounds_of(attribution, scene, &draw->scope), weft_box_rect(box));
}

static weft_image read_area(weft_attribution *attribution, const weft_scene *scene, uint32_t target,
                            weft_pixel_area area)
{
    if (is_empty(area) || attribution->failed)
        return (weft_image){0};
    weft_image image = weft_device_read_area(
        scene->renderer->device, target ? &weft_texture_at(scene->renderer, target)->gpu : NULL, 0,
        (const int[]){area.left, area.top, area.right, area.bottom});
    attribution->failed = !image.pixels;
    return image;
}

void weft_attribution_before_draw(weft_attribution *attribution, const weft_scene *scene,
                                  const weft_traced_draw *draw)
{
    weft_image_destroy(attribution->before);
    attribution->before = read_area(attribution, scene, draw->scope.target,
                                    area_to_compare(attribution, scene, draw));
}

/* The G-buffer that a pass of lights reads, or 0. */
static uint32_t g_buffer_of(const weft_renderer *renderer, const weft_traced_draw *draw)
{
    for (uint32_t i = 0; i < draw->info.texture_count; i++) {
        uint32_t index = weft_id_index(draw->info.textures[i].id);
        if (weft_texture_at(renderer, index)->is_g_buffer)
            return index;
    }
    return 0;
}

static void begin_command(weft_attribution *attribution, const weft_scene *scene,
                          const weft_traced_draw *draw, const weft_traced_command *command,
                          raster *r)
{
    weft_scope scope = draw->scope;
    r->node = weft_node_index(weft_director_node(scene->core->handle, command->source));
    if (r->node > WEFT_ROOT)
        weft_scope_clip_for_node(scene, r->node, &scope);
    r->bounds = bounds_of(attribution, scene, &scope);
    if (!r->target)
        return;
    const uint32_t g_buffer = g_buffer_of(scene->renderer, draw);
    const uint32_t texture = g_buffer ? g_buffer : weft_binding_texture(command->binding);
    r->source = need_contents(attribution, scene, texture);
    r->samples_own_pixel = g_buffer && r->source->cells;
    r->wraps = weft_texture_wrap_of(scene->renderer, texture) != WEFT_WRAP_CLAMP;
    r->ignores_texels =
        r->after.pixels || (r->node && weft_decoration_reach_of(scene, r->node) > 0);
    r->can_be_opaque = replaces_target(draw) || (draw->call.blend == WEFT_BLEND_NORMAL &&
                                                 !command->is_additive && !draw->call.program);
    if (r->after.pixels)
        r->bounds =
            intersect(r->bounds, (weft_rect){(float)r->compared.left, (float)r->compared.top,
                                             (float)r->after.width, (float)r->after.height});
}

static void add_command(weft_attribution *attribution, const weft_scene *scene,
                        const weft_traced_draw *draw, const weft_traced_command *command, raster *r)
{
    begin_command(attribution, scene, draw, command, r);
    weft_node_attribution *node = &attribution->nodes.items[r->node];
    node->first_draw = node->first_draw ? node->first_draw : scene->renderer->record.draws.count;
    const uint32_t end = r->target || attribution->counts_fill ? command->index_count : 0;
    for (uint32_t i = command->first_index; i < command->first_index + end; i += 3) {
        if (!weft_traced_triangle(draw, i, r->corners))
            continue;
        for (uint32_t k = 0; k < 3; k++)
            r->vertices[k] = &draw->vertices.items[draw->indices.items[i + k] - draw->base_vertex];
        const double filled = rasterise(r);
        node->filled += filled;
        attribution->filled += filled;
    }
}

void weft_attribution_add_draw(weft_attribution *attribution, const weft_scene *scene,
                               const weft_traced_draw *draw)
{
    /* The rows of a shadow map do not lie where their lights' quads do. */
    if (!prepare(attribution, scene) ||
        (draw->call.program && draw->call.program->has_vertex_stage &&
         !g_buffer_of(scene->renderer, draw)))
        return;
    raster r = {
        draw->scope.stencil.step ? NULL : need_cells(attribution, scene, draw->scope.target),
        .compared = area_to_compare(attribution, scene, draw), .before = attribution->before};
    r.after = read_area(attribution, scene, draw->scope.target, r.compared);
    for (uint32_t i = 0; i < draw->commands.count && !attribution->failed; i++)
        add_command(attribution, scene, draw, &draw->commands.items[i], &r);
    weft_image_destroy(r.after);
}

void weft_attribution_add_clear(weft_attribution *attribution, const weft_scene *scene,
                                const weft_scope *scope)
{
    const weft_attributed_texture *target = need_cells(attribution, scene, scope->target);
    const weft_pixel_area area = bounds_of(attribution, scene, scope);
    for (int y = area.top; target && !is_empty(area) && y < area.bottom; y++)
        memset(&target->cells[offset_in(target->area, area.left, y)], 0,
               (size_t)(area.right - area.left) * sizeof *target->cells);
}

weft_pixel_cell weft_attribution_at(const weft_attribution *attribution, int x, int y)
{
    const weft_pixel_area area = attribution->area;
    if (!attribution->textures.count || !attribution->textures.items[0].cells || x < area.left ||
        y < area.top || x >= area.right || y >= area.bottom)
        return (weft_pixel_cell){0};
    return attribution->textures.items[0].cells[offset_in(area, x, y)];
}

void weft_attribution_free(weft_attribution *attribution)
{
    for (uint32_t i = 0; i < attribution->textures.count; i++) {
        weft_free(attribution->textures.items[i].cells);
        weft_image_destroy(attribution->textures.items[i].texels);
    }
    weft_array_free(&attribution->textures);
    weft_array_free(&attribution->nodes);
    weft_image_destroy(attribution->before);
    *attribution = (weft_attribution){0};
}
