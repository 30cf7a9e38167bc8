/* The linker takes this file only if the program has no package of its own. */
#include "package.h"

const weft_package weft_linked_package = {0};
