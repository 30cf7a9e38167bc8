/* Parses a recording. Each line has a keyword and its operands. */
#include "recording.h"

#include "engine/base/failure.h"
#include "engine/io/document.h"
#include "engine/io/image.h"

#include <SDL_stdinc.h>
#include <errno.h>
#include <stdlib.h>

static const char blanks[] = " \t";

typedef struct reader {
    weft_recording *recording;
    char *rest; /* of the line */
    weft_recording_run run;
    size_t text_bytes; /* in the run */
    bool has_header;
} reader;

static bool has_more(reader *r)
{
    r->rest += strspn(r->rest, blanks);
    return *r->rest && *r->rest != '#';
}

/* Returns "" at the end of the line. */
static char *next_word(reader *r)
{
    if (!has_more(r))
        *r->rest = '\0';
    char *word = r->rest;
    r->rest += strcspn(word, blanks);
    if (*r->rest)
        *r->rest++ = '\0';
    return word;
}

static bool fail_expecting(const char *word, const char *expected)
{
    return *word ? weft_fail(WEFT_ERROR_FORMAT, "expected %s, not \"%.40s\"", expected, word)
                 : weft_fail(WEFT_ERROR_FORMAT, "the line ends where %s should be", expected);
}

static bool parse_number(const char *word, float *number)
{
    return weft_scan_number(&word, "", number);
}

static bool read_number(reader *r, float low, float high, const char *expected, float *number)
{
    const char *word = next_word(r);
    return (parse_number(word, number) && *number >= low && *number <= high) ||
           fail_expecting(word, expected);
}

static bool read_integer(reader *r, uint64_t low, uint64_t high, const char *expected,
                         uint64_t *number)
{
    char *word = next_word(r), *end;
    errno = 0;
    *number = strtoull(word, &end, 10);
    return (*word >= '0' && *word <= '9' && !*end && !errno && *number >= low && *number <= high) ||
           fail_expecting(word, expected);
}

static bool read_point(reader *r, weft_vec2 *point)
{
    const char *expected = "a number such as 12.5";
    return read_number(r, -INFINITY, INFINITY, expected, &point->x) &&
           read_number(r, -INFINITY, INFINITY, expected, &point->y);
}

static bool read_device(reader *r, weft_queued_event *signal)
{
    uint64_t device = 0;
    bool ok = read_integer(r, 1, WEFT_MAX_DEVICES, "a device's number, from 1 to 10", &device);
    signal->control.device = (uint8_t)device;
    return ok;
}

static bool read_control(reader *r, weft_queued_event *signal)
{
    const char *name = next_word(r);
    weft_suggestion closest = weft_suggest_for(name);
    signal->control = weft_control_from_name(name);
    if (!signal->control.index)
        return *name ? weft_fail_no_control(&closest, "control")
                     : fail_expecting(name, "a control");
    signal->control = weft_control_of_one_device(signal->control);
    signal->value = (float)(signal->type != WEFT_INPUT_RELEASE);
    if (signal->type == WEFT_INPUT_CHANGE)
        return read_number(r, 0, 1, "a value from 0 to 1", &signal->value);
    if (signal->type != WEFT_INPUT_REPEAT)
        signal->type = WEFT_INPUT_CHANGE;
    return true;
}

/* The text runs to the line's last quote, so nothing in it needs escaping. */
static bool read_text(reader *r, weft_queued_event *signal)
{
    char *close = has_more(r) && *r->rest == '"' ? strrchr(r->rest + 1, '"') : NULL;
    if (!close)
        return fail_expecting(next_word(r), "text in double quotes");
    *close = '\0';
    signal->text = (uint32_t)(r->rest + 1 - r->recording->file.data);
    r->text_bytes += (size_t)(close - r->rest);
    r->rest = close + 1;
    return true;
}

static bool read_operands(reader *r, weft_queued_event *signal)
{
    switch (signal->type) {
    case WEFT_INPUT_TEXT:
        return read_text(r, signal);
    case WEFT_INPUT_MOVE:
        return read_point(r, &signal->point) && (!has_more(r) || read_device(r, signal));
    case WEFT_INPUT_LEAVE:
        return true;
    case WEFT_INPUT_WHEEL:
        return read_point(r, &signal->point);
    case WEFT_INPUT_CONNECT:
    case WEFT_INPUT_DISCONNECT:
        return read_device(r, signal);
    default:
        return read_control(r, signal);
    }
}

static bool read_event(reader *r, const char *keyword)
{
    weft_suggestion closest = weft_suggest_for(keyword);
    weft_suggestion_consider(&closest, "step");
    weft_suggestion_consider(&closest, "checkpoint");
    for (int type = 0; weft_recording_keywords[type]; type++) {
        weft_queued_event signal = {.type = (weft_input_type)type};
        if (strcmp(keyword, weft_recording_keywords[type]) == 0)
            return read_operands(r, &signal) && weft_input_check_limit(++r->run.signal_count) &&
                   weft_input_check_limit(r->text_bytes) &&
                   weft_array_push(&r->recording->signals, signal);
    }
    for (int type = 0; weft_recording_keywords[type]; type++)
        weft_suggestion_consider(&closest, weft_recording_keywords[type]);
    return weft_fail(WEFT_ERROR_FORMAT, "no line of a recording starts with \"%.40s\"%s", keyword,
                     weft_suggestion_text(&closest));
}

static bool read_step(reader *r)
{
    const char *word = next_word(r);
    bool is_rate = strncmp(word, "1/", 2) == 0;
    float number = -1;
    bool parsed = parse_number(is_rate ? word + 2 : word, &number);
    r->run.seconds = is_rate ? 1 / number : number;
    if (!parsed || !(r->run.seconds >= 0 && isfinite(r->run.seconds)))
        return fail_expecting(word, "seconds such as 0.02 or 1/60");
    uint64_t updates = 1;
    if (has_more(r) && !read_integer(r, 1, INT32_MAX, "a count of updates from 1", &updates))
        return false;
    weft_recording_run run = r->run;
    run.updates = (uint32_t)updates;
    r->recording->updates += updates;
    r->run = (weft_recording_run){0};
    r->text_bytes = 0;
    return weft_array_push(&r->recording->runs, run);
}

static bool read_size(reader *r)
{
    uint64_t width, height;
    if (!read_integer(r, 1, INT32_MAX, "a width in pixels", &width) ||
        !read_integer(r, 1, INT32_MAX, "a height in pixels", &height))
        return false;
    r->run.width = (int)width;
    r->run.height = (int)height;
    r->run.density = 1;
    return weft_check_image_size(r->run.width, r->run.height) &&
           (!has_more(r) ||
            read_number(r, 0.25f, 16, "a density from 0.25 to 16", &r->run.density));
}

bool weft_checkpoints_add(weft_checkpoints *checkpoints, const char *name, weft_error_code code)
{
    weft_checkpoint added = {.budget = WEFT_NO_BUDGET};
    size_t length = 0;
    while (SDL_isalnum((unsigned char)name[length]) || name[length] == '-' || name[length] == '_')
        length++;
    if (!length || name[length] || length > WEFT_MAX_CHECKPOINT_NAME)
        return weft_fail(code,
                         "a checkpoint's name is up to %d ASCII letters, digits, - and _, not "
                         "\"%.80s\"",
                         WEFT_MAX_CHECKPOINT_NAME, name);
    if (checkpoints->count == WEFT_MAX_CHECKPOINTS)
        return weft_fail(WEFT_ERROR_LIMIT, "a recording has at most %d checkpoints",
                         WEFT_MAX_CHECKPOINTS);
    for (uint32_t i = 0; i < checkpoints->count; i++) {
        if (SDL_strcasecmp(checkpoints->items[i].name, name) == 0)
            return weft_fail(code, "two checkpoints are named \"%s\"", name);
    }
    memcpy(added.name, name, length);
    return weft_array_push(checkpoints, added);
}

static bool read_limit(reader *r, weft_budget *budget)
{
    static const char *const keys[] = {WEFT_BUDGET_KEYS};
    const char *key = next_word(r);
    weft_suggestion closest = weft_suggest_for(key);
    for (int i = 0; i < WEFT_BUDGETS; i++) {
        weft_suggestion_consider(&closest, keys[i]);
        if (strcmp(key, keys[i]) != 0)
            continue;
        float factor = 0;
        uint64_t count = 0;
        bool ok = i == WEFT_BUDGET_OVERDRAW
                      ? read_number(r, 0, 1e9f, "a number such as 2.5", &factor)
                      : read_integer(r, 0, UINT64_MAX, "a whole number", &count);
        budget->limits[i] = (double)factor + (double)count;
        return ok;
    }
    return weft_fail(WEFT_ERROR_FORMAT, "a checkpoint has no limit \"%.40s\"%s", key,
                     weft_suggestion_text(&closest));
}

static bool read_checkpoint(reader *r)
{
    weft_checkpoints *checkpoints = &r->recording->checkpoints;
    if (!weft_checkpoints_add(checkpoints, next_word(r), WEFT_ERROR_FORMAT))
        return false;
    weft_array_last(checkpoints)->update = r->recording->updates;
    bool ok = true;
    while (ok && has_more(r))
        ok = read_limit(r, &weft_array_last(checkpoints)->budget);
    return ok;
}

static bool fail_without_header(void)
{
    return weft_fail(WEFT_ERROR_FORMAT,
                     "this is not a recording of input, whose first line is \"weft-input %d\"",
                     WEFT_RECORDING_VERSION);
}

static bool read_header(reader *r, const char *keyword)
{
    uint64_t version;
    r->has_header = true;
    if (strcmp(keyword, "weft-input") != 0)
        return fail_without_header();
    return read_integer(r, 1, INT32_MAX, "a version", &version) &&
           (version == WEFT_RECORDING_VERSION ||
            weft_fail(WEFT_ERROR_UNSUPPORTED,
                      "the recording is of version %d, and this Weft reads %d; use a newer Weft",
                      (int)version, WEFT_RECORDING_VERSION));
}

static bool read_statement(reader *r, const char *keyword)
{
    if (!r->has_header)
        return read_header(r, keyword);
    if (strcmp(keyword, "step") == 0)
        return read_step(r);
    if (strcmp(keyword, "size") == 0)
        return read_size(r);
    if (strcmp(keyword, "checkpoint") == 0)
        return read_checkpoint(r);
    if (strcmp(keyword, "seed") != 0)
        return read_event(r, keyword);
    return r->recording->updates
               ? weft_fail(WEFT_ERROR_FORMAT, "the seed goes before the first step")
               : read_integer(r, 0, UINT64_MAX, "a whole number", &r->recording->seed);
}

static bool read_lines(weft_recording *recording, weft_error_context *location)
{
    reader r = {.recording = recording};
    for (char *next = recording->file.data; next && *next;) {
        r.rest = weft_cut_line(&next);
        location->number++;
        if (has_more(&r) && !read_statement(&r, next_word(&r)))
            return false;
        if (has_more(&r))
            return fail_expecting(next_word(&r), "the end of the line");
    }
    location->number = 0;
    if (r.run.signal_count)
        weft_warn("no step follows the last events, so they are never played");
    return r.has_header || fail_without_header();
}

bool weft_recording_read(weft_recording *recording, const weft_mounts *mounts, const char *path)
{
    *recording = (weft_recording){0};
    weft_error_context location;
    weft_context_push_file(&location, path);
    bool ok = weft_file_read(mounts, path, &recording->file) &&
              weft_bytes_as_text(&recording->file) && read_lines(recording, &location);
    weft_context_pop(&location);
    if (!ok)
        weft_recording_free(recording);
    return ok;
}

void weft_recording_free(weft_recording *recording)
{
    weft_array_free(&recording->runs);
    weft_array_free(&recording->signals);
    weft_array_free(&recording->checkpoints);
    weft_free(recording->file.data);
    *recording = (weft_recording){0};
}
