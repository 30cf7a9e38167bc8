/* A thread that reads files and decodes images, in the order given. It touches no engine. */
#ifndef ENGINE_IO_LOADER_H
#define ENGINE_IO_LOADER_H

#include "file.h"

typedef struct weft_load {
    weft_mount file; /* comes with its path, and with its bytes unless it has a source */
    char *source;    /* on the disk */
    weft_error_code error;
    char message[256];
    struct weft_load *next;
} weft_load;

typedef struct weft_loader weft_loader;

/* NULL after a report. */
weft_loader *weft_loader_start(void);

/* Waits for the file in hand, and frees every load that it still holds. Takes NULL. */
void weft_loader_stop(weft_loader *loader);

/* The loader holds the load until it is taken back. */
void weft_loader_give(weft_loader *loader, weft_load *load);

/* The oldest load, if it is done or the caller waits for it. Else NULL. */
weft_load *weft_loader_take(weft_loader *loader, bool waits);

/* With all that it points to. */
void weft_load_free(weft_load *load);

#endif
