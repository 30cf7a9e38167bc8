/* Replaces tiff_image.c in a build without TIFF. */
#include "tiff_image.h"

#include "engine/base/failure.h"

weft_image weft_tiff_decode(weft_bytes bytes)
{
    (void)bytes;
    weft_report(WEFT_ERROR_UNSUPPORTED,
                "this Weft was built without TIFF; configure it with -Dtiff=enabled, or use a PNG");
    return (weft_image){0};
}
