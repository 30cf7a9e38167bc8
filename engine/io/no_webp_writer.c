/* Stands in for webp_writer.c where libwebp's encoder is absent. */
#include "film_writer.h"

const weft_film_format weft_webp_format = {0};
