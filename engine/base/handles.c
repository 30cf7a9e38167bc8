/* The process-wide table, the version, and the message for a bad handle. */
#include "handles.h"

#include "failure.h"

weft_process_table weft_process;

const char *weft_version(void)
{
    return WEFT_VERSION;
}

void weft_report_handle(uint64_t id, const char *kind)
{
    if (id)
        weft_report(WEFT_ERROR_HANDLE,
                    "stale %s handle: the %s was destroyed, or belongs to another engine", kind,
                    kind);
    else
        weft_report(WEFT_ERROR_HANDLE,
                    "the %s handle is none: check the result of the call that should have made it",
                    kind);
}
