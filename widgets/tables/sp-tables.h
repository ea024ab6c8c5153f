/* The flows, links, tasks and problems, as four tables with a switcher, a filter and export to CSV. Selecting
 * rows selects on the canvas and the reverse; activating one reveals it. The pane scrolls by itself, does no
 * work while it is unmapped, and turns to the right table when the view state presents one. The
 * export button activates "win.export-table". */
#pragma once

#include <adwaita.h>

#include "widgets/tables/sp-rows.h"

#define SP_TYPE_TABLES (sp_tables_get_type ())

G_DECLARE_FINAL_TYPE (SpTables, sp_tables, SP, TABLES, AdwBin)

GtkWidget *sp_tables_new (SpViewState *state);

/* Of the table on show: its name, such as "flows", and its rows as they are filtered and sorted, yet to be
 * found. */
const char *sp_tables_get_name (SpTables *self);
SpRows *sp_tables_new_rows (SpTables *self);
