/* The decoders behind image.h. One that returns an image returns no pixels after a report. */
#ifndef ENGINE_IO_IMAGE_FORMATS_H
#define ENGINE_IO_IMAGE_FORMATS_H

#include "engine/base/byte_reader.h"
#include "engine/base/failure.h"
#include "image.h"

static inline bool weft_has_signature(const void *bytes, size_t size, size_t offset,
                                      const char *signature)
{
    return size >= offset + strlen(signature) &&
           weft_same_bytes((const char *)bytes + offset, signature, strlen(signature));
}

/* image.c */
bool weft_fail_to_decode(const char *reason);

/* stb_formats.c: PNG, JPEG, BMP and TGA */
bool weft_is_stb_format(const void *bytes, size_t size);
weft_image weft_stb_decode(const void *bytes, size_t size);

/* stb.c */

/* Returns whether an allocation in stb_image has failed since the last call, in which case the
 * error has been reported. stb itself would blame the file. */
bool weft_stb_out_of_memory(void);

/* Makes this thread read Apple's CgBI PNGs, which are BGRA and premultiplied. */
void weft_stb_enable_cgbi(void);

/* exif.c: turns a decoded JPEG or PNG upright. It takes ownership of the image. */
weft_image weft_apply_exif_orientation(weft_image image, const void *bytes, size_t size);

/* gif.c */
bool weft_gif_decode(const void *bytes, size_t size, weft_frame_sink *sink);

/* webp.c, or no_webp.c */
bool weft_webp_decode(const void *bytes, size_t size, weft_frame_sink *sink);

/* pvr.c: PVR, which may be compressed as CCZ or gzip */
bool weft_is_pvr(const void *bytes, size_t size);
weft_image weft_pvr_decode(const void *bytes, size_t size, bool *is_premultiplied);

/* pvrtc.c. The image's sides are powers of two, and a block is 4 or 8 texels wide. */
size_t weft_pvrtc_size(int width, int height, int block_width);
void weft_pvrtc_decode(const uint8_t *blocks, int block_width, weft_image image);

#endif
