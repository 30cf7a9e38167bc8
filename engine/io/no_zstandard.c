/* Replaces zstandard.c in a build without Zstandard. */
#include "decompressor.h"

#include "engine/base/failure.h"

bool weft_zstandard_decompress(const void *compressed, size_t size, size_t limit, weft_bytes *out)
{
    (void)compressed, (void)size, (void)limit, (void)out;
    return weft_fail(WEFT_ERROR_UNSUPPORTED, "this Weft was built without Zstandard; "
                                             "configure it with -Dzstd=enabled, or use zlib");
}
