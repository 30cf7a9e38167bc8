/* Decodes GIF through giflib, and composes its frames as browsers do. A first pass skips the
 * pixels, to check that the file is whole and within the limits. */
#include "image_formats.h"

#include <gif_lib.h>

typedef struct gif_reader {
    weft_byte_reader bytes;
    GifFileType *gif;
    GraphicsControlBlock control; /* for the next image */
    weft_frame_sink *sink;

    /* What the first pass finds. */
    size_t image_count;
    uint64_t texel_count;
    int width, height;
    bool has_delays;

    /* The canvas has no pixels in the first pass. */
    weft_image canvas;
    weft_color *previous; /* what the image that is to be undone has covered */
    GifPixelType *row;
    size_t images_drawn;
    bool is_done;
} gif_reader;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_bytes(GifFileType *gif, GifByteType *out, int size)
{
    const uint8_t *bytes = weft_read_bytes(&((gif_reader *)gif->UserData)->bytes, (size_t)size);
    if (bytes)
        memcpy(out, bytes, (size_t)size);
    return bytes ? size : 0;
}

static bool fail(const gif_reader *r, int error)
{
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    const char *reason = GifErrorString(error);
    return weft_fail_to_decode(r->bytes.overran ? "the file is cut short"
                               : reason         ? reason
                                                : "it is damaged");
}

static bool check(const gif_reader *r, int result)
{
    return result == GIF_OK || fail(r, r->gif->Error);
}

/* A block's first byte is its length. The loop count is that of the repeats after the first play.
 */
static bool read_extension(gif_reader *r)
{
    int kind;
    GifByteType *block;
    bool ok = check(r, DGifGetExtension(r->gif, &kind, &block));
    bool has_loops = ok && block && kind == APPLICATION_EXT_FUNC_CODE &&
                     (weft_has_signature(block + 1, block[0], 0, "NETSCAPE2.0") ||
                      weft_has_signature(block + 1, block[0], 0, "ANIMEXTS1.0"));
    if (ok && block && kind == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &r->control);
    while (ok && block) {
        ok = check(r, DGifGetExtensionNext(r->gif, &block));
        if (ok && block && has_loops && block[0] >= 3 && block[1] == 1) {
            int repeats = block[2] | block[3] << 8;
            r->sink->loops = repeats ? repeats + 1 : 0;
        }
    }
    return ok;
}

/* The canvas grows to hold the first image, since some encoders state no size for it. */
static bool skip_image(gif_reader *r)
{
    const GifImageDesc *image = &r->gif->Image;
    if (!r->image_count++) {
        r->width = r->gif->SWidth ? r->gif->SWidth : image->Left + image->Width;
        r->height = r->gif->SHeight ? r->gif->SHeight : image->Top + image->Height;
    }
    r->has_delays |= r->control.DelayTime > 0;
    r->texel_count += (uint64_t)image->Width * (uint64_t)image->Height;
    int code_size;
    GifByteType *block;
    bool ok = check(r, DGifGetCode(r->gif, &code_size, &block));
    while (ok && block)
        ok = check(r, DGifGetCodeNext(r->gif, &block));
    return ok;
}

static bool draw_row(gif_reader *r, int y)
{
    const GifImageDesc *image = &r->gif->Image;
    const ColorMapObject *palette = image->ColorMap ? image->ColorMap : r->gif->SColorMap;
    if (!check(r, DGifGetLine(r->gif, r->row, image->Width)))
        return false;
    for (int x = 0; y < r->canvas.height && x < image->Width && image->Left + x < r->canvas.width;
         x++) {
        int index = r->row[x];
        GifColorType color =
            palette && index < palette->ColorCount ? palette->Colors[index] : (GifColorType){0};
        if (index != r->control.TransparentColor)
            weft_row_of(r->canvas, y)[image->Left + x] =
                (weft_color){color.Red, color.Green, color.Blue, 255};
    }
    return true;
}

static bool draw_rows(gif_reader *r)
{
    static const int firsts[] = {0, 4, 2, 1}, steps[] = {8, 8, 4, 2};
    const GifImageDesc *image = &r->gif->Image;
    if (!image->Width || !image->Height)
        return weft_fail_to_decode("a frame has no size");
    bool ok = true;
    for (int pass = 0; pass < (image->Interlace ? 4 : 1); pass++) {
        for (int y = firsts[pass]; ok && y < image->Height; y += image->Interlace ? steps[pass] : 1)
            ok = draw_row(r, image->Top + y);
    }
    return ok;
}

static void clear_image_area(const gif_reader *r)
{
    const GifImageDesc *image = &r->gif->Image;
    for (int y = image->Top; y < image->Top + image->Height && y < r->canvas.height; y++) {
        for (int x = image->Left; x < image->Left + image->Width && x < r->canvas.width; x++)
            weft_row_of(r->canvas, y)[x] = (weft_color){0};
    }
}

/* In a file that has delays, an image with none is only a part of the next frame. */
static bool draw_image(gif_reader *r)
{
    const size_t size = weft_image_area(r->canvas) * sizeof *r->canvas.pixels;
    bool restores = r->control.DisposalMode == DISPOSE_PREVIOUS;
    if (restores && !r->previous && !(r->previous = weft_reallocate(NULL, size)))
        return false;
    if (restores)
        memcpy(r->previous, r->canvas.pixels, size);
    if (!draw_rows(r))
        return false;
    if (++r->images_drawn == r->image_count || r->control.DelayTime > 0 || !r->has_delays) {
        r->is_done = r->sink->wants_first_only;
        if (!r->sink->add(r->sink, r->canvas, 10 * r->control.DelayTime))
            return false;
    }
    if (restores)
        memcpy(r->canvas.pixels, r->previous, size);
    else if (r->control.DisposalMode == DISPOSE_BACKGROUND)
        clear_image_area(r);
    return true;
}

static bool read_image(gif_reader *r)
{
    bool ok =
        check(r, DGifGetImageHeader(r->gif)) && (r->canvas.pixels ? draw_image(r) : skip_image(r));
    r->control = no_control;
    return ok;
}

static bool run_pass(gif_reader *r)
{
    int error = 0;
    r->bytes.next = r->bytes.start;
    r->control = no_control;
    r->gif = DGifOpen(r, read_bytes, &error);
    if (!r->gif)
        return fail(r, error);
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    bool ok = true;
    while (ok && !r->is_done && record != TERMINATE_RECORD_TYPE)
        ok = check(r, DGifGetRecordType(r->gif, &record)) &&
             (record != EXTENSION_RECORD_TYPE || read_extension(r)) &&
             (record != IMAGE_DESC_RECORD_TYPE || read_image(r));
    DGifCloseFile(r->gif, &error);
    return ok;
}

/* An image may overhang the canvas, and takes time for that part too. */
static bool check_limits(const gif_reader *r)
{
    if (!r->image_count)
        return weft_fail_to_decode("it has no frames");
    if (!weft_check_image_size(r->width, r->height))
        return false;
    uint64_t canvases = r->texel_count / ((uint64_t)r->width * (uint64_t)r->height);
    canvases = canvases > r->image_count ? canvases : r->image_count;
    return weft_check_animation_size(r->width, r->height,
                                     canvases < UINT32_MAX ? (size_t)canvases : UINT32_MAX);
}

bool weft_gif_decode(const void *bytes, size_t size, weft_frame_sink *sink)
{
    gif_reader r = {weft_byte_reader_make(bytes, size), .sink = sink};
    sink->loops = -1;
    bool ok = run_pass(&r) && check_limits(&r) &&
              (r.canvas = weft_image_allocate(r.width, r.height)).pixels &&
              (r.row = weft_allocate(UINT16_MAX, sizeof *r.row)) && run_pass(&r);
    /* With no loop count a file plays once, unless it is too old to have delays either. */
    sink->loops = sink->loops < 0 ? r.has_delays : sink->loops;
    weft_image_destroy(r.canvas);
    weft_free(r.previous);
    weft_free(r.row);
    return ok;
}
