/* Tenstorrent NoC traces and tt-npe workloads. docs/traces.md says what is counted.
 *
 * Each gives a document whose kind, notices, assumptions and measured cycles are filled in. @target is the
 * machine that recorded it, or NULL for "wormhole". The caller adds the file's name to an error. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-json-reader.h"

/* Reads the array of events that @json is at, and finishes @json. A topology.json is looked for beside
 * @file, which may be NULL. */
SpDocument *
sp_trace_read (SpJsonReader *json, GFile *file, SpTarget *target, GCancellable *cancellable, GError **error);

/* The traces of several chips in one folder. @progress may be NULL. */
SpDocument *sp_trace_read_folder (GFile *folder,
                                  SpTarget *target,
                                  SpProgress *progress,
                                  GCancellable *cancellable,
                                  GError **error);

/* Reads the object that @json is at, and finishes @json. It is told by its key "phases" or
 * "golden_result". */
SpDocument *sp_npe_workload_read (SpJsonReader *json, SpTarget *target, GError **error);
