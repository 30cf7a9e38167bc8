/* The parsers behind document.h. Each returns NULL or false after reporting an error. */
#ifndef ENGINE_IO_PARSERS_H
#define ENGINE_IO_PARSERS_H

#include "document.h"

#include <libxml/tree.h>

/* Parses XML, and sets `syntax` to say whether it is a property list. */
json_t *weft_xml_tree(const weft_bytes *bytes, weft_syntax *syntax);

/* Returns all the text within an element or an attribute. */
json_t *weft_xml_text(const xmlNode *node);

bool weft_check_xml_depth(const xmlNode *element, int depth);

/* Converts a <plist> element. */
json_t *weft_xml_plist_tree(xmlNode *plist);

/* Parses a binary property list, unless it would take far more memory than its size warrants. */
json_t *weft_binary_plist_tree(const weft_bytes *bytes);

#endif
