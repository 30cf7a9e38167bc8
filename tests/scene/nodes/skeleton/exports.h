/* Small exports, written in the tests with single quotes for double ones. */
#ifndef WEFT_TEST_EXPORTS_H
#define WEFT_TEST_EXPORTS_H

#include <weft/pointer.h>
#include <weft/skeleton.h>

#include "support.h"

#define VERSION_4_2 "'skeleton': {'spine': '4.2.22'}, "
#define ROOT_BONE "'bones': [{'name': 'root'}], "
#define DEFAULT_SKIN(attachments) "'skins': [{'name': 'default', 'attachments': {" attachments "}}]"
#define SQUARE(path, side) "{'path': '" path "', 'width': " #side ", 'height': " #side "}"

/* Mounts a.json with these members, and a.atlas. Its regions are `white`, `grey` (64), `veil`
 * (grey at half alpha) and `quarters`: red and green above blue and white. */
void mount_export(const char *members);

/* Creates a skeleton of that export at (32, 32). The handle is null if the export is refused. */
weft_node make_skeleton(const char *members);

void pass(float seconds);

#endif
