/* Files that embed.c compiled into the program. A table ends with a NULL name. */
#ifndef WEFT_EMBEDDED_H
#define WEFT_EMBEDDED_H

#include <stddef.h>
#include <string.h>

typedef struct weft_embedded_file {
    const char *name;
    const char *bytes; /* followed by a NUL */
    size_t size;
} weft_embedded_file;

/* The text of the file called `name`; empty if the table has none. */
static inline const char *weft_embedded_text(const weft_embedded_file *table, const char *name)
{
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->name ? table->bytes : "";
}

#endif
