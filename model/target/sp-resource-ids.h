/* Names of links, ports, banks and cables for files. Unlike an index, one outlasts changes to the rest of the
 * target. docs/formats.md spells them out. */
#pragma once

#include "model/target/sp-resources.h"

/* "0:east:1-2" and so on; never translated. */
char *sp_resource_get_id (const SpTarget *target, guint32 resource);

/* SP_NO_RESOURCE if @target has no such thing. */
guint32 sp_resource_from_id (const SpTarget *target, const char *id);
