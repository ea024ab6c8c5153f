/* An endpoint that is a memory or a tile, as it is typed: "memory", "memory 2 port 1 on chip 3" or
 * "ethernet 8". Like the keys of a file, the words are not translated. */
#pragma once

#include "model/workload/sp-workload-parts.h"

char *sp_fixture_format (SpEndpoint fixture);

/* Whether the target has it is checked when a placement is made. */
gboolean sp_fixture_parse (const char *text, SpEndpoint *fixture);
