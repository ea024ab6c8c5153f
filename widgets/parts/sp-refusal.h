/* Why an edit was refused, for someone who has no file before them. */
#pragma once

#include "model/workload/sp-workload-private.h"

/* The model starts with where a file would have the value, as in "flows[4].from: ". This leaves that out, and
 * names such a flow if it is given the @workload. */
char *sp_refusal_describe (const GError *error, const SpWorkload *workload);
