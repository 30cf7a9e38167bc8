/* Reads each file of a sheet, with the reader that its syntax calls for. */
#include "readers.h"

#include "engine/io/find_file.h"

bool weft_read_linked_file(json_t *item, const char *name, void *context)
{
    weft_sheet_data *data = context;
    const char *current = weft_sheet_string(data, data->files.items[data->file]);
    char *path = weft_value_text(item, &name) ? weft_file_find(data->mounts, current, name) : NULL;
    bool ok = path && weft_sheet_add_file(data, path);
    weft_free(path);
    return ok;
}

static bool read_duration(json_t *value, void *context)
{
    float *duration = context;
    return weft_value_number(value, duration) &&
           ((*duration >= 0 && *duration <= 1e9f) ||
            weft_fail(WEFT_ERROR_FORMAT, "a duration must be from 0 to 1e9"));
}

bool weft_field_duration(const json_t *object, const char *key, float *out)
{
    return weft_field_with(object, key, read_duration, out);
}

static bool read_document(weft_sheet_data *data, const weft_document *document,
                          weft_error_context *error_context)
{
    switch (document->syntax) {
    case WEFT_SYNTAX_JSON:
        return weft_read_json_sheet(data, document->tree);
    case WEFT_SYNTAX_PLIST:
        return weft_read_cocos_sheet(data, document->tree);
    case WEFT_SYNTAX_XML:
        return weft_read_starling_sheet(data, document->tree);
    default:
        return weft_read_libgdx_sheet(data, document->text, error_context);
    }
}

/* Takes ownership of the bytes. */
static bool read_bytes(weft_sheet_data *data, weft_bytes bytes, const char *const *layers,
                       weft_error_context *error_context)
{
    bool is_aseprite = weft_is_aseprite(bytes.data, bytes.size);
    if (is_aseprite || layers || weft_is_animated_image(bytes.data, bytes.size)) {
        bool ok = weft_check_layer_choice(bytes, layers) &&
                  (is_aseprite ? weft_read_aseprite_sheet(data, bytes, layers)
                               : weft_read_animated_image(data, bytes));
        weft_free(bytes.data);
        return ok;
    }
    weft_document document;
    bool ok =
        weft_document_parse(&document, bytes) && read_document(data, &document, error_context);
    weft_document_free(&document);
    return ok;
}

static bool read_current_file(weft_sheet_data *data, const char *const *layers)
{
    /* The path is copied, because the string table moves as it grows. */
    char *path = weft_copy_text(weft_sheet_string(data, data->files.items[data->file]));
    if (!path)
        return false;
    weft_error_context error_context;
    weft_context_push_file(&error_context, path);
    weft_bytes bytes;
    bool ok = weft_file_read(data->mounts, path, &bytes) &&
              read_bytes(data, bytes, layers, &error_context);
    weft_context_pop(&error_context);
    weft_free(path);
    return ok;
}

bool weft_sheet_read(weft_sheet_data *data, const weft_mounts *mounts, const char *path,
                     const char *const *layers)
{
    data->mounts = mounts;
    bool ok = weft_sheet_add_file(data, path) && read_current_file(data, layers);
    weft_error_context error_context;
    weft_context_push_file(&error_context, path);
    while (ok && ++data->file < data->files.count)
        ok = read_current_file(data, NULL);
    weft_context_pop(&error_context);
    return ok;
}
