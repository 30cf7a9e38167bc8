/* The parts of libxml2 that Weft uses. This replaces the header that its configure script writes. */
#ifndef __XML_VERSION_H__
#define __XML_VERSION_H__

#define LIBXML_STATIC
#include <libxml/xmlexports.h>

#define LIBXML_DOTTED_VERSION "2.9.14"
#define LIBXML_VERSION 20914
#define LIBXML_VERSION_STRING "20914"
#define LIBXML_VERSION_EXTRA ""

#define LIBXML_ISO8859X_ENABLED
#define LIBXML_OUTPUT_ENABLED
#define LIBXML_PUSH_ENABLED
#define LIBXML_SAX1_ENABLED
#define LIBXML_TREE_ENABLED
#define LIBXML_WRITER_ENABLED

#define ATTRIBUTE_UNUSED
#define LIBXML_ATTR_ALLOC_SIZE(size)
#define LIBXML_ATTR_FORMAT(format, first)
#define XML_DEPRECATED

#endif
