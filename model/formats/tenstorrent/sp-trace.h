/* Tenstorrent NoC traces. docs/traces.md says what is counted. */
#pragma once

#include "model/base/sp-progress.h"
#include "model/document/sp-document-private.h"

/* The GFiles @traces, which lie in one folder and record one run. @target is the machine that recorded it.
 * It and @progress may be NULL. An error names the trace, but not the folder. */
SpDocument *sp_trace_read_files (const GPtrArray *traces,
                                 SpTarget *target,
                                 SpProgress *progress,
                                 GCancellable *cancellable,
                                 GError **error);
