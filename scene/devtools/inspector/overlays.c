/* The overlays: colour by batch, wireframe, bounds and overdraw. They cover what is drawn to the
 * screen, and leave out what is drawn into textures. Colours here are premultiplied. */
#include "inspector.h"

/* An alpha of 0 makes it additive: red saturates at 4 overlapping triangles, green at 11 and blue
 * at 32. */
static const weft_color overdraw_color = {64, 24, 8, 0};
static const weft_color wireframe_color = {255, 255, 255, 255}, bounds_color = {0, 255, 128, 255};

void weft_overlays_begin(weft_overlay_geometry *geometry, uint32_t overlays)
{
    geometry->overlays = overlays;
    geometry->fills.count = geometry->lines.count = geometry->runs.count = 0;
    geometry->failed = false;
}

/* Hues a golden angle apart, so that neighbours differ however many there are. */
static weft_color batch_color(size_t number)
{
    float degrees = (float)(number % 144) * 137.5f;
    uint8_t channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = (uint8_t)(80 + 70 * weft_sincos(degrees - 120 * (float)i).x);
    return (weft_color){channels[0], channels[1], channels[2], 150};
}

static void add_quad(weft_overlay_geometry *geometry, weft_overlay_quads *quads,
                     const weft_vec2 corners[4], weft_color color)
{
    weft_packed_quad quad = {.color = color};
    memcpy(quad.corners, corners, sizeof quad.corners);
    geometry->failed = geometry->failed || !weft_array_push(quads, quad);
}

/* The line is one pixel wide. */
static void add_line(weft_overlay_geometry *geometry, weft_vec2 from, weft_vec2 to,
                     weft_color color)
{
    bool steep = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    float x = steep ? 0.5f : 0, y = steep ? 0 : 0.5f;
    const weft_vec2 corners[] = {{from.x - x, from.y - y},
                                 {from.x + x, from.y + y},
                                 {to.x - x, to.y - y},
                                 {to.x + x, to.y + y}};
    add_quad(geometry, &geometry->lines, corners, color);
}

/* The outline lies just inside the box. */
static void add_box(weft_overlay_geometry *geometry, weft_rect box)
{
    if (!(box.width >= 0))
        return;
    float left = box.x, top = box.y, right = left + box.width, bottom = top + box.height;
    for (int far = 0; far < 2; far++) {
        float x = far ? right - 0.5f : left + 0.5f, y = far ? bottom - 0.5f : top + 0.5f;
        add_line(geometry, (weft_vec2){left, y}, (weft_vec2){right, y}, bounds_color);
        add_line(geometry, (weft_vec2){x, top}, (weft_vec2){x, bottom}, bounds_color);
    }
}

/* Keeps only the clip rectangle of the draw's scope, since its stencil is gone by the end of the
 * frame. */
static void extend_run(weft_overlay_geometry *geometry, const weft_scope *scope, uint32_t count)
{
    weft_overlay_run run = {{.view = WEFT_IDENTITY, .clipped = scope->clipped}, count};
    memcpy(run.scope.clip, scope->clip, sizeof scope->clip);
    weft_overlay_run *last = geometry->runs.count ? weft_array_last(&geometry->runs) : NULL;
    if (geometry->runs.count && last->scope.clipped == scope->clipped &&
        weft_same_bytes(last->scope.clip, scope->clip, sizeof scope->clip))
        last->count += count;
    else
        geometry->failed = geometry->failed || !weft_array_push(&geometry->runs, run);
}

void weft_overlays_add_draw(weft_overlay_geometry *geometry, const weft_traced_draw *draw,
                            size_t number)
{
    uint32_t overlays = geometry->overlays, fills = geometry->fills.count;
    if (!overlays || draw->scope.target)
        return;
    weft_color fill = overlays & WEFT_OVERLAY_OVERDRAW ? overdraw_color : batch_color(number);
    weft_vec2 corners[4];
    for (uint32_t index = 0; index < draw->indices.count; index += 3) {
        if (!weft_traced_triangle(draw, index, corners))
            continue;
        corners[3] = corners[2];
        if (overlays & (WEFT_OVERLAY_BATCHES | WEFT_OVERLAY_OVERDRAW))
            add_quad(geometry, &geometry->fills, corners, fill);
        for (int i = 0; overlays & WEFT_OVERLAY_WIREFRAME && i < 3; i++)
            add_line(geometry, corners[i], corners[(i + 1) % 3], wireframe_color);
    }
    extend_run(geometry, &draw->scope, geometry->fills.count - fills);
    for (uint32_t i = 0; overlays & WEFT_OVERLAY_BOUNDS && i < draw->commands.count; i++) {
        const weft_traced_command *command = &draw->commands.items[i];
        add_box(geometry,
                weft_box_rect(weft_traced_box(draw, command->first_index, command->index_count)));
    }
}

bool weft_overlays_draw(const weft_overlay_geometry *geometry, weft_renderer *renderer)
{
    const weft_scope screen = {.view = WEFT_IDENTITY};
    float width = (float)renderer->core->width, height = (float)renderer->core->height;
    const weft_packed_quad black_backdrop = {{0, 0, 0, height, width, 0, width, height},
                                             .color = {0, 0, 0, 255}};
    bool ok = !geometry->failed &&
              weft_trace_draw_overlay(renderer, &screen, &black_backdrop,
                                      (geometry->overlays & WEFT_OVERLAY_OVERDRAW) != 0);
    for (uint32_t i = 0, first = 0; ok && first < geometry->fills.count; i++) {
        const weft_overlay_run *run = &geometry->runs.items[i];
        ok = weft_trace_draw_overlay(renderer, &run->scope, geometry->fills.items + first,
                                     run->count);
        first += run->count;
    }
    return ok &&
           weft_trace_draw_overlay(renderer, &screen, geometry->lines.items, geometry->lines.count);
}

void weft_overlays_free(weft_overlay_geometry *geometry)
{
    weft_array_free(&geometry->fills);
    weft_array_free(&geometry->lines);
    weft_array_free(&geometry->runs);
}
