/* A GtkColumnView of one kind of row. Rows are found, filtered and sorted on a worker.
 *
 * Signals:
 *   "rows-changed" */
#pragma once

#include "widgets/parts/sp-panel.h"
#include "widgets/tables/sp-rows.h"

#define SP_TABLE_RESOURCE(name) "/org/siteplan/Siteplan/tables/" name

#define SP_TYPE_TABLE (sp_table_get_type ())

G_DECLARE_FINAL_TYPE (SpTable, sp_table, SP, TABLE, SpPanel)

GtkWidget *sp_table_new (SpViewState *state, const SpRowKind *kind);
void sp_table_set_filter (SpTable *self, const char *text, gboolean only_selection);
guint sp_table_get_n_rows (SpTable *self);

/* The rows as they are filtered and sorted here, yet to be found: for an export. */
SpRows *sp_table_new_rows (SpTable *self);
