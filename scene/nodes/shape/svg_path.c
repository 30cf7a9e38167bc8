/* Parses SVG path data into an outline. It supports every command, absolute and relative. */
#include "outline.h"

#include "engine/base/failure.h"
#include "engine/io/document.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct reader {
    weft_outline *outline;
    const char *text, *next;
    weft_vec2 at, start;
    weft_vec2 control; /* the last control point, which a smooth curve mirrors */
    int degree;        /* of the last curve; only one of the same degree mirrors it */
} reader;

static void skip_separators(reader *r)
{
    r->next += strspn(r->next, ", \t\r\n");
}

static bool expected(const reader *r, const char *what)
{
    return weft_fail(WEFT_ERROR_FORMAT, "expected %s at character %zu of the path: \"%.20s\"", what,
                     (size_t)(r->next - r->text) + 1, r->next);
}

/* Each letter of `kinds` describes one argument: x and y are coordinates, to which `origin` is
 * added, n is a plain number, and f is a flag. */
static bool read_arguments(reader *r, const char *kinds, weft_vec2 origin, float *out)
{
    for (; *kinds; kinds++, out++) {
        skip_separators(r);
        if (*kinds == 'f') {
            if (*r->next != '0' && *r->next != '1')
                return expected(r, "0 or 1");
            *out = (float)(*r->next++ - '0');
            continue;
        }
        char *end;
        *out = strtof(r->next, &end) + (*kinds == 'x' ? origin.x : *kinds == 'y' ? origin.y : 0);
        if (end == r->next || !(fabsf(*out) <= WEFT_MAX_SHAPE_COORDINATE))
            return expected(r, "a number within 1e9");
        r->next = end;
    }
    return true;
}

/* Converts SVG's endpoint form of an arc. The centre is found in the space where the ellipse is a
 * unit circle. */
static bool add_arc(const reader *r, const float *n, weft_vec2 to)
{
    weft_vec2 radii = {fabsf(n[0]), fabsf(n[1])}, axis = weft_sincos(n[2]);
    bool large = n[3] != 0, clockwise = n[4] != 0;
    weft_vec2 half = vec2_rotate_by(weft_vec2_scale(weft_vec2_subtract(to, r->at), 0.5f),
                                    (weft_vec2){axis.x, -axis.y});
    half = (weft_vec2){half.x / radii.x, half.y / radii.y};
    float length = weft_vec2_length(half);
    if (!(length > 0 && isfinite(length)))
        return weft_outline_add(r->outline, WEFT_VERB_LINE, to);
    if (length > 1) {
        radii = weft_vec2_scale(radii, length);
        half = vec2_unit(half);
        length = 1;
    }
    float rise = sqrtf(1 - length * length) * (large == clockwise ? 1.0f : -1.0f);
    weft_vec2 center = weft_vec2_scale(vec2_left_perp(vec2_unit(half)), rise);
    weft_affine ellipse = {axis.x * radii.x, axis.y * radii.x,     -axis.y * radii.y,
                           axis.x * radii.y, (r->at.x + to.x) / 2, (r->at.y + to.y) / 2};
    ellipse = weft_affine_multiply(ellipse, (weft_affine){1, 0, 0, 1, center.x, center.y});
    float sweep = 2 * asinf(length) / WEFT_RADIANS_PER_DEGREE;
    sweep = large ? 360 - sweep : sweep;
    return weft_outline_arc(r->outline, ellipse,
                            weft_vec2_angle(weft_vec2_scale(weft_vec2_add(half, center), -1)),
                            clockwise ? sweep : -sweep);
}

static bool add_curve(reader *r, char command, const float *n, weft_vec2 to)
{
    int degree = command == 'C' || command == 'S' ? 3 : 2;
    weft_vec2 first = {n[0], n[1]};
    if (command == 'S' || command == 'T')
        first = r->degree == degree ? weft_vec2_lerp(r->control, r->at, 2) : r->at;
    r->control = command == 'C'   ? (weft_vec2){n[2], n[3]}
                 : command == 'S' ? (weft_vec2){n[0], n[1]}
                                  : first;
    r->degree = degree;
    return degree == 3 ? weft_outline_curve(r->outline, first, r->control, to)
                       : weft_outline_curve(r->outline, weft_vec2_lerp(r->at, first, 2.0f / 3),
                                            weft_vec2_lerp(to, first, 2.0f / 3), to);
}

static bool add_segment(reader *r, char command, const float *n, weft_vec2 to)
{
    if (command != 'M' && weft_array_last(r->outline)->verb == WEFT_VERB_CLOSE &&
        !weft_outline_add(r->outline, WEFT_VERB_MOVE, r->start))
        return false;
    if (strchr("CSQT", command))
        return add_curve(r, command, n, to);
    r->degree = 0;
    if (command == 'A')
        return add_arc(r, n, to);
    if (command == 'M')
        r->start = to;
    return weft_outline_add(r->outline,
                            command == 'M'   ? WEFT_VERB_MOVE
                            : command == 'Z' ? WEFT_VERB_CLOSE
                                             : WEFT_VERB_LINE,
                            to);
}

static const char commands[] = "MLHVCSQTAZmlhvcsqtaz";
static const char *const arguments[] = {"xy",   "xy",   "x",  "y",       "xyxyxy",
                                        "xyxy", "xyxy", "xy", "nnnffxy", ""};

static bool read_segment(reader *r, char letter)
{
    size_t index = (size_t)(strchr(commands, letter) - commands);
    bool relative = index >= WEFT_COUNT_OF(arguments);
    const char *kinds = arguments[index % WEFT_COUNT_OF(arguments)];
    char command = commands[index % WEFT_COUNT_OF(arguments)];
    float n[7] = {0};
    if (!read_arguments(r, kinds, relative ? r->at : (weft_vec2){0}, n))
        return false;
    weft_vec2 to = command == 'Z' ? r->start : r->at;
    for (size_t i = 0; kinds[i]; i++) {
        to.x = kinds[i] == 'x' ? n[i] : to.x;
        to.y = kinds[i] == 'y' ? n[i] : to.y;
    }
    bool ok = add_segment(r, command, n, to);
    r->at = to;
    return ok;
}

static bool read_path(void *context)
{
    reader *r = context;
    skip_separators(r);
    if (*r->next && toupper((unsigned char)*r->next) != 'M')
        return expected(r, "M");
    for (char letter = 0; *r->next; skip_separators(r)) {
        if (strchr(commands, *r->next))
            letter = *r->next++;
        else if (isalpha((unsigned char)*r->next) || letter == 'Z' || letter == 'z')
            return expected(r, "one of the commands MLHVCSQTAZ");
        else if (letter == 'M' || letter == 'm')
            letter = letter == 'M' ? 'L' : 'l';
        if (!read_segment(r, letter))
            return false;
    }
    return true;
}

bool weft_outline_of_svg(weft_outline *outline, const char *path)
{
    return weft_with_c_locale(read_path, &(reader){outline, .text = path, .next = path});
}
