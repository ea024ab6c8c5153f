/* The forms in which a script takes a placement back. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-input.h"
#include "model/io/sp-json-writer.h"

void sp_export_placement (SpDocument *document, SpJsonWriter *json);
void sp_export_core_ranges (SpDocument *document, SpJsonWriter *json);
GString *sp_export_csv (SpDocument *document);

/* What sp_files_read_placement() does with a file's content. */
GArray *sp_placement_read (SpInput *input, const SpPlacement *placement, GPtrArray *notices, GError **error);
