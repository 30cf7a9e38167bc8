/* A background thread that reads files and decodes images, in the order in which they were
 * submitted. It never accesses an engine. Where no thread can start, as in a browser, a call of
 * weft_loader_take() that finds nothing finished reads one file itself. */
#ifndef ENGINE_IO_LOADER_H
#define ENGINE_IO_LOADER_H

#include "file.h"
#include "package.h"

typedef struct weft_load_request {
    weft_mount file; /* the caller sets its path, and either its bytes or one of the next two */
    char *source;    /* the path to read on disk */
    const weft_packaged_file *packaged;
    weft_error_code error;
    char message[256];
    struct weft_load_request *next;
} weft_load_request;

typedef struct weft_loader weft_loader;

/* Returns NULL after reporting an error. */
weft_loader *weft_loader_start(void);

/* Waits for the file that is being read, and frees all remaining requests. Accepts NULL. */
void weft_loader_stop(weft_loader *loader);

/* The loader owns the request until weft_loader_take() returns it. */
void weft_loader_submit(weft_loader *loader, weft_load_request *request);

/* Returns the oldest request if it is finished, and otherwise NULL. With `waits`, blocks until it
 * is finished. */
weft_load_request *weft_loader_take(weft_loader *loader, bool waits);

/* Frees the request and everything that it points to. */
void weft_load_request_free(weft_load_request *request);

#endif
