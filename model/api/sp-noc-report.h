/* What a run of the placer says about NoCs. */
#pragma once

#include "model/api/sp-result-private.h"
#include "model/document/sp-document-private.h"

void sp_noc_report_note_limits (SpResult *result, SpDocument *document);

/* Returns whether there were any. */
gboolean sp_noc_report_append_changes (GString *out, const SpWorkload *workload, const SpWorkload *before);
void sp_noc_report_write_changes (SpJsonWriter *json,
                                  const char *key,
                                  const SpWorkload *workload,
                                  const SpWorkload *before);
