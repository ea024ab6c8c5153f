/* The list "remarks", in a document or in a file of its own beside an artifact. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/formats/native/sp-extras.h"

/* Appends the list that @json is at. */
void sp_remarks_read_json (GPtrArray *remarks, SpJsonReader *json, GPtrArray *notices);

/* Adds the key to the open object, whose unknown keys are @extras, unless there are no remarks. */
void sp_remarks_write_json (const GPtrArray *remarks, JsonNode *extras, SpJsonWriter *json);

/* Gives @document the remarks beside @file, or else a notice that says why they cannot be read. */
void sp_remarks_read_beside (SpDocument *document, GFile *file, GCancellable *cancellable);

/* Makes the changes of @document to the remarks beside @file, and keeps those of others. */
gboolean
sp_remarks_save_beside (SpDocument *document, GFile *file, GCancellable *cancellable, GError **error);

/* It need not exist. */
GFile *sp_remarks_find_file_beside (GFile *file);
