/* Finds, reads and writes the file of a save. */
#include "save_file.h"

#include "fields.h"
#include "path.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FORMAT = 1,
    LONGEST_NAME = 100
};

static bool check_name(const char *name, const char *what)
{
    if (name && *name && *name != '.' && !strpbrk(name, "/\\:*?\"<>|") &&
        strlen(name) <= LONGEST_NAME)
        return true;
    return weft_fail(WEFT_ERROR_ARGUMENT,
                     "a save's %s must be a file name of 1 to %d bytes, with no dot in front and "
                     "none of /\\:*?\"<>|",
                     what, LONGEST_NAME);
}

static bool spell_path(weft_save_file *file, const char *folder, const weft_save_desc *desc)
{
    char path[WEFT_MAX_PATH];
    int length = snprintf(path, sizeof path, "%s%s%s%s%s.json", folder,
                          *folder && !strchr("/\\", folder[strlen(folder) - 1]) ? "/" : "",
                          desc->game, desc->slot ? "-" : "", desc->slot ? desc->slot : "");
    if (length < 0 || length >= WEFT_MAX_PATH)
        return weft_fail(WEFT_ERROR_LIMIT, "a save's path is longer than %d bytes",
                         WEFT_MAX_PATH - 1);
    file->path = weft_path_normalize(path);
    return file->path != NULL;
}

bool weft_save_file_locate(weft_save_file *file, const weft_save_desc *desc, bool headless)
{
    if (!check_name(desc->game, "game") || (desc->slot && !check_name(desc->slot, "slot")))
        return false;
    const char *folder = desc->folder ? desc->folder : getenv("WEFT_SAVE_FOLDER");
    if (folder && *folder)
        return spell_path(file, folder, desc);
    file->is_in_memory = headless;
    if (headless)
        return spell_path(file, "", desc);
    char own[WEFT_MAX_PATH];
    return weft_file_user_folder(desc->game, own) && spell_path(file, own, desc);
}

/* A file from the future fails as unsupported, and a damaged one for its format. */
static bool accept(weft_save_file *file, const weft_document *document)
{
    int format = 0, version = 0;
    if (document->syntax != WEFT_SYNTAX_JSON)
        return weft_fail(WEFT_ERROR_FORMAT, "the file is not JSON");
    if (!WEFT_REQUIRE(document->tree, "weft_save") ||
        !weft_field_integer(document->tree, "weft_save", 1, INT_MAX, &format))
        return false;
    if (format == FORMAT && (!WEFT_REQUIRE(document->tree, "version", "values") ||
                             !weft_field_integer(document->tree, "version", 1, INT_MAX, &version)))
        return false;
    if (format > FORMAT || version > file->game_version)
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "the save is of %s %d, and this game knows up to %d; update the game",
                         version ? "version" : "format", version ? version : format,
                         version ? file->game_version : FORMAT);
    json_t *values = weft_field(document->tree, "values");
    if (!json_is_object(values))
        return weft_value_mismatch(values, "an object of values");
    file->values = json_incref(values);
    file->version = version;
    return true;
}

/* Under a name that no earlier one has, so that whatever it holds can still be rescued. */
static bool set_aside(const char *path, const char *cause)
{
    char aside[WEFT_MAX_PATH + 32];
    int number = 1;
    do
        (void)snprintf(aside, sizeof aside, "%s.damaged-%d", path, number++);
    while (weft_file_exists(NULL, aside));
    if (rename(path, aside) != 0)
        return weft_fail(WEFT_ERROR_FILE, "%s: the save is damaged, and cannot be renamed: %s",
                         path, strerror(errno));
    weft_warn("%s: %s; it is now %s, and the save starts empty", path, cause, aside);
    return true;
}

/* False leaves the cause, unlogged, in weft_last_error(). */
static bool try_to_read(weft_save_file *file)
{
    weft_bytes bytes;
    weft_document document = {0};
    weft_mute_failures(true);
    bool ok = weft_file_read(NULL, file->path, &bytes) && weft_document_parse(&document, bytes) &&
              accept(file, &document);
    weft_mute_failures(false);
    weft_document_free(&document);
    return ok;
}

bool weft_save_file_read(weft_save_file *file)
{
    if (!file->is_in_memory) {
        if (try_to_read(file))
            return true;
        weft_error_code code = weft_last_error().code;
        char cause[256];
        (void)snprintf(cause, sizeof cause, "%s", weft_last_error().message);
        if (code != WEFT_ERROR_NOT_FOUND &&
            !(code == WEFT_ERROR_FORMAT ? set_aside(file->path, cause)
                                        : weft_fail(code, "%s: %s", file->path, cause)))
            return false;
    }
    file->version = file->game_version;
    file->values = weft_json_made(json_object());
    return file->values != NULL;
}

bool weft_save_file_write(weft_save_file *file)
{
    if (file->is_in_memory)
        return true;
    json_t *tree = json_pack("{sisisO}", "weft_save", FORMAT, "version", file->game_version,
                             "values", file->values);
    size_t size = tree ? json_dumpb(tree, NULL, 0, JSON_INDENT(2)) : 0;
    weft_error_context place;
    weft_context_push_file(&place, file->path);
    bool fits =
        size ? weft_check_file_size(size + 1) : weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    char *text = fits ? weft_reallocate(NULL, size + 1) : NULL;
    if (text)
        text[size] = '\n';
    bool ok = text &&
              (json_dumpb(tree, text, size, JSON_INDENT(2)) == size ||
               weft_fail(WEFT_ERROR_MEMORY, "out of memory")) &&
              weft_file_write_durably(file->path, text, size + 1);
    weft_context_pop(&place);
    weft_free(text);
    json_decref(tree);
    file->version = ok ? file->game_version : file->version;
    return ok;
}
