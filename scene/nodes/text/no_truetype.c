/* Replaces truetype_face.c and shaper.c in a build without TrueType. */
#include "layout.h"

#include "engine/base/failure.h"

static bool refuse(void)
{
    return weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "this Weft was built without TrueType and OpenType; "
                     "configure it with -Dtruetype=enabled, or use a BMFont");
}

weft_face *weft_truetype_face_create(weft_bytes bytes, int face_index)
{
    (void)face_index;
    weft_free(bytes.data);
    refuse();
    return NULL;
}

bool weft_shaper_is_mark(uint32_t code)
{
    (void)code;
    return false;
}

bool weft_shaper_find_directions(weft_text_layout *layout, weft_text_line *paragraph)
{
    (void)layout, (void)paragraph;
    return true;
}

bool weft_shape(weft_text_layout *layout, const weft_text_line *line)
{
    (void)layout, (void)line;
    return refuse();
}

void weft_shaper_free(struct weft_shaper *shaper)
{
    (void)shaper;
}
