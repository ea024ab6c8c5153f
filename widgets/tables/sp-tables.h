/* The flows, links, tasks and problems, as four tables with a switcher, a filter and export to CSV. Selecting
 * rows selects on the canvas and the reverse; activating one reveals it. The pane scrolls by itself, does no
 * work while it is unmapped, and turns to the right table when the view state presents one. */
#pragma once

#include <adwaita.h>

#include "widgets/sp-view-state.h"

#define SP_TYPE_TABLES (sp_tables_get_type ())

G_DECLARE_FINAL_TYPE (SpTables, sp_tables, SP, TABLES, AdwBin)

GtkWidget *sp_tables_new (SpViewState *state);

/* Writes the table on show as CSV, as it is filtered and sorted, on a worker. A message gives the outcome. */
void sp_tables_export (SpTables *self, GFile *file);
