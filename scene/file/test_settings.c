/* Reads the "test" key of a scene file. */
#include "test_settings.h"

#include "scene_file.h"

static bool read_time(json_t *value, void *context)
{
    double *time = context;
    *time = json_number_value(value);
    return (json_is_number(value) && *time >= 0 && *time <= 1e9) ||
           weft_value_mismatch(value, "seconds from 0 to 1e9");
}

static bool read_tolerance(json_t *value, void *context)
{
    weft_test_settings *terms = context;
    if (!json_is_object(value))
        return weft_value_mismatch(value, "an object such as {\"channel\": 2, \"pixels\": 0}");
    weft_warn_of_unknown_keys(value, (const char *const[]){"channel", "pixels", NULL}, NULL);
    return weft_field_integer(value, "channel", 0, 255, &terms->channel_tolerance) &&
           weft_field_integer(value, "pixels", 0, INT32_MAX, &terms->pixel_tolerance);
}

bool weft_read_test_settings(json_t *value, void *context)
{
    static const char *const keys[] = {
        "time", "frames", "tolerance", "max_draws", "max_uploaded_bytes", NULL};
    weft_test_settings *terms = context;
    if (!json_is_object(value))
        return weft_value_mismatch(value, "an object");
    weft_warn_of_unknown_keys(value, keys, NULL);
    return weft_field_with(value, "time", read_time, &terms->time) &&
           weft_field_integer(value, "frames", 0, 1000000, &terms->frames) &&
           weft_field_with(value, "tolerance", read_tolerance, terms) &&
           weft_field_integer(value, "max_draws", 0, INT32_MAX, &terms->max_draws) &&
           weft_field_integer(value, "max_uploaded_bytes", 0, INT32_MAX,
                              &terms->max_uploaded_bytes);
}
