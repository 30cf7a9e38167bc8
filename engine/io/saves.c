/* The saves service. An open save keeps its values in memory as a JSON object, and its file is
 * {"weft_save": 1, "version": the game's version, "values": {...}}. The first change after a read
 * or a write keeps the old object, which shows whether another write is needed, and which a discard
 * puts back. */
#include <weft/save.h>

#include "engine/base/pool.h"
#include "engine/base/services.h"
#include "fields.h"
#include "path.h"
#include "temporary_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FORMAT = 1,
    MAX_NAME_LENGTH = 100
};

typedef struct save_file {
    char *path;
    bool is_in_memory; /* if so, the path only identifies the save */
    bool is_closed;    /* only a save in memory outlasts its handle */
    int version;       /* of the file */
    int game_version;  /* from the descriptor */
    json_t *values;
    json_t *stored_values; /* as in the file; NULL until `values` is changed */
} save_file;

static const weft_service saves_service;

static bool check_name(const char *name, const char *what)
{
    if (name && *name && *name != '.' && !strpbrk(name, "/\\:*?\"<>|") &&
        strlen(name) <= MAX_NAME_LENGTH)
        return true;
    return weft_fail(WEFT_ERROR_ARGUMENT,
                     "a save's %s must be a file name of 1 to %d bytes, with no dot in front and "
                     "none of /\\:*?\"<>|",
                     what, MAX_NAME_LENGTH);
}

static bool set_path(save_file *file, const char *folder, const weft_save_desc *desc)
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

static bool locate_file(save_file *file, const weft_save_desc *desc, bool headless)
{
    if (!check_name(desc->game, "game") || (desc->slot && !check_name(desc->slot, "slot")))
        return false;
    const char *folder = desc->folder ? desc->folder : getenv("WEFT_SAVE_FOLDER");
    if (folder && *folder)
        return set_path(file, folder, desc);
    file->is_in_memory = headless;
    if (headless)
        return set_path(file, "", desc);
    char user_folder[WEFT_MAX_PATH];
    return weft_file_user_folder(desc->game, user_folder) && set_path(file, user_folder, desc);
}

static bool refuse_newer(const char *what, int found, int known)
{
    return weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "the save is of %s %d, and this game knows up to %d; update the game", what,
                     found, known);
}

/* A newer file fails with WEFT_ERROR_UNSUPPORTED, and a damaged one with WEFT_ERROR_FORMAT. */
static bool read_document(save_file *file, const weft_document *document)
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
    if (format > FORMAT)
        return refuse_newer("format", format, FORMAT);
    if (version > file->game_version)
        return refuse_newer("version", version, file->game_version);
    json_t *values = weft_field(document->tree, "values");
    if (!json_is_object(values))
        return weft_value_mismatch(values, "an object of values");
    file->values = json_incref(values);
    file->version = version;
    return true;
}

/* Renames the file to a name that is not in use, so that its contents can still be recovered. */
static bool rename_damaged(const char *path, const char *cause)
{
    char new_path[WEFT_MAX_PATH + 32];
    int number = 1;
    do
        (void)snprintf(new_path, sizeof new_path, "%s.damaged-%d", path, number++);
    while (weft_file_exists(NULL, new_path));
    if (rename(path, new_path) != 0)
        return weft_fail(WEFT_ERROR_FILE, "%s: the save is damaged, and cannot be renamed: %s",
                         path, strerror(errno));
    weft_warn("%s: %s; it is now %s, and the save starts empty", path, cause, new_path);
    return true;
}

/* On failure, the cause is in weft_last_error() but has not been logged. */
static bool try_to_read(save_file *file)
{
    weft_bytes bytes;
    weft_document document = {0};
    weft_mute_failures(true);
    bool ok = weft_file_read(NULL, file->path, &bytes) && weft_document_parse(&document, bytes) &&
              read_document(file, &document);
    weft_mute_failures(false);
    weft_document_free(&document);
    return ok;
}

static bool read_file(save_file *file)
{
    if (!file->is_in_memory) {
        weft_temporary_files_sweep(file->path);
        if (try_to_read(file))
            return true;
        weft_error_code code = weft_last_error().code;
        char cause[256];
        (void)snprintf(cause, sizeof cause, "%s", weft_last_error().message);
        if (code != WEFT_ERROR_NOT_FOUND &&
            !(code == WEFT_ERROR_FORMAT ? rename_damaged(file->path, cause)
                                        : weft_fail(code, "%s: %s", file->path, cause)))
            return false;
    }
    file->version = file->game_version;
    file->values = weft_json_check_value(json_object());
    return file->values != NULL;
}

static bool write_file(const save_file *file)
{
    json_t *tree = json_pack("{sisisO}", "weft_save", FORMAT, "version", file->game_version,
                             "values", file->values);
    size_t size = tree ? json_dumpb(tree, NULL, 0, JSON_INDENT(2)) : 0;
    weft_error_context location;
    weft_context_push_file(&location, file->path);
    bool fits =
        size ? weft_check_file_size(size + 1) : weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    char *text = fits ? weft_reallocate(NULL, size + 1) : NULL;
    if (text)
        text[size] = '\n';
    bool ok = text &&
              (json_dumpb(tree, text, size, JSON_INDENT(2)) == size ||
               weft_fail(WEFT_ERROR_MEMORY, "out of memory")) &&
              weft_file_write_durably(file->path, text, size + 1);
    weft_context_pop(&location);
    weft_free(text);
    json_decref(tree);
    return ok;
}

static bool store(save_file *file)
{
    if (!file->is_in_memory && !write_file(file))
        return false;
    file->version = file->game_version;
    json_decref(file->stored_values);
    file->stored_values = NULL;
    return true;
}

static bool store_if_changed(save_file *file)
{
    return !file->stored_values || json_equal(file->stored_values, file->values) || store(file);
}

static uint32_t find_open(const weft_pool *saves, const char *path)
{
    uint32_t index = 0;
    while ((index = weft_pool_next(saves, index)) &&
           strcmp(((const save_file *)weft_pool_at(saves, index))->path, path) != 0)
        continue;
    return index;
}

static void free_file(const save_file *file)
{
    weft_free(file->path);
    json_decref(file->values);
    json_decref(file->stored_values);
}

/* A closed save in memory stands for a file, so it follows the same rule about versions. */
static bool reopen(save_file *file, int game_version)
{
    if (file->is_closed && file->version > game_version)
        return refuse_newer("version", file->version, game_version);
    /* Otherwise, values of one version would be written with the other's version number. */
    if (!file->is_closed && file->game_version != game_version)
        return weft_fail(
            WEFT_ERROR_ARGUMENT,
            "%s: the save is open as version %d, not %d; give the same version each time",
            file->path, file->game_version, game_version);
    file->game_version = game_version;
    file->is_closed = false;
    return true;
}

/* Returns the save if it is already open, and otherwise reads it. Takes ownership of `file`, even
 * on failure. */
static uint32_t acquire(weft_pool *saves, save_file file)
{
    uint32_t index = find_open(saves, file.path);
    if (!index && read_file(&file) && (index = weft_pool_add(saves))) {
        *(save_file *)weft_pool_at(saves, index) = file;
        return index;
    }
    free_file(&file);
    return index && reopen(weft_pool_at(saves, index), file.game_version) ? index : 0;
}

static bool check_version(int version)
{
    return version >= 0 || weft_fail(WEFT_ERROR_ARGUMENT, "a save's version cannot be negative");
}

weft_save weft_save_open(weft_engine engine, const weft_save_desc *desc)
{
    desc = desc ? desc : &(const weft_save_desc){0};
    weft_services *services = weft_services_of(engine);
    weft_pool *saves = services ? weft_service_need(services, &saves_service) : NULL;
    save_file file = {.game_version = desc->version ? desc->version : 1};
    if (!saves || !check_version(desc->version) || !locate_file(&file, desc, services->is_headless))
        return (weft_save){0};
    if (!saves->engine)
        *saves = weft_pool_make(services->slot, "save", sizeof file);
    return (weft_save){weft_pool_id(saves, acquire(saves, file))};
}

/* Returns NULL after reporting a bad handle. */
static save_file *file_of(weft_save save)
{
    const weft_pool *saves = weft_service_state(save.id, &saves_service);
    if (!saves)
        weft_report_handle(save.id, "save");
    uint32_t index = saves ? weft_pool_resolve(saves, save.id) : 0;
    return index ? weft_pool_at(saves, index) : NULL;
}

/* Returns NULL after reporting a bad handle or a NULL key. */
static json_t *values_of(weft_save save, const char *key)
{
    const save_file *file = file_of(save);
    if (file && !key)
        weft_report(WEFT_ERROR_ARGUMENT, "a saved value needs a key");
    return file && key ? file->values : NULL;
}

/* Like values_of(), but keeps the stored values first. The copy is shallow, since a value is only
 * ever replaced. */
static json_t *values_to_change(weft_save save, const char *key)
{
    json_t *values = values_of(save, key);
    save_file *file = values ? file_of(save) : NULL;
    if (!file || file->stored_values)
        return values;
    json_t *copy = json_copy(values);
    if (!copy || json_object_size(copy) != json_object_size(values)) {
        json_decref(copy);
        weft_report(WEFT_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    file->stored_values = values;
    return file->values = copy;
}

double weft_save_number(weft_save save, const char *key, double otherwise)
{
    const json_t *value = json_object_get(values_of(save, key), key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

const char *weft_save_text(weft_save save, const char *key, const char *otherwise)
{
    const json_t *value = json_object_get(values_of(save, key), key);
    return json_is_string(value) ? json_string_value(value) : otherwise;
}

bool weft_save_set_number(weft_save save, const char *key, double number)
{
    json_t *values = values_to_change(save, key);
    return values &&
           (json_object_set_new(values, key, json_real(number)) == 0 ||
            weft_fail(WEFT_ERROR_ARGUMENT, "a saved number must be finite, and its key UTF-8"));
}

bool weft_save_set_text(weft_save save, const char *key, const char *text)
{
    json_t *values = values_to_change(save, key);
    return values &&
           (json_object_set_new(values, key, json_string(text)) == 0 ||
            weft_fail(WEFT_ERROR_ARGUMENT, "a saved text and its key must be UTF-8, and not NULL"));
}

bool weft_save_remove(weft_save save, const char *key)
{
    json_t *values = values_to_change(save, key);
    if (values)
        json_object_del(values, key);
    return values != NULL;
}

bool weft_save_write(weft_save save)
{
    save_file *file = file_of(save);
    return file && store(file);
}

bool weft_save_discard(weft_save save)
{
    save_file *file = file_of(save);
    if (file && file->stored_values) {
        json_decref(file->values);
        file->values = file->stored_values;
        file->stored_values = NULL;
    }
    return file != NULL;
}

bool weft_save_close(weft_save save)
{
    save_file *file = file_of(save);
    if (!file || !store_if_changed(file))
        return false;
    weft_pool *saves = weft_service_state(save.id, &saves_service);
    if (file->is_in_memory) {
        file->is_closed = true;
        weft_pool_revoke(saves, weft_id_index(save.id));
    } else {
        free_file(file);
        weft_pool_remove(saves, weft_id_index(save.id));
    }
    return true;
}

int weft_save_version(weft_save save)
{
    const save_file *file = file_of(save);
    return file ? file->version : 0;
}

const char *weft_save_path(weft_save save)
{
    const save_file *file = file_of(save);
    return !file ? NULL : file->is_in_memory ? "" : file->path;
}

/* A save that cannot be written reports why and keeps its changes, and the others are still tried.
 */
static void store_all_changed(weft_services *services, void *state)
{
    (void)services;
    for (uint32_t i = 0; (i = weft_pool_next(state, i));)
        (void)store_if_changed(weft_pool_at(state, i));
}

static void release(weft_services *services, void *state)
{
    store_all_changed(services, state);
    for (uint32_t i = 0; (i = weft_pool_next(state, i));)
        free_file(weft_pool_at(state, i));
    weft_pool_free(state);
}

/* The service's state is a pool of save_file. */
static const weft_service saves_service = {WEFT_SERVICE_SAVES, .state_size = sizeof(weft_pool),
                                           .suspend = store_all_changed, .release = release};
