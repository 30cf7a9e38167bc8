/* A service is a part of the engine that needs no renderer and keeps state for each engine: sound,
 * saves, preloading and collider sets. Its state is created on first use, so a program that uses
 * none pays for none, and the engine reaches it only through the weft_service table. The director
 * updates the services or, while the engine has no scene, weft_engine_poll() does. */
#ifndef ENGINE_BASE_SERVICES_H
#define ENGINE_BASE_SERVICES_H

#include "handles.h"

#include <weft/engine.h>

/* In the order in which they are updated. */
typedef enum weft_service_id {
    WEFT_SERVICE_PRELOADING,
    WEFT_SERVICE_AUDIO,
    WEFT_SERVICE_SAVES,
    WEFT_SERVICE_COLLIDERS,
    WEFT_SERVICE_COUNT
} weft_service_id;

typedef struct weft_services weft_services;

/* Any of the functions may be NULL. */
typedef struct weft_service {
    weft_service_id id;
    size_t state_size;
    void (*update)(weft_services *services, void *state, float seconds);
    /* The game has been suspended, and may be killed before it resumes. */
    void (*suspend)(weft_services *services, void *state);
    /* Frees what the state holds, but not the state itself. */
    void (*release)(weft_services *services, void *state);
} weft_service;

/* The services of one engine, and what they may know of it. */
struct weft_services {
    weft_engine engine;
    weft_engine_slot *slot;
    struct weft_mounts *mounts;
    bool is_headless;
    const weft_service *started[WEFT_SERVICE_COUNT];
    void *states[WEFT_SERVICE_COUNT];
};

/* NULL after reporting a bad handle. */
weft_services *weft_services_of(weft_engine engine);

/* The service's state, which starts as zeros and never moves. NULL after a report. */
void *weft_service_need(weft_services *services, const weft_service *service);

/* The state in the engine that owns the handle `id`, or NULL with nothing reported. */
static inline void *weft_service_state(uint64_t id, const weft_service *service)
{
    const weft_services *services = weft_id_slot(id)->services;
    return services ? services->states[service->id] : NULL;
}

void weft_services_update(weft_services *services, float seconds);

/* Call this once when a suspension begins, after the game's own listeners have run. */
void weft_services_suspend(weft_services *services);

/* Stops them all. Each starts again when it is next used. */
void weft_services_release(weft_services *services);

#endif
