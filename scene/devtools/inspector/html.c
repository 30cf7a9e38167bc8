/* Writes self-contained HTML pages. Users' text reaches a page only as JSON, which its script
 * displays as text. */
#include "html.h"

#include "embedded.h"
#include "engine/io/string_builder.h"

#include <libxml/xmlwriter.h>
#include <stdio.h>

extern const weft_embedded_file weft_page_files[];

json_t *weft_json_image(weft_image image)
{
    weft_string_builder png = {0};
    weft_string_append_png(&png, image);
    xmlBuffer *url = png.failed ? NULL : xmlBufferCreate();
    xmlTextWriter *writer = url ? xmlNewTextWriterMemory(url, 0) : NULL;
    if (url)
        xmlBufferSetAllocationScheme(url, XML_BUFFER_ALLOC_DOUBLEIT);
    bool ok = writer &&
              xmlTextWriterWriteRaw(writer, (const xmlChar *)"data:image/png;base64,") >= 0 &&
              xmlTextWriterWriteBase64(writer, png.bytes.items, 0, (int)png.bytes.count) >= 0;
    xmlFreeTextWriter(writer);
    json_t *json = ok ? json_string((const char *)xmlBufferContent(url)) : NULL;
    xmlBufferFree(url);
    weft_string_free(&png);
    return json;
}

static const char *page_file(const char *name, const char *extension)
{
    char file[32];
    (void)snprintf(file, sizeof file, "%s.%s", name, extension);
    return weft_embedded_text(weft_page_files, file);
}

/* Escapes every "<", so that no name can end the script element or open a comment. */
static void append_data(weft_string_builder *page, const json_t *data)
{
    weft_string_builder json = {0};
    weft_string_append_json(&json, data, JSON_COMPACT | JSON_REAL_PRECISION(7));
    for (const char *rest = weft_string_text(&json); *rest;) {
        size_t length = strcspn(rest, "<");
        weft_string_append(page, rest, length);
        if (rest[length])
            weft_string_printf(page, "\\u003c");
        rest += length + (rest[length] != '\0');
    }
    page->failed |= json.failed;
    weft_string_free(&json);
}

bool weft_save_page(const char *path, const char *name, const json_t *data)
{
    weft_string_builder page = {0};
    weft_string_printf(&page,
                       "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<style>\n%s</style>\n%s<script id=\"data\" type=\"application/json\">",
                       page_file("page", "css"), page_file(name, "html"));
    append_data(&page, data);
    weft_string_printf(&page, "</script>\n<script>\n%s\n%s</script>\n", page_file("page", "js"),
                       page_file(name, "js"));
    bool ok = weft_string_save(&page, path);
    weft_string_free(&page);
    return ok;
}
