/* Text in aligned columns, for a terminal. */
#pragma once

#include <glib.h>

typedef struct _SpTable SpTable;

/* @alignments is static, and has '<' or '>' for each column. */
SpTable *sp_table_new (const char *alignments);
void sp_table_free (SpTable *self);

/* Adds a row: a string for each column. */
void sp_table_add (SpTable *self, ...);

void sp_table_print (const SpTable *self, guint indent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTable, sp_table_free)
