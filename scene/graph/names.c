/* Names and paths. */
#include "engine/base/suggestion.h"
#include "graph.h"

#include <stdio.h>

enum {
    LABEL_CAPACITY = 96
};

bool weft_node_rename(weft_scene *scene, uint32_t node, const char *name)
{
    bool named = name && *name;
    weft_node_extras *extras =
        named ? weft_node_need_extras(scene, node) : weft_extras_of(scene, node);
    char *copy = named && extras ? weft_copy_text(name) : NULL;
    if (named && !copy)
        return false;
    if (extras) {
        weft_free(extras->name);
        extras->name = copy;
    }
    return true;
}

bool weft_node_set_name(weft_node node, const char *name)
{
    weft_scene *scene = weft_node_scene(node);
    return scene && weft_node_rename(scene, weft_node_index(node), name);
}

static const char *name_of(const weft_scene *scene, uint32_t node)
{
    const weft_node_extras *extras = weft_extras_of(scene, node);
    return extras ? extras->name : NULL;
}

const char *weft_node_name(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const char *name = scene ? name_of(scene, weft_node_index(node)) : NULL;
    return scene && !name ? "" : name;
}

/* Nodes of a fresh engine are numbered from 0 in order of creation, after the root. */
static const char *label(const weft_scene *scene, uint32_t node, char buffer[LABEL_CAPACITY])
{
    if (name_of(scene, node))
        return name_of(scene, node);
    (void)snprintf(buffer, LABEL_CAPACITY, "%.80s#%u", weft_node_type_name(scene, node),
                   node - WEFT_ROOT - 1);
    return buffer;
}

/* The child whose label begins `path`, which is moved past it. A name may itself hold slashes. */
static uint32_t follow(const weft_scene *scene, uint32_t parent, const char **path)
{
    bool numbered = strchr(*path, '#') != NULL;
    uint32_t found = 0;
    size_t longest = 0;
    for (uint32_t child = weft_first_child_of(scene, parent); child && (*path)[longest];
         child = scene->links[child].next) {
        char buffer[LABEL_CAPACITY];
        const char *name = numbered ? label(scene, child, buffer) : name_of(scene, child);
        size_t length = name ? strlen(name) : 0;
        if (length > longest && strncmp(*path, name, length) == 0 &&
            ((*path)[length] == '/' || (*path)[length] == '\0')) {
            found = child;
            longest = length;
        }
    }
    *path += longest + (found && (*path)[longest] == '/');
    return found;
}

static void report_missing(const weft_scene *scene, uint32_t parent, const char *path,
                           const char *rest)
{
    char step[WEFT_LONGEST_SUGGESTION + 2];
    (void)snprintf(step, sizeof step, "%.*s", (int)strcspn(rest, "/"), rest);
    weft_suggestion suggestion = weft_suggest_for(step);
    for (uint32_t child = weft_first_child_of(scene, parent); child;
         child = scene->links[child].next)
        weft_suggestion_consider(&suggestion, name_of(scene, child));
    weft_report(WEFT_ERROR_NOT_FOUND, "no node \"%s\"%s", path, weft_suggestion_text(&suggestion));
}

weft_node weft_node_find(weft_node node, const char *path)
{
    const weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return (weft_node){0};
    uint32_t found = weft_node_index(node);
    for (const char *rest = path ? path : ""; found && *rest;) {
        uint32_t parent = found;
        found = follow(scene, parent, &rest);
        if (!found)
            report_missing(scene, parent, path, rest);
    }
    return weft_node_handle(scene, found);
}

static void write_part(char *buffer, size_t size, size_t at, const char *text, size_t length)
{
    if (at < size)
        memcpy(buffer + at, text, length < size - at ? length : size - at);
}

size_t weft_node_path(weft_node node, char *buffer, size_t size)
{
    const weft_scene *scene = weft_node_scene(node);
    uint32_t last = scene ? weft_node_index(node) : WEFT_ROOT;
    char spare[LABEL_CAPACITY];
    size_t length = 0;
    for (uint32_t step = last; step != WEFT_ROOT; step = weft_parent_of(scene, step))
        length += strlen(label(scene, step, spare)) + (step != last);
    if (!buffer || !size)
        return length;

    size_t end = length;
    for (uint32_t step = last; step != WEFT_ROOT; step = weft_parent_of(scene, step)) {
        const char *text = label(scene, step, spare);
        if (step != last)
            write_part(buffer, size, --end, "/", 1);
        end -= strlen(text);
        write_part(buffer, size, end, text, strlen(text));
    }
    buffer[length < size ? length : size - 1] = '\0';
    return length;
}
