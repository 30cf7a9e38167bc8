/* When no asset of a game needs one of these readers, the linker's --wrap sends its calls here. The
 * libraries behind it are then unreachable, and are left out. */
#include "engine/io/parsers.h"
#include "scene/nodes/text/layout.h"

static bool refuse(const char *format)
{
    return weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "this game was exported without the reader of %s, since its assets folder "
                     "has no such file; put one there",
                     format);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
weft_face *__wrap_weft_truetype_face_create(weft_bytes bytes, int face_index);
bool __wrap_weft_shape(weft_text_layout *layout, const weft_text_line *line);
json_t *__wrap_weft_xml_tree(const weft_bytes *bytes, weft_syntax *syntax);
json_t *__wrap_weft_binary_plist_tree(const weft_bytes *bytes);

weft_face *__wrap_weft_truetype_face_create(weft_bytes bytes, int face_index)
{
    (void)face_index;
    weft_free(bytes.data);
    refuse("TrueType");
    return NULL;
}

bool __wrap_weft_shape(weft_text_layout *layout, const weft_text_line *line)
{
    (void)layout, (void)line;
    return refuse("TrueType");
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it has the type of the function it replaces */
json_t *__wrap_weft_xml_tree(const weft_bytes *bytes, weft_syntax *syntax)
{
    (void)bytes, (void)syntax;
    refuse("XML");
    return NULL;
}

json_t *__wrap_weft_binary_plist_tree(const weft_bytes *bytes)
{
    (void)bytes;
    refuse("binary property lists");
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
