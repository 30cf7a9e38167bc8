/* Replaces webp.c in a build without WebP. */
#include "image_formats.h"

bool weft_webp_decode(const void *bytes, size_t size, weft_frame_sink *sink)
{
    (void)bytes, (void)size, (void)sink;
    return weft_fail(WEFT_ERROR_UNSUPPORTED, "this Weft was built without WebP; configure it with "
                                             "-Dwebp=enabled, or use a PNG");
}
