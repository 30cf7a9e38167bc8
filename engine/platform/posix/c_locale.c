/* The "C" locale, for one thread. */
#include "engine/platform/c_locale.h"

#include "engine/base/failure.h"

#include <locale.h>

bool weft_with_c_locale(bool (*work)(void *context), void *context)
{
    locale_t c = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    locale_t before = uselocale(c);
    bool ok = work(context);
    uselocale(before);
    freelocale(c);
    return ok;
}
