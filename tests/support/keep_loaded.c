/* Preloaded under LeakSanitizer. A driver that was unloaded leaves its memory unreachable and its
 * name unknown, so that its leaks could not be told from Weft's. */
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
