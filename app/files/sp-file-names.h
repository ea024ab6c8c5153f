/* How the editor names files, and which it refuses to write. */
#pragma once

#include <gio/gio.h>

/* The last part of its path, to show. */
char *sp_file_dup_name (GFile *file);

/* @name with @ending in place of its own, as in "gemm.siteplan.json" to "gemm.csv". */
char *sp_file_name_replace_ending (const char *name, const char *ending);

/* Fails if writing @file would replace @source, under any of its names, or a file of the folder @source.
 * @source may be NULL. It blocks. */
gboolean sp_file_check_spares (GFile *file, GFile *source, GError **error);
