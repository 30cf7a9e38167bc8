/* Writes a recording. Every number is written with enough digits to read back as the same float. */
#include "recording.h"

#include "engine/io/document.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

const char *const weft_recording_keywords[] = {
    [WEFT_INPUT_PRESS] = "press",
    [WEFT_INPUT_RELEASE] = "release",
    [WEFT_INPUT_CHANGE] = "set",
    [WEFT_INPUT_REPEAT] = "repeat",
    [WEFT_INPUT_TEXT] = "text",
    [WEFT_INPUT_MOVE] = "move",
    [WEFT_INPUT_LEAVE] = "leave",
    [WEFT_INPUT_WHEEL] = "wheel",
    [WEFT_INPUT_CONNECT] = "connect",
    [WEFT_INPUT_DISCONNECT] = "disconnect",
    NULL,
};

typedef struct formatted_number {
    float number;
    char text[24];
} formatted_number;

static bool format_number(void *context)
{
    formatted_number *s = context;
    (void)snprintf(s->text, sizeof s->text, " %g", (double)s->number);
    if (strtof(s->text, NULL) != s->number)
        (void)snprintf(s->text, sizeof s->text, " %.9g", (double)s->number);
    return true;
}

static void write_number(weft_string_builder *text, float number)
{
    formatted_number s = {.number = number};
    text->failed |= !weft_with_c_locale(format_number, &s);
    weft_string_printf(text, "%s", s.text);
}

static void write_control(weft_string_builder *text, const weft_input_event *event)
{
    bool is_digital = event->value == (float)(event->type != WEFT_INPUT_RELEASE);
    weft_input_type type = is_digital ? event->type : WEFT_INPUT_CHANGE;
    weft_string_printf(text, event->device > 1 ? "%s %s:%d" : "%s %s",
                       weft_recording_keywords[type], event->control, event->device);
    if (type == WEFT_INPUT_CHANGE)
        write_number(text, event->value);
}

static void write_other(weft_string_builder *text, const weft_input_event *event)
{
    weft_string_printf(text, "%s", weft_recording_keywords[event->type]);
    if (event->type == WEFT_INPUT_TEXT)
        weft_string_printf(text, " \"%s\"", event->text);
    if (event->type == WEFT_INPUT_MOVE || event->type == WEFT_INPUT_WHEEL) {
        weft_vec2 point = event->type == WEFT_INPUT_MOVE ? event->position : event->wheel;
        write_number(text, point.x);
        write_number(text, point.y);
    }
    if (event->device)
        weft_string_printf(text, " %d", event->device);
}

static void write_size(weft_string_builder *text, const weft_core *core)
{
    weft_string_printf(text, "size %d %d", core->width, core->height);
    if (core->density != 1)
        write_number(text, core->density);
    weft_string_printf(text, "\n");
}

static void end_run(weft_recording_writer *writer)
{
    weft_recording_run *run = &writer->run;
    if (!run->updates)
        return;
    float rate = run->seconds >= 0.001f ? roundf(1 / run->seconds) : 0;
    weft_string_printf(&writer->text, "step");
    if (rate > 1 && 1 / rate == run->seconds)
        weft_string_printf(&writer->text, " 1/%d", (int)rate);
    else
        write_number(&writer->text, run->seconds);
    weft_string_printf(&writer->text, run->updates > 1 ? " %" PRIu32 "\n" : "\n", run->updates);
    run->updates = 0;
}

void weft_recording_begin(weft_recording_writer *writer, uint64_t seed)
{
    weft_string_printf(&writer->text, "weft-input %d\nseed %" PRIu64 "\n", WEFT_RECORDING_VERSION,
                       seed);
}

void weft_recording_add_update(weft_recording_writer *writer, const weft_core *core, float seconds)
{
    const weft_input *input = &core->input;
    weft_recording_run *run = &writer->run;
    bool resized =
        run->width != core->width || run->height != core->height || run->density != core->density;
    if (resized || input->events.count || seconds != run->seconds || run->updates == INT32_MAX)
        end_run(writer);
    if (resized)
        write_size(&writer->text, core);
    for (uint32_t i = 0; i < input->events.count; i++) {
        const weft_input_event *event = &input->events.items[i];
        (*event->control ? write_control : write_other)(&writer->text, event);
        weft_string_printf(&writer->text, "\n");
    }
    *run = (weft_recording_run){seconds, run->updates + 1, .width = core->width,
                                .height = core->height, .density = core->density};
}

bool weft_recording_add_checkpoint(weft_recording_writer *writer, const char *name)
{
    if (!weft_checkpoints_add(&writer->checkpoints, name, WEFT_ERROR_ARGUMENT))
        return false;
    end_run(writer);
    weft_string_printf(&writer->text, "checkpoint %s\n", name);
    return !writer->text.failed;
}

bool weft_recording_save(weft_recording_writer *writer, const char *path)
{
    end_run(writer);
    return weft_string_save(&writer->text, path);
}
