/* The external definitions of the inline functions in weft/geometry.h. In C99, `extern inline`
 * turns an inline definition into an exported one. */
#define WEFT_INLINE WEFT_API extern inline

#include <weft/geometry.h>
