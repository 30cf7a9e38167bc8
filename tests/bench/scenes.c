/* The list of the features' scenes. */
#include "scenes.h"

#define EACH(name) extern const bench_feature bench_##name;
BENCHES
#undef EACH

#define EACH(name) &bench_##name,
const bench_feature *const bench_features[] = {BENCHES NULL};
