/* When no asset of a game needs one of these readers, the linker's --wrap sends its calls here. The
 * libraries behind it are then unreachable, and are left out. */
#include "engine/io/image_formats.h"
#include "engine/io/parsers.h"
#include "scene/nodes/text/layout.h"
#include "scene/nodes/tilemap/map_reader.h"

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
bool __wrap_weft_webp_decode(const void *bytes, size_t size, weft_frame_sink *sink);
bool __wrap_weft_world_match_pattern(weft_map_reader *reader, const json_t *pattern);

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

bool __wrap_weft_webp_decode(const void *bytes, size_t size, weft_frame_sink *sink)
{
    (void)bytes, (void)size, (void)sink;
    return refuse("WebP");
}

bool __wrap_weft_world_match_pattern(weft_map_reader *reader, const json_t *pattern)
{
    (void)reader, (void)pattern;
    return refuse("worlds with patterns");
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
