/* Text in aligned columns, for a terminal. */
#pragma once

#include <glib.h>

typedef struct _SpTextTable SpTextTable;

/* @alignments is static, and has '<' or '>' for each column. */
SpTextTable *sp_text_table_new (const char *alignments);
void sp_text_table_free (SpTextTable *self);

/* Adds a row: a string for each column. */
void sp_text_table_add (SpTextTable *self, ...);

void sp_text_table_append (const SpTextTable *self, guint indent, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTextTable, sp_text_table_free)
