/* The inspector's public functions, and the trace observer that passes each draw on to its
 * parts. */
#include "inspector.h"

#include "engine/platform/system.h"

static bool is_requested(const weft_capture *capture)
{
    return capture->page || capture->dump;
}

static void free_capture(weft_capture *capture)
{
    weft_free(capture->page);
    weft_free(capture->dump);
    weft_string_free(&capture->text);
    weft_frame_page_free(&capture->frame_page);
    *capture = (weft_capture){0};
}

static bool request_capture(weft_capture *capture, const weft_capture_desc *desc)
{
    if (is_requested(capture))
        return weft_fail(WEFT_ERROR_STATE, "a capture is waiting for its frame already");
    if (!desc->page && !desc->dump)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a capture needs a path for its page or its dump");
    *capture = (weft_capture){.finished = desc->finished, .context = desc->context};
    capture->page = desc->page ? weft_copy_text(desc->page) : NULL;
    capture->dump = desc->dump ? weft_copy_text(desc->dump) : NULL;
    if (!capture->page == !desc->page && !capture->dump == !desc->dump)
        return true;
    free_capture(capture);
    return false;
}

static bool on_frame_begin(void *context)
{
    weft_inspector *inspector = context;
    weft_capture *capture = &inspector->capture;
    if (inspector->key_page)
        inspector->read_keys(inspector);
    capture->running = is_requested(capture);
    if (capture->dump)
        weft_dump_begin(&capture->text, inspector->scene);
    if (capture->page)
        weft_frame_page_begin(&capture->frame_page, inspector->scene);
    weft_overlays_begin(&inspector->overlay_geometry, inspector->overlays);
    /* A jittered frame repeats one that has been validated. */
    return capture->running || (inspector->validating && !inspector->is_jittering) ||
           inspector->overlays || inspector->attribution;
}

static bool before_draw(void *context, const weft_traced_draw *draw)
{
    const weft_inspector *inspector = context;
    weft_validation_error fault;
    if (inspector->attribution)
        weft_attribution_before_draw(inspector->attribution, inspector->scene, draw);
    if (!inspector->validating || weft_validate_draw(draw, &fault))
        return true;
    weft_string_builder node = {0};
    weft_write_source(&node, inspector->scene, fault.source);
    weft_report(WEFT_ERROR_CHECK, "draw %u, node %s: %s",
                inspector->scene->renderer->record.draws.count + 1, weft_string_text(&node),
                fault.text);
    weft_string_free(&node);
    return false;
}

static void on_draw(void *context, const weft_traced_draw *draw)
{
    weft_inspector *inspector = context;
    weft_capture *capture = &inspector->capture;
    if (capture->running && capture->dump)
        weft_dump_draw(&capture->text, inspector->scene, draw);
    if (capture->running && capture->page)
        weft_frame_page_add_draw(&capture->frame_page, inspector->scene, draw);
    if (inspector->attribution)
        weft_attribution_add_draw(inspector->attribution, inspector->scene, draw);
    weft_overlays_add_draw(&inspector->overlay_geometry, draw,
                           inspector->scene->renderer->record.draws.count - 1);
}

static void on_operation(void *context, const char *kind, uint32_t source, const weft_scope *scope)
{
    weft_inspector *inspector = context;
    weft_capture *capture = &inspector->capture;
    if (capture->running && capture->dump)
        weft_dump_operation(&capture->text, inspector->scene, kind, source, scope);
    if (capture->running && capture->page)
        weft_frame_page_add_operation(&capture->frame_page, inspector->scene, kind, source, scope);
    if (inspector->attribution && strcmp(kind, "clear") == 0)
        weft_attribution_add_clear(inspector->attribution, inspector->scene, scope);
}

static bool on_last_draw(void *context)
{
    weft_inspector *inspector = context;
    if (inspector->capture.running && inspector->capture.page)
        weft_frame_page_finish(&inspector->capture.frame_page, inspector->scene);
    return weft_overlays_draw(&inspector->overlay_geometry, inspector->scene->renderer);
}

static void on_frame_end(void *context, bool was_drawn)
{
    weft_inspector *inspector = context;
    weft_scene *scene = inspector->scene;
    if (inspector->attribution)
        inspector->attribution->is_complete = was_drawn && !inspector->attribution->failed;
    inspector->attribution = NULL;
    if (!inspector->capture.running)
        return;
    weft_capture capture = inspector->capture;
    inspector->capture = (weft_capture){0};
    bool saved =
        was_drawn && !capture.text.failed &&
        (!capture.page || weft_frame_page_save(&capture.frame_page, scene, capture.page)) &&
        (!capture.dump || weft_string_save(&capture.text, capture.dump));
    if (saved && capture.page)
        weft_system_offer_file(capture.page);
    weft_scene_enter_callback(scene);
    if (capture.finished)
        capture.finished(saved, capture.context);
    weft_scene_leave_callback(scene);
    free_capture(&capture);
}

static void release(weft_scene *scene, void *state)
{
    weft_inspector *inspector = state;
    scene->renderer->tracer->observer = NULL;
    free_capture(&inspector->capture);
    weft_overlays_free(&inspector->overlay_geometry);
    weft_string_free(&inspector->description);
    weft_free(inspector->key_page);
}

static const weft_feature inspector_feature = {WEFT_FEATURE_INSPECTOR, sizeof(weft_inspector),
                                               .release = release};

weft_inspector *weft_inspector_of(weft_engine engine)
{
    static const weft_observer observer = {on_frame_begin, before_draw,  on_draw,
                                           on_operation,   on_last_draw, on_frame_end};
    weft_scene *scene = weft_scene_of(engine);
    weft_inspector *inspector = scene ? weft_feature_need(scene, &inspector_feature) : NULL;
    if (inspector && !inspector->scene) {
        inspector->scene = scene;
        scene->renderer->tracer->observer = &observer;
        scene->renderer->tracer->context = inspector;
    }
    return inspector;
}

/* NULL if the inspector has never been used. */
static const weft_inspector *find_inspector(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    return scene ? weft_feature_state(scene, &inspector_feature) : NULL;
}

static void describe_as_json(weft_string_builder *text, json_t *json, size_t flags)
{
    weft_string_append_json(text, json, flags);
    weft_string_printf(text, "\n");
    json_decref(json);
}

const char *weft_inspector_describe(weft_engine engine, weft_description what)
{
    weft_inspector *inspector = weft_inspector_of(engine);
    if (!inspector)
        return NULL;
    weft_string_builder *text = &inspector->description;
    weft_string_clear(text);
    switch (what) {
    case WEFT_DESCRIBE_DRAWS:
        weft_write_explanation(text, inspector->scene);
        break;
    case WEFT_DESCRIBE_JSON:
        describe_as_json(text, weft_json_explanation(inspector->scene), JSON_INDENT(2));
        break;
    case WEFT_DESCRIBE_STATS:
        describe_as_json(text, weft_json_stats(&inspector->scene->renderer->record.stats), 0);
        break;
    case WEFT_DESCRIBE_TREE:
        weft_write_tree(text, inspector->scene);
        break;
    default:
        weft_report(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_DESCRIBE_ value", (int)what);
        return NULL;
    }
    return text->failed ? NULL : weft_string_text(text);
}

bool weft_inspector_capture(weft_engine engine, const weft_capture_desc *desc)
{
    desc = desc ? desc : &(const weft_capture_desc){0};
    weft_inspector *inspector = weft_inspector_of(engine);
    return inspector && request_capture(&inspector->capture, desc);
}

bool weft_inspector_set_validation(weft_engine engine, bool validating)
{
    weft_inspector *inspector = weft_inspector_of(engine);
    if (inspector)
        inspector->validating = validating;
    return inspector != NULL;
}

bool weft_inspector_validation(weft_engine engine)
{
    const weft_inspector *inspector = find_inspector(engine);
    return inspector && inspector->validating;
}

bool weft_inspector_set_overlays(weft_engine engine, uint32_t overlays)
{
    if (overlays > WEFT_ALL_OVERLAYS)
        return weft_fail(WEFT_ERROR_ARGUMENT, "0x%x is not a set of WEFT_OVERLAY_ flags", overlays);
    weft_inspector *inspector = weft_inspector_of(engine);
    if (inspector)
        inspector->overlays = overlays;
    return inspector != NULL;
}

uint32_t weft_inspector_overlays(weft_engine engine)
{
    const weft_inspector *inspector = find_inspector(engine);
    return inspector ? inspector->overlays : 0;
}
