/* Makes SDL's offscreen driver open Mesa's software device. By itself it takes the first EGL
 * device, which is the GPU where there is one, whatever LIBGL_ALWAYS_SOFTWARE says. */
#ifndef ENGINE_PLATFORM_SOFTWARE_DEVICE_H
#define ENGINE_PLATFORM_SOFTWARE_DEVICE_H

/* Applies to the GL library that SDL loads next. Returns the EGL library, which must stay loaded
 * until then for the devices to keep their order, or NULL if there is no such device or the user
 * has chosen one. */
void *weft_software_device_select(void);

void weft_software_device_deselect(void *library);

#endif
