/* What a command says about the choice of NoCs. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-json-writer.h"

/* Notes what cannot be chosen in the file at @path, if anything. */
void sp_noc_report_note_limits (const char *path, SpDocument *document);

/* Both tell the changes since the document was opened. The first returns whether there are any. */
gboolean sp_noc_report_print_changes (SpDocument *document);
void sp_noc_report_write_changes (SpJsonWriter *json, const char *key, SpDocument *document);
