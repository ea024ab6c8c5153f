/* Small steps between the command line and the library's values. */
#pragma once

#include <siteplan.h>

/* As typed, in any encoding; nothing if @text is NULL. */
void sp_cli_add_option (GVariantDict *options, const char *name, const char *text);

GVariant *sp_cli_get_element (GVariant *list, gsize index);

/* NULL if there is none. */
char *sp_cli_dup_string (const SpResult *result, const char *path);

/* The one that keeps most of the file that @document came from. */
SpFormat sp_cli_get_save_format (SpDocument *document);

/* Two columns: a term, its meaning, the next term and so on. */
void sp_cli_print_terms (const GPtrArray *cells);

void sp_cli_print_bytes (GBytes *bytes);
