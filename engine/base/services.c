/* Starts, updates, suspends and stops an engine's services. */
#include "services.h"

#include "heap.h"

weft_services *weft_services_of(weft_engine engine)
{
    weft_services *services = weft_id_slot(engine.id)->services;
    if (services && services->engine.id == engine.id)
        return services;
    weft_report_handle(engine.id, "engine");
    return NULL;
}

void *weft_service_need(weft_services *services, const weft_service *service)
{
    void **state = &services->states[service->id];
    if (!*state)
        *state = weft_allocate(1, service->state_size);
    services->started[service->id] = *state ? service : NULL;
    return *state;
}

void weft_services_update(weft_services *services, float seconds)
{
    for (int id = 0; id < WEFT_SERVICE_COUNT; id++) {
        if (services->started[id] && services->started[id]->update)
            services->started[id]->update(services, services->states[id], seconds);
    }
}

void weft_services_suspend(weft_services *services)
{
    for (int id = 0; id < WEFT_SERVICE_COUNT; id++) {
        if (services->started[id] && services->started[id]->suspend)
            services->started[id]->suspend(services, services->states[id]);
    }
}

void weft_services_release(weft_services *services)
{
    for (int id = WEFT_SERVICE_COUNT; id-- > 0;) {
        if (services->started[id] && services->started[id]->release)
            services->started[id]->release(services, services->states[id]);
        weft_free(services->states[id]);
        services->states[id] = NULL;
        services->started[id] = NULL;
    }
}
