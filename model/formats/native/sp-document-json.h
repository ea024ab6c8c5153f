/* The document format of docs/formats.md. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-input.h"
#include "model/io/sp-json-writer.h"

/* The latest. A save writes the lowest that states its costs and rules. */
#define SP_DOCUMENT_VERSION 2

/* @target, if it is not NULL, replaces the file's own. */
SpDocument *sp_document_read_json (SpInput *input, SpTarget *target, GError **error);

void sp_document_write_json (SpDocument *self, SpJsonWriter *json, SpProgress *progress);
void
sp_placement_write_task (const SpPlacement *placement, SpTaskId id, gboolean with_size, SpJsonWriter *json);

/* Adds the document's "assumptions", if it has any, to the open object. */
void sp_document_write_assumptions (SpDocument *self, SpJsonWriter *json, SpJsonLayout layout);

/* Names the target and the sites on which cycles were measured. A move, by any tool, changes it. */
char *sp_placement_compute_digest (const SpPlacement *self);

/* The same for the tasks and their traffic. */
char *sp_workload_compute_digest (const SpWorkload *self);

/* A kept scope that is never written. It marks a time that release 1.0 saved with no digest of its workload;
 * the writer then adds none, so that a move still changes one line of the file. */
#define SP_SCOPE_OLD_MEASUREMENT "old measurement"
