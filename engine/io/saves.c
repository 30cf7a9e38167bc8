/* An engine's open saves, and their values. */
#include "engine/base/failure.h"
#include "engine/base/pool.h"
#include "engine/base/services.h"
#include "save_file.h"

#include <string.h>

static const weft_service saves_service;

static uint32_t find_open(const weft_pool *saves, const char *path)
{
    uint32_t index = 0;
    while ((index = weft_pool_next(saves, index)) &&
           strcmp(((const weft_save_file *)weft_pool_at(saves, index))->path, path) != 0)
        continue;
    return index;
}

static void free_file(const weft_save_file *file)
{
    weft_free(file->path);
    json_decref(file->values);
}

/* Takes over the file, whatever happens. */
static uint32_t acquire(weft_pool *saves, weft_save_file file)
{
    uint32_t index = find_open(saves, file.path);
    if (!index && weft_save_file_read(&file) && (index = weft_pool_add(saves))) {
        *(weft_save_file *)weft_pool_at(saves, index) = file;
        return index;
    }
    free_file(&file);
    const weft_save_file *open = index ? weft_pool_at(saves, index) : NULL;
    if (!open || open->game_version == file.game_version)
        return index;
    /* Values of one version would be written as the other's. */
    weft_report(WEFT_ERROR_ARGUMENT,
                "%s: the save is open as version %d, not %d; give the same version each time",
                open->path, open->game_version, file.game_version);
    return 0;
}

static bool check_version(int version)
{
    return version >= 0 || weft_fail(WEFT_ERROR_ARGUMENT, "a save's version cannot be negative");
}

weft_save weft_save_open(weft_engine engine, const weft_save_desc *desc)
{
    weft_save_desc whole = desc ? *desc : (weft_save_desc){0};
    weft_services *services = weft_services_of(engine);
    weft_pool *saves = services ? weft_service_need(services, &saves_service) : NULL;
    weft_save_file file = {.game_version = whole.version ? whole.version : 1};
    if (!saves || !check_version(whole.version) ||
        !weft_save_file_locate(&file, &whole, services->is_headless))
        return (weft_save){0};
    if (!saves->engine)
        *saves = weft_pool_make(services->slot, "save", sizeof file);
    return (weft_save){weft_pool_id(saves, acquire(saves, file))};
}

/* NULL after a report. */
static weft_save_file *file_of(weft_save save)
{
    const weft_pool *saves = weft_service_state(save.id, &saves_service);
    if (!saves)
        weft_report_handle(save.id, "save");
    uint32_t index = saves ? weft_pool_resolve(saves, save.id) : 0;
    return index ? weft_pool_at(saves, index) : NULL;
}

/* Also checks the key. */
static json_t *values_of(weft_save save, const char *key)
{
    const weft_save_file *file = file_of(save);
    if (file && !key)
        weft_report(WEFT_ERROR_ARGUMENT, "a saved value needs a key");
    return file && key ? file->values : NULL;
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
    json_t *values = values_of(save, key);
    return values &&
           (json_object_set_new(values, key, json_real(number)) == 0 ||
            weft_fail(WEFT_ERROR_ARGUMENT, "a saved number must be finite, and its key UTF-8"));
}

bool weft_save_set_text(weft_save save, const char *key, const char *text)
{
    json_t *values = values_of(save, key);
    return values &&
           (json_object_set_new(values, key, json_string(text)) == 0 ||
            weft_fail(WEFT_ERROR_ARGUMENT, "a saved text and its key must be UTF-8, and not NULL"));
}

bool weft_save_remove(weft_save save, const char *key)
{
    json_t *values = values_of(save, key);
    if (values)
        json_object_del(values, key);
    return values != NULL;
}

bool weft_save_write(weft_save save)
{
    weft_save_file *file = file_of(save);
    return file && weft_save_file_write(file);
}

int weft_save_version(weft_save save)
{
    const weft_save_file *file = file_of(save);
    return file ? file->version : 0;
}

const char *weft_save_path(weft_save save)
{
    const weft_save_file *file = file_of(save);
    return !file ? NULL : file->is_in_memory ? "" : file->path;
}

static void release(weft_services *services, void *state)
{
    (void)services;
    for (uint32_t i = 0; (i = weft_pool_next(state, i));)
        free_file(weft_pool_at(state, i));
    weft_pool_free(state);
}

/* Its state is a pool of files. */
static const weft_service saves_service = {WEFT_SERVICE_SAVES, .state_size = sizeof(weft_pool),
                                           .release = release};
