/* What makes a tree of each syntax. All are NULL or false after a report. */
#ifndef ENGINE_IO_PARSERS_H
#define ENGINE_IO_PARSERS_H

#include "document.h"

#include <libxml/tree.h>

/* xml.c. Also tells a property list from other XML. */
json_t *weft_xml_tree(const weft_bytes *bytes, weft_syntax *syntax);

/* All the text within an element or an attribute. */
json_t *weft_xml_text(const xmlNode *node);

bool weft_check_xml_depth(const xmlNode *element, int depth);

/* plist_xml.c */
json_t *weft_xml_plist_tree(xmlNode *plist);

/* plist_binary.c */
json_t *weft_binary_plist_tree(const weft_bytes *bytes);

/* plist_size.c. Refuses one that would take memory out of all proportion to its size. */
bool weft_check_binary_plist(const weft_bytes *bytes);

#endif
