/* Encodes an animated GIF through giflib. Each frame stores only the box of pixels that have
 * changed, and leaves the others in it transparent, so a still part keeps its colours and takes no
 * room. */
#include "film_writer.h"

#include "engine/base/failure.h"
#include "engine/math/tint.h"
#include "image.h"

#include <gif_lib.h>

enum {
    UNCHANGED = 255, /* the transparent index */
    MAX_DELAY = 65535
};

typedef struct gif_writer {
    GifFileType *gif;
    weft_string_builder *file;
    weft_image last; /* flattened; clear before the first frame */
    int centiseconds;

    /* The pixels that the current frame changes, and a row of its box. */
    GifByteType *channels[3], *indices, *row;
    int count, left, top, right, bottom;
    GifByteType nearest[32][32][32]; /* entries of its palette, by the top bits of a colour */
} gif_writer;

static int write_bytes(GifFileType *gif, const GifByteType *bytes, int size)
{
    weft_string_builder *file = ((gif_writer *)gif->UserData)->file;
    weft_string_append(file, (const char *)bytes, (size_t)size);
    return file->failed ? 0 : size;
}

static bool check(const gif_writer *writer, bool ok)
{
    return ok || (!writer->file->failed &&
                  weft_fail(WEFT_ERROR_MEMORY, "out of memory while encoding a GIF"));
}

static void close_gif(void *encoder)
{
    gif_writer *writer = encoder;
    if (writer->gif)
        EGifCloseFile(writer->gif, NULL);
    weft_image_destroy(writer->last);
    weft_free(writer->channels[0]);
    weft_free(writer);
}

static bool write_header(gif_writer *writer)
{
    static const GifByteType loop_for_ever[] = {1, 0, 0};
    GifFileType *gif = writer->gif = EGifOpen(writer, write_bytes, NULL);
    if (gif)
        EGifSetGifVersion(gif, true);
    return gif && EGifPutScreenDesc(gif, writer->last.width, writer->last.height, 8, 0, NULL) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(gif);
}

static void *open_gif(weft_string_builder *file, int width, int height)
{
    gif_writer *writer = weft_allocate(1, sizeof *writer);
    if (!writer)
        return NULL;
    writer->file = file;
    writer->last = weft_image_allocate(width, height);
    const size_t area = weft_image_area(writer->last);
    GifByteType *planes = writer->last.pixels ? weft_allocate(4 * area + (size_t)width, 1) : NULL;
    if (planes) {
        for (size_t i = 0; i < 3; i++)
            writer->channels[i] = planes + i * area;
        writer->indices = planes + 3 * area;
        writer->row = planes + 4 * area;
    }
    if (planes && check(writer, write_header(writer)))
        return writer;
    close_gif(writer);
    return NULL;
}

static weft_color flattened(weft_color color)
{
    color = weft_color_premultiply(color);
    color.a = 255;
    return color;
}

/* A frame needs a pixel, so with no change the box is the first one. */
static void collect_changes(gif_writer *writer, weft_image frame)
{
    writer->count = writer->right = writer->bottom = 0;
    for (int y = 0; y < frame.height; y++) {
        for (int x = 0; x < frame.width; x++) {
            const weft_color color = flattened(weft_row_of(frame, y)[x]);
            if (weft_same_bytes(&color, &weft_row_of(writer->last, y)[x], sizeof color))
                continue;
            writer->left = writer->count && writer->left < x ? writer->left : x;
            writer->top = writer->count ? writer->top : y;
            writer->right = writer->right > x ? writer->right : x;
            writer->bottom = y;
            writer->channels[0][writer->count] = color.r;
            writer->channels[1][writer->count] = color.g;
            writer->channels[2][writer->count++] = color.b;
        }
    }
    if (!writer->count)
        writer->left = writer->top = 0;
}

static void average_entries(const gif_writer *writer, GifColorType palette[256])
{
    uint64_t sums[256][4] = {{0}};
    for (int i = 0; i < writer->count; i++) {
        for (int channel = 0; channel < 4; channel++)
            sums[writer->indices[i]][channel] += channel < 3 ? writer->channels[channel][i] : 1;
    }
    for (int i = 0; i < 256; i++) {
        const uint64_t *sum = sums[i], count = sum[3] ? sum[3] : 1;
        palette[i] = (GifColorType){(GifByteType)((sum[0] + count / 2) / count),
                                    (GifByteType)((sum[1] + count / 2) / count),
                                    (GifByteType)((sum[2] + count / 2) / count)};
    }
}

static GifByteType nearest_entry(const GifColorType palette[256], int red, int green, int blue)
{
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < UNCHANGED; i++) {
        const int r = palette[i].Red - red, g = palette[i].Green - green,
                  b = palette[i].Blue - blue;
        const int distance = r * r + g * g + b * b;
        nearest = distance < least ? i : nearest;
        least = distance < least ? distance : least;
    }
    return (GifByteType)nearest;
}

/* Colours that agree in their top five bits share the answer. */
static void assign_nearest(gif_writer *writer, const GifColorType palette[256])
{
    memset(writer->nearest, UNCHANGED, sizeof writer->nearest);
    for (int i = 0; i < writer->count; i++) {
        const int r = writer->channels[0][i], g = writer->channels[1][i],
                  b = writer->channels[2][i];
        GifByteType *known = &writer->nearest[r >> 3][g >> 3][b >> 3];
        writer->indices[i] = *known =
            *known == UNCHANGED ? nearest_entry(palette, r, g, b) : *known;
    }
}

/* Returns false if there are more colours than entries. */
static bool list_exact_colors(gif_writer *writer, GifColorType palette[256])
{
    int size = 0, entry = 0;
    for (int i = 0; i < writer->count; i++) {
        const GifColorType color = {writer->channels[0][i], writer->channels[1][i],
                                    writer->channels[2][i]};
        if (!size || !weft_same_bytes(&color, &palette[entry], sizeof color)) {
            for (entry = 0;
                 entry < size && !weft_same_bytes(&color, &palette[entry], sizeof color);)
                entry++;
        }
        if (entry == UNCHANGED)
            return false;
        size += entry == size;
        palette[entry] = color;
        writer->indices[i] = (GifByteType)entry;
    }
    return true;
}

/* giflib's median cut gives only the top five bits of a colour, and lumps rare ones together. A
 * step of k-means mends both. */
static bool choose_palette(gif_writer *writer, GifColorType palette[256])
{
    int size = UNCHANGED;
    if (list_exact_colors(writer, palette))
        return true;
    if (!GifQuantizeBuffer((unsigned)writer->count, 1, &size, writer->channels[0],
                           writer->channels[1], writer->channels[2], writer->indices, palette))
        return false;
    average_entries(writer, palette);
    assign_nearest(writer, palette);
    average_entries(writer, palette);
    return true;
}

static bool write_rows(gif_writer *writer, weft_image frame)
{
    const GifByteType *next = writer->indices;
    bool ok = true;
    for (int y = writer->top; ok && y <= writer->bottom; y++) {
        for (int x = writer->left; x <= writer->right; x++) {
            const weft_color color = flattened(weft_row_of(frame, y)[x]);
            weft_color *last = &weft_row_of(writer->last, y)[x];
            writer->row[x] = weft_same_bytes(&color, last, sizeof color) ? UNCHANGED : *next++;
            *last = color;
        }
        ok = EGifPutLine(writer->gif, writer->row + writer->left, writer->right - writer->left + 1);
    }
    return ok;
}

static bool add_frame(void *encoder, weft_image frame, int end)
{
    gif_writer *writer = encoder;
    const int delay = (end + 5) / 10 - writer->centiseconds;
    const GraphicsControlBlock control = {DISPOSE_DO_NOT, false,
                                          delay < MAX_DELAY ? delay : MAX_DELAY, UNCHANGED};
    GifByteType extension[4];
    GifColorType palette[256] = {{0}};
    writer->centiseconds += delay;
    collect_changes(writer, frame);
    EGifGCBToExtension(&control, extension);
    return check(
        writer,
        choose_palette(writer, palette) &&
            EGifPutExtension(writer->gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
            EGifPutImageDesc(writer->gif, writer->left, writer->top,
                             writer->right - writer->left + 1, writer->bottom - writer->top + 1,
                             false, &(ColorMapObject){256, 8, false, palette}) &&
            write_rows(writer, frame));
}

static bool finish(void *encoder)
{
    gif_writer *writer = encoder;
    const bool ok = EGifCloseFile(writer->gif, NULL);
    writer->gif = NULL;
    return check(writer, ok) && !writer->file->failed;
}

/* Browsers slow down delays under 1/50 s, and 30 frames divide a game's 60 evenly. */
const weft_film_format weft_gif_format = {30, open_gif, add_frame, finish, close_gif};
