/* The document format of docs/formats.md. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-input.h"
#include "model/io/sp-json-writer.h"

#define SP_DOCUMENT_VERSION 1

/* @target, if it is not NULL, replaces the file's own. */
SpDocument *sp_document_read_json (SpInput *input, SpTarget *target, GError **error);

void sp_document_write_json (SpDocument *self, SpJsonWriter *json, SpProgress *progress);

/* Adds the document's "assumptions", if it has any, to the open object. */
void sp_document_write_assumptions (SpDocument *self, SpJsonWriter *json, SpJsonLayout layout);

/* Names the target and the sites on which cycles were measured. A move, by any tool, changes it. */
char *sp_placement_compute_digest (const SpPlacement *self);
