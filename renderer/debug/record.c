/* Reading the record of the last frame, and timing the phases of the next. */
#include "record.h"

#include "engine/base/failure.h"
#include "renderer/resources/renderer_state.h"

static const struct {
    const char *name, *text;
} reasons[] = {
    [WEFT_REASON_FIRST] = {"first", "the first draw of the frame"},
    [WEFT_REASON_PLAIN] = {"plain", "the plain level draws each command alone"},
    [WEFT_REASON_TEXTURE] = {"texture", "another texture or filter, outside the shared atlas"},
    [WEFT_REASON_BLEND] = {"blend", "another blend"},
    [WEFT_REASON_PROGRAM] = {"program", "another shader"},
    [WEFT_REASON_UNIFORMS] = {"uniforms", "the same shader with other uniform values"},
    [WEFT_REASON_VERTEX_LIMIT] = {"vertex_limit", "the buffer of 65,535 vertices was full"},
    [WEFT_REASON_INDEX_LIMIT] = {"index_limit", "the buffer of 393,210 indices was full"},
    [WEFT_REASON_UNBATCHED] = {"unbatched", "it, or the command before it, opted out of batching"},
    [WEFT_REASON_CUSTOM] = {"custom", "a custom command ran before it"},
    [WEFT_REASON_GROUP] = {"group", "a group changed the view, clip or target"},
    [WEFT_REASON_QUAD_BUFFER] = {"quad_buffer", "a quad buffer is drawn by itself"},
    [WEFT_REASON_RETAINED] = {"retained", "retained geometry begins or ends here"},
    [WEFT_REASON_OVERLAP] = {"overlap", "overlap keeps it from an earlier draw of its material"},
};

const char *weft_reason_name(weft_reason reason)
{
    return (size_t)reason < WEFT_COUNT_OF(reasons) ? reasons[reason].name : "unknown";
}

const char *weft_reason_text(weft_reason reason)
{
    return (size_t)reason < WEFT_COUNT_OF(reasons) ? reasons[reason].text : "unknown";
}

const weft_stats *weft_renderer_stats(weft_engine engine)
{
    const weft_renderer *renderer = weft_renderer_of(engine);
    return renderer ? &renderer->record.stats : NULL;
}

const weft_draw_info *weft_renderer_draw_at(weft_engine engine, size_t index)
{
    const weft_renderer *renderer = weft_renderer_of(engine);
    if (renderer && index < renderer->record.draws.count)
        return &renderer->record.draws.items[index];
    if (renderer)
        weft_report(WEFT_ERROR_ARGUMENT, "draw %zu is out of range: the last frame had %u", index,
                    renderer->record.draws.count);
    return NULL;
}

const char *weft_phase_name(weft_phase phase)
{
    static const char *const names[] = {"update", "visit", "batch", "upload", "draw"};
    return (size_t)phase < WEFT_COUNT_OF(names) ? names[phase] : "unknown";
}

bool weft_renderer_set_profiler(weft_engine engine, weft_profiler profiler)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    if (renderer)
        renderer->profiler = profiler;
    return renderer != NULL;
}

double weft_phase_begin(const weft_renderer *renderer, weft_phase phase)
{
    if (renderer->profiler.begin)
        renderer->profiler.begin(phase, renderer->profiler.context);
    return renderer->profiler.end || renderer->phase_seconds ? weft_clock() : 0;
}

void weft_phase_end(const weft_renderer *renderer, weft_phase phase, double began)
{
    if (began == 0)
        return;
    const double seconds = weft_clock() - began;
    if (renderer->phase_seconds)
        renderer->phase_seconds[phase] += (float)seconds;
    if (renderer->profiler.end)
        renderer->profiler.end(phase, seconds, renderer->profiler.context);
}
