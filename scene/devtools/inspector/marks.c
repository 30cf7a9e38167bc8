/* The overlays: colour by batch, wireframe, bounds and overdraw. They mark what is drawn to the
 * screen, and leave out what is drawn into textures. Colours here are premultiplied. */
#include "inspection.h"

/* With no alpha it adds: red is full at 4 layers, green at 11, and blue at 32. */
static const weft_color heat = {64, 24, 8, 0};
static const weft_color wire = {255, 255, 255, 255}, boxing = {0, 255, 128, 255};

void weft_marks_begin(weft_marks *marks, uint32_t overlays)
{
    marks->overlays = overlays;
    marks->fills.count = marks->lines.count = marks->runs.count = 0;
    marks->failed = false;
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

static void add_quad(weft_marks *marks, weft_mark_quads *quads, const weft_vec2 corners[4],
                     weft_color color)
{
    weft_packed_quad quad = {.color = color};
    memcpy(quad.corners, corners, sizeof quad.corners);
    marks->failed = marks->failed || !weft_array_push(quads, quad);
}

/* One pixel wide. */
static void add_line(weft_marks *marks, weft_vec2 from, weft_vec2 to, weft_color color)
{
    bool steep = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    float x = steep ? 0.5f : 0, y = steep ? 0 : 0.5f;
    const weft_vec2 corners[] = {{from.x - x, from.y - y},
                                 {from.x + x, from.y + y},
                                 {to.x - x, to.y - y},
                                 {to.x + x, to.y + y}};
    add_quad(marks, &marks->lines, corners, color);
}

/* Just inside the box. */
static void add_box(weft_marks *marks, weft_rect box)
{
    if (!(box.width >= 0))
        return;
    float left = box.x, top = box.y, right = left + box.width, bottom = top + box.height;
    for (int far = 0; far < 2; far++) {
        float x = far ? right - 0.5f : left + 0.5f, y = far ? bottom - 0.5f : top + 0.5f;
        add_line(marks, (weft_vec2){left, y}, (weft_vec2){right, y}, boxing);
        add_line(marks, (weft_vec2){x, top}, (weft_vec2){x, bottom}, boxing);
    }
}

/* Keeps only the rectangle of the draw's scope: by the end of the frame, its stencil is gone. */
static void extend_run(weft_marks *marks, const weft_scope *scope, uint32_t count)
{
    weft_mark_run run = {{.view = WEFT_IDENTITY, .clipped = scope->clipped}, count};
    memcpy(run.scope.clip, scope->clip, sizeof scope->clip);
    weft_mark_run *last = marks->runs.count ? weft_array_last(&marks->runs) : NULL;
    if (marks->runs.count && last->scope.clipped == scope->clipped &&
        weft_same_bytes(last->scope.clip, scope->clip, sizeof scope->clip))
        last->count += count;
    else
        marks->failed = marks->failed || !weft_array_push(&marks->runs, run);
}

void weft_marks_add(weft_marks *marks, const weft_traced_draw *draw, size_t number)
{
    uint32_t overlays = marks->overlays, fills = marks->fills.count;
    if (!overlays || draw->scope.target)
        return;
    weft_color fill = overlays & WEFT_OVERLAY_OVERDRAW ? heat : batch_color(number);
    weft_vec2 corners[4];
    for (uint32_t index = 0; index < draw->indices.count; index += 3) {
        if (!weft_traced_triangle(draw, index, corners))
            continue;
        corners[3] = corners[2];
        if (overlays & (WEFT_OVERLAY_BATCHES | WEFT_OVERLAY_OVERDRAW))
            add_quad(marks, &marks->fills, corners, fill);
        for (int i = 0; overlays & WEFT_OVERLAY_WIREFRAME && i < 3; i++)
            add_line(marks, corners[i], corners[(i + 1) % 3], wire);
    }
    extend_run(marks, &draw->scope, marks->fills.count - fills);
    for (uint32_t i = 0; overlays & WEFT_OVERLAY_BOUNDS && i < draw->commands.count; i++) {
        const weft_traced_command *command = &draw->commands.items[i];
        add_box(marks,
                weft_box_rect(weft_traced_box(draw, command->first_index, command->index_count)));
    }
}

bool weft_marks_paint(const weft_marks *marks, weft_renderer *renderer)
{
    const weft_scope screen = {.view = WEFT_IDENTITY};
    float width = (float)renderer->core->width, height = (float)renderer->core->height;
    const weft_packed_quad night = {{0, 0, 0, height, width, 0, width, height},
                                    .color = {0, 0, 0, 255}};
    bool ok = !marks->failed && weft_trace_paint(renderer, &screen, &night,
                                                 (marks->overlays & WEFT_OVERLAY_OVERDRAW) != 0);
    for (uint32_t i = 0, first = 0; ok && first < marks->fills.count; i++) {
        const weft_mark_run *run = &marks->runs.items[i];
        ok = weft_trace_paint(renderer, &run->scope, marks->fills.items + first, run->count);
        first += run->count;
    }
    return ok && weft_trace_paint(renderer, &screen, marks->lines.items, marks->lines.count);
}

void weft_marks_free(weft_marks *marks)
{
    weft_array_free(&marks->fills);
    weft_array_free(&marks->lines);
    weft_array_free(&marks->runs);
}
