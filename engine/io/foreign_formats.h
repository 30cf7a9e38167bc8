/* Formats that artists use and Weft does not read. A reader that cannot make sense of a file asks
 * here, so that the message names the format and the way out. */
#ifndef ENGINE_IO_FOREIGN_FORMATS_H
#define ENGINE_IO_FOREIGN_FORMATS_H

#include "document.h"

/* Each fails with such a message if it knows the format, and otherwise returns true. */
bool weft_refuse_foreign_bytes(const void *bytes, size_t size);
bool weft_refuse_foreign_document(const weft_document *document);

#endif
