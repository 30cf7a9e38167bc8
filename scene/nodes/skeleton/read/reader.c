/* Chooses the reader for an export. */
#include "reader.h"

static bool fail_unrecognized(void)
{
    return weft_fail(WEFT_ERROR_FORMAT,
                     "not a whole skeleton exported by Spine 3.3 to 4.2, as JSON or binary");
}

static bool read_text(weft_def_builder *builder, weft_bytes bytes)
{
    weft_document document;
    if (!weft_document_parse(&document, bytes))
        return false;
    bool ok = document.syntax == WEFT_SYNTAX_JSON && weft_is_json_skeleton(document.tree)
                  ? weft_read_json_skeleton(builder, document.tree)
                  : fail_unrecognized();
    weft_document_free(&document);
    return ok;
}

bool weft_def_read(weft_skeleton_def *def, weft_bytes bytes)
{
    weft_def_builder builder = {.def = def};
    bool ok;
    if (weft_is_binary_skeleton(bytes.data, bytes.size)) {
        ok = weft_read_binary_skeleton(&builder, bytes.data, bytes.size);
        weft_free(bytes.data);
    } else {
        ok = read_text(&builder, bytes);
    }
    weft_array_free(&builder.keys);
    weft_array_free(&builder.influences);
    weft_array_free(&builder.shifts);
    weft_array_free(&builder.offsets);
    weft_array_free(&builder.latest_group);
    return ok && weft_build_end(def);
}
