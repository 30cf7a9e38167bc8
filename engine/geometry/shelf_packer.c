/* Packs rectangles on shelves. */
#include "engine/base/array.h"
