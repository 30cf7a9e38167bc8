/* The exact sine and cosine, and the table that is filled from them. */
#include "sincos.h"

/* Reduces the angle to within 45 degrees of an axis, where these terms of the Taylor series are
 * accurate to 1e-11. */
weft_vec2 weft_sincos(float degrees)
{
    int quarters;
    double x = (double)(remquof(degrees, 90, &quarters) * WEFT_RADIANS_PER_DEGREE), q = x * x;
    double even = 1.0 / 24 -
                  q * (1.0 / 720 - q * (1.0 / 40320 - q * (1.0 / 3628800 - q * (1.0 / 479001600))));
    double odd = 1.0 / 120 - q * (1.0 / 5040 - q * (1.0 / 362880 - q * (1.0 / 39916800)));
    float c = (float)(1 - q * (0.5 - q * even)), s = (float)(x * (1 - q * (1.0 / 6 - q * odd)));
    return (const weft_vec2[]){{c, s}, {-s, c}, {-c, -s}, {s, -c}}[(unsigned)quarters % 4];
}

void weft_sincos_table_fill(weft_sincos_table *table)
{
    for (int i = 0; i < WEFT_SINCOS_ENTRIES; i++)
        table->points[i] = weft_sincos((float)i * WEFT_SINCOS_STEP);
}
