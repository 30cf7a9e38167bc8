/* The "C" locale with msvcrt.dll, which has one locale for all threads. It is changed only in a
 * program that has chosen another decimal separator. */
#include "engine/platform/c_locale.h"

#include "engine/base/heap.h"

#include <locale.h>

bool weft_with_c_locale(bool (*work)(void *context), void *context)
{
    if (strcmp(localeconv()->decimal_point, ".") == 0)
        return work(context);
    char *before = weft_copy_text(setlocale(LC_NUMERIC, NULL));
    if (!before)
        return false;
    (void)setlocale(LC_NUMERIC, "C");
    bool ok = work(context);
    (void)setlocale(LC_NUMERIC, before);
    weft_free(before);
    return ok;
}
