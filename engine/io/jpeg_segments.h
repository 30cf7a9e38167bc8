/* The marker segments of a JPEG file (ITU-T T.81, annex B). */
#ifndef ENGINE_IO_JPEG_SEGMENTS_H
#define ENGINE_IO_JPEG_SEGMENTS_H

#include "engine/base/byte_reader.h"

bool weft_is_jpeg(const void *bytes, size_t size);

/* The EXIF data. It is empty if there is none. */
weft_byte_reader weft_jpeg_find_exif(const void *bytes, size_t size);

/* Fails unless each table fits its bounds, each scan has the tables that it uses, and each
 * component has a scan. stb takes these on trust, and would use memory that it never wrote. */
bool weft_jpeg_check_tables(const void *bytes, size_t size);

#endif
