/* One table of options serves both the parser and the help. */
#include "options.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("weft: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    return false;
}

/* A whole number that ends at `stop`. */
static bool scan_integer(const char **text, char stop, long low, long high, int *out)
{
    char *end;
    long value = strtol(*text, &end, 10);
    if (end == *text || *end != stop || value < low || value > high)
        return false;
    *out = (int)value;
    *text = end + 1;
    return true;
}

static bool parse_size(const char *text, options *out)
{
    return scan_integer(&text, strchr(text, 'X') ? 'X' : 'x', 1, 16384, &out->width) &&
           scan_integer(&text, '\0', 1, 16384, &out->height);
}

static bool parse_frames(const char *text, options *out)
{
    return scan_integer(&text, '\0', 1, 1000000, &out->frames);
}

static bool parse_count(const char *text, options *out)
{
    return scan_integer(&text, '\0', 1, 4000000, &out->count);
}

static bool parse_tolerance(const char *text, options *out)
{
    return scan_integer(&text, '\0', 0, 255, &out->tolerance.channel);
}

static bool parse_pixels(const char *text, options *out)
{
    return scan_integer(&text, '\0', 0, INT32_MAX, &out->tolerance.pixels);
}

static bool parse_time(const char *text, options *out)
{
    char *end;
    out->time = strtod(text, &end);
    return end != text && !*end && out->time >= 0 && out->time <= 1e9;
}

static int position_in(const char *const *names, const char *text, size_t length)
{
    for (int i = 0; names[i]; i++) {
        if (strlen(names[i]) == length && strncmp(names[i], text, length) == 0)
            return i;
    }
    return -1;
}

static bool parse_batching(const char *text, options *out)
{
    for (int level = WEFT_BATCHING_FULL; level <= WEFT_BATCHING_PLAIN; level++) {
        out->batching = (weft_batching)level;
        if (strcmp(text, weft_batching_name(out->batching)) == 0)
            return true;
    }
    return false;
}

/* A list with commas, whose names stand for bits in their order. */
static bool scan_flags(const char *text, const char *const *parts, uint32_t *flags)
{
    for (;; text++) {
        size_t length = strcspn(text, ",");
        int bit = position_in(parts, text, length);
        if (bit < 0)
            return false;
        *flags |= 1u << bit;
        text += length;
        if (!*text)
            return true;
    }
}

static bool parse_disable(const char *text, options *out)
{
    static const char *const parts[] = {"reorder",   "textures", "blends",
                                        "retention", "spatial",  NULL};
    return scan_flags(text, parts, &out->disabled);
}

static bool parse_show(const char *text, options *out)
{
    static const char *const overlays[] = {"batches", "wireframe", "bounds", "overdraw", NULL};
    return scan_flags(text, overlays, &out->overlays);
}

static bool parse_hide(const char *text, options *out)
{
    static const char *const kinds[] = {"regions", "meshes", "weighted", "clipping", NULL};
    return scan_flags(text, kinds, &out->hidden);
}

typedef struct option_spec {
    unsigned sets;
    const char *name, *value, *help;
    /* With a value: how to read it and what it must be, or else where to keep its text. */
    bool (*parse)(const char *text, options *out);
    const char *expected;
    size_t offset;
} option_spec;

#define KEPT_IN(field) .offset = offsetof(options, field)

static const option_spec specs[] = {
    {OPTIONS_STILL, "output", "OUT.png",
     "save the last frame, or as .gif or .webp a film (also -o)", KEPT_IN(output)},
    {OPTIONS_STILL | OPTIONS_VIEW, "time", "S", "first run for S seconds", parse_time,
     "seconds from 0 to 1e9", 0},
    {OPTIONS_STILL, "frames", "N", "then draw N frames, 1/60 s apart", parse_frames,
     "a whole number from 1 to 1000000", 0},
    {OPTIONS_STILL, "stats", NULL, "print the last frame's statistics as JSON", KEPT_IN(stats)},
    {OPTIONS_STILL, "portable", NULL, "give even a large PNG what a portable comparison needs",
     KEPT_IN(tolerance.portable)},
    {OPTIONS_STILL, "hardware", NULL, "draw on the GPU, in place of Mesa's software device",
     KEPT_IN(hardware)},
    {OPTIONS_DRAWING, "size", "WxH", "in pixels, in place of the scene's own", parse_size,
     "a size such as 640x360, up to 16384 a side", 0},
    {OPTIONS_DRAWING, "batching", "LEVEL", "plain, consecutive or full (the default)",
     parse_batching, "plain, consecutive or full", 0},
    {OPTIONS_DRAWING, "disable", "PARTS", "of full: reorder,textures,blends,retention,spatial",
     parse_disable, "some of reorder,textures,blends,retention,spatial", 0},
    {OPTIONS_DRAWING, "gles", NULL, "use GLES 3.0 in place of GL 3.3", KEPT_IN(gles)},
    {OPTIONS_DRAWING, "overlay", NULL, "show frame time, draws, vertices and indices",
     KEPT_IN(overlay)},
    {OPTIONS_DRAWING, "show", "OVERLAYS", "some of batches,wireframe,bounds,overdraw", parse_show,
     "some of batches,wireframe,bounds,overdraw", 0},
    {OPTIONS_DRAWING, "validate", NULL, "check each draw before GL sees it", KEPT_IN(validate)},
    {OPTIONS_DRAWING, "hide", "KINDS", "of attachment: regions,meshes,weighted,clipping",
     parse_hide, "some of regions,meshes,weighted,clipping", 0},
    {OPTIONS_SKELETON, "atlas", "FILE", "of a skeleton; default: found beside it", KEPT_IN(atlas)},
    {OPTIONS_SKELETON, "skin", "NAMES", "a skeleton's skin, or several with commas", KEPT_IN(skin)},
    {OPTIONS_SKELETON, "animation", "NAME", "of a skeleton; default: its setup pose",
     KEPT_IN(animation)},
    {OPTIONS_POSE, "time", "S", "into the animation, which does not loop", parse_time,
     "seconds from 0 to 1e9", 0},
    {OPTIONS_POSE, "list", NULL, "list its animations, skins, bones and slots", KEPT_IN(list)},
    {OPTIONS_EXPLAIN, "json", NULL, "explain as JSON", KEPT_IN(json)},
    {OPTIONS_EXPLAIN, "tree", NULL, "print the node tree in place of the draws", KEPT_IN(tree)},
    {OPTIONS_EXPLAIN, "html", "OUT.html", "save a page that steps through the frame",
     KEPT_IN(html)},
    {OPTIONS_EXPLAIN, "dump", "OUT.txt", "save every command, vertex and index", KEPT_IN(dump)},
    {OPTIONS_VIEW, "html", "OUT.html", "where F12 saves a frame; default weft-frame.html",
     KEPT_IN(html)},
    {OPTIONS_COMPARE, "portable", NULL, "accept what differs between conforming drivers",
     KEPT_IN(tolerance.portable)},
    {OPTIONS_COMPARE, "tolerance", "N", "a pixel is wrong if a channel is off by more than N",
     parse_tolerance, "a whole number from 0 to 255", 0},
    {OPTIONS_COMPARE, "pixels", "N", "and N pixels may be wrong; both default to 0", parse_pixels,
     "a whole number from 0", 0},
    {OPTIONS_COMPARE, "diff", "OUT.png", "save the wrong pixels in red", KEPT_IN(diff)},
    {OPTIONS_DEMO, "explain", NULL, "list the draws, as weft explain does", KEPT_IN(explain)},
    {OPTIONS_DEMO, "count", "N", "how many sprites or creatures", parse_count,
     "a whole number from 1 to 4000000", 0},
    {OPTIONS_DEMO, "record", "OUT.txt", "save the input, to replay it", KEPT_IN(record)},
    {OPTIONS_DEMO, "replay", "FILE", "play recorded input; with -o, to its end", KEPT_IN(replay)},
    {OPTIONS_DEMO, "list", NULL, "list the demos", KEPT_IN(list)},
    {~0u, "help", NULL, "show this text", KEPT_IN(help)},
};

enum {
    SPEC_COUNT = sizeof specs / sizeof *specs,
    FIRST_CODE = 256 /* getopt's codes for the specs lie past every character */
};

static bool apply(const option_spec *spec, const char *text, options *out)
{
    if (spec->parse)
        return spec->parse(text, out) ||
               complain("--%s takes %s, not \"%s\"", spec->name, spec->expected, text);
    if (spec->value)
        memcpy((char *)out + spec->offset, &text, sizeof text);
    else
        *((bool *)out + spec->offset) = true;
    return true;
}

static bool take(int code, char **argv, options *out)
{
    if (code == ':')
        return complain("%s needs a value", argv[optind - 1]);
    if (code == '?' && optopt > 0 && optopt < FIRST_CODE)
        return complain("%s takes no option -%c; see weft %s --help", argv[0], optopt, argv[0]);
    if (code == '?')
        return complain("%s takes no option %s; see weft %s --help", argv[0], argv[optind - 1],
                        argv[0]);
    return apply(&specs[code == 'o'   ? 0
                        : code == 'h' ? SPEC_COUNT - 1
                                      : code - FIRST_CODE],
                 optarg, out);
}

bool options_parse(options *out, unsigned sets, int argc, char **argv)
{
    struct option accepted[SPEC_COUNT + 1] = {0}, *next = accepted;
    for (int i = 0; i < SPEC_COUNT; i++) {
        if (specs[i].sets & sets)
            *next++ = (struct option){specs[i].name, specs[i].value != NULL, NULL, FIRST_CODE + i};
    }
    *out = (options){0};
    const char *letters = sets & OPTIONS_STILL ? ":ho:" : ":h";
    for (int code; (code = getopt_long(argc, argv, letters, accepted, NULL)) != -1;) {
        if (!take(code, argv, out))
            return false;
    }
    out->operands = argv + optind;
    out->operand_count = argc - optind;
    return true;
}

void options_print_help(unsigned sets)
{
    for (const option_spec *spec = specs; spec < specs + SPEC_COUNT; spec++) {
        if (spec->sets & sets)
            printf("  --%s %-*s %s\n", spec->name, 18 - (int)strlen(spec->name),
                   spec->value ? spec->value : "", spec->help);
    }
}
