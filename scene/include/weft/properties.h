/* Custom properties: the data that an artist has attached to something in an editor. They come from
 * Tiled's properties, LDtk's fields, Aseprite's user data and the nodes of scene files. */
#ifndef WEFT_PROPERTIES_H
#define WEFT_PROPERTIES_H

#include <weft/geometry.h>

/* A set of named values. It, and the strings that are read from it, are valid for as long as the
 * map, the sheet or the node that it came from. */
typedef struct weft_properties {
    uint64_t id;
    uint32_t index;
} weft_properties;

/* Each returns `otherwise` if there is no such property. If the property has another type, it also
 * reports a failure. A dot reaches into a class or a list, as in "stats.speed" or "loot.0". A file
 * is read as text: a path that Weft can open. */
WEFT_API bool weft_property_bool(weft_properties properties, const char *name, bool otherwise);
WEFT_API double weft_property_number(weft_properties properties, const char *name,
                                     double otherwise);
WEFT_API const char *weft_property_text(weft_properties properties, const char *name,
                                        const char *otherwise);
WEFT_API weft_color weft_property_color(weft_properties properties, const char *name,
                                        weft_color otherwise);

/* The length of a list, or 0 if there is no such property. */
WEFT_API size_t weft_property_count(weft_properties properties, const char *name);

#endif
