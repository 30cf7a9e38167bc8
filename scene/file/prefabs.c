/* Prefabs: scene files that are parsed once, and then loaded from their JSON trees. Live reload
 * replaces a tree, for the instances that are made after it. */
#include "scene_file.h"

#include "engine/base/watches.h"
#include "engine/io/find_file.h"
#include "engine/io/path.h"

enum {
    MAX_NESTING = 16,
    MAX_INSTANCES = 100000 /* that one leads to, so that nesting cannot multiply without limit */
};

typedef struct weft_prefab {
    weft_scene *scene;
    char *path;
    weft_document document;
    json_t *files; /* the path that each name in it has been found at */
    weft_watch *watch;
    bool is_known, is_loading;
} weft_prefab;

typedef struct prefab_cache {
    WEFT_ARRAY(weft_prefab *) prefabs;
    weft_hash_map by_path; /* to an index plus one */
    uint32_t depth, instance_count;
} prefab_cache;

static void free_prefab(weft_prefab *prefab)
{
    weft_document_free(&prefab->document);
    json_decref(prefab->files);
    weft_watch_destroy(prefab->watch);
    weft_free(prefab->path);
    weft_free(prefab);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    prefab_cache *cache = state;
    while (cache->prefabs.count)
        free_prefab(cache->prefabs.items[--cache->prefabs.count]);
    weft_array_free(&cache->prefabs);
    weft_hash_map_free(&cache->by_path);
}

static const weft_feature prefabs_feature = {WEFT_FEATURE_PREFABS, sizeof(prefab_cache),
                                             .release = release};

/* A failure leaves it as it was. */
static bool parse(void *context, uint32_t unused)
{
    (void)unused;
    weft_prefab *prefab = context;
    weft_bytes bytes;
    weft_document document = {0};
    weft_error_context location;
    weft_context_push_file(&location, prefab->path);
    bool ok = weft_file_read(weft_scene_mounts(prefab->scene), prefab->path, &bytes) &&
              weft_document_parse(&document, bytes) && weft_check_scene_file(document.tree);
    weft_context_pop(&location);
    weft_document_free(ok ? &prefab->document : &document);
    if (ok) {
        prefab->document = document;
        prefab->is_known = false;
        json_object_clear(prefab->files);
    }
    return ok;
}

/* `path` is normalised. NULL after a report. */
static weft_prefab *find_or_parse(weft_scene *scene, prefab_cache *cache, const char *path)
{
    weft_hash_map_search search = weft_hash_map_find(&cache->by_path, weft_hash_text(path));
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        if (strcmp(cache->prefabs.items[found - 1]->path, path) == 0)
            return cache->prefabs.items[found - 1];
    }
    weft_prefab *prefab =
        weft_array_make_room(&cache->prefabs, 1) ? weft_allocate(1, sizeof *prefab) : NULL;
    if (!prefab)
        return NULL;
    prefab->scene = scene;
    bool ok =
        (prefab->path = weft_copy_text(path)) &&
        (prefab->files = weft_json_check_value(json_object())) &&
        (prefab->watch = weft_watch_begin(weft_scene_mounts(scene)->watches, parse, prefab, 0)) &&
        parse(prefab, 0);
    if (weft_watch_end(prefab->watch) && ok &&
        weft_hash_map_insert(&cache->by_path, weft_hash_text(path), cache->prefabs.count + 1))
        return cache->prefabs.items[cache->prefabs.count++] = prefab;
    free_prefab(prefab);
    return NULL;
}

bool weft_prefab_is_known(const weft_prefab *prefab)
{
    return prefab && prefab->is_known;
}

char *weft_prefab_find_file(const weft_load_context *loading, const char *name)
{
    const char *known = json_string_value(json_object_get(loading->prefab->files, name));
    char *path = known ? weft_copy_text(known)
                       : weft_file_find(weft_scene_mounts(loading->scene), loading->path, name);
    if (known || !path ||
        weft_json_check_result(
            json_object_set_new_nocheck(loading->prefab->files, name, json_string_nocheck(path))))
        return path;
    weft_free(path);
    return NULL;
}

typedef struct root_reader {
    weft_load_context loading;
    weft_node root;
} root_reader;

static bool read_root(json_t *item, const char *name, void *context)
{
    (void)name;
    root_reader *r = context;
    r->root = weft_load_subtree(&r->loading, item);
    return r->root.id != 0;
}

static weft_node load_nodes(weft_prefab *prefab, weft_node parent)
{
    const json_t *tree = prefab->document.tree;
    root_reader r = {.loading = {prefab->scene, prefab->path, parent, .prefab = prefab}};
    if (json_array_size(weft_field(tree, "nodes")) == 1)
        return weft_field_each(tree, "nodes", WEFT_IN_ARRAY, read_root, &r) ? r.root
                                                                            : (weft_node){0};
    r.root = r.loading.parent = weft_node_create(parent, NULL);
    return weft_keep_node_if(r.root, r.root.id && weft_field_each(tree, "nodes", WEFT_IN_ARRAY,
                                                                  weft_load_node, &r.loading));
}

static bool check_nesting(const prefab_cache *cache, const weft_prefab *prefab)
{
    if (prefab->is_loading)
        return weft_fail(WEFT_ERROR_FORMAT, "the prefab %s contains itself", prefab->path);
    return (cache->depth < MAX_NESTING && cache->instance_count < MAX_INSTANCES) ||
           weft_fail(WEFT_ERROR_LIMIT, "prefabs nest only %d deep, and one holds at most %d others",
                     MAX_NESTING, MAX_INSTANCES);
}

weft_node weft_prefab_instantiate(weft_node parent, const char *path)
{
    weft_scene *scene = weft_node_scene(parent);
    prefab_cache *cache = scene ? weft_feature_need(scene, &prefabs_feature) : NULL;
    char *normalized = cache ? weft_path_normalize(path ? path : "") : NULL;
    weft_prefab *prefab = normalized ? find_or_parse(scene, cache, normalized) : NULL;
    weft_free(normalized);
    if (!prefab)
        return (weft_node){0};
    cache->instance_count = cache->depth ? cache->instance_count + 1 : 0;
    if (!check_nesting(cache, prefab))
        return (weft_node){0};
    weft_error_context location;
    weft_context_push_file(&location, prefab->path);
    prefab->is_loading = true;
    cache->depth++;
    const weft_node root = load_nodes(prefab, parent);
    cache->depth--;
    prefab->is_loading = false;
    prefab->is_known |= root.id != 0;
    weft_context_pop(&location);
    return root;
}

static weft_node create(const weft_load_context *loading, const json_t *object)
{
    const char *name = NULL;
    char *path = WEFT_REQUIRE(object, "file") && weft_field_text(object, "file", &name)
                     ? weft_load_path(loading, name)
                     : NULL;
    const weft_node root = path ? weft_prefab_instantiate(loading->parent, path) : (weft_node){0};
    weft_free(path);
    return root;
}

static const char *const keys[] = {"file", NULL};
static const weft_file_type file_types[] = {{"prefab", keys, create}, {0}};

const weft_file_family weft_prefab_family = {.types = file_types};
