/* A column of facts, headings and lists that is filled from the top and cleared as a whole. All text is
 * plain. Rows act through the actions of the SpPanel that holds the sheet. */
#pragma once

#include <gtk/gtk.h>

#include "model/cost/sp-traffic.h"
#include "widgets/sp-view-state.h"

/* Lists are cut to this length; the tables have the rest. */
#define SP_SHEET_MAX_ROWS 12

#define SP_TYPE_SHEET (sp_sheet_get_type ())

G_DECLARE_FINAL_TYPE (SpSheet, sp_sheet, SP, SHEET, GtkBox)

void sp_sheet_clear (SpSheet *self);

/* A line with a name and a value. */
void sp_sheet_add_fact (SpSheet *self, const char *name, const char *value);
void sp_sheet_take_fact (SpSheet *self, const char *name, char *value);

/* A sentence in small print. */
void sp_sheet_add_note (SpSheet *self, const char *text);

/* Starts a list. It appears with its first row. */
void sp_sheet_begin_list (SpSheet *self, const char *heading);

/* @subtitle and @figure may be NULL. */
GtkActionable *sp_sheet_add_row (SpSheet *self, const char *title, const char *subtitle, const char *figure);
void sp_sheet_set_action (GtkActionable *row, const char *action, GVariant *target);

/* Rows that focus a flow or a collective. The second has a bar, for its part of @whole. */
void sp_sheet_add_focus (SpSheet *self, const SpPlacement *placement, SpFocus focus, guint64 bytes);
void sp_sheet_add_share (SpSheet *self, const SpPlacement *placement, const SpShare *share, guint64 whole);

/* A row that wraps. */
void sp_sheet_add_text (SpSheet *self, const char *text);

/* Ends a list that was cut from @n_items, saying how many are left out. Returns that row, or NULL. */
GtkActionable *sp_sheet_end_list (SpSheet *self, gsize n_items);

/* The same, with the row leading to a table. */
void sp_sheet_end_list_in (SpSheet *self, gsize n_items, SpPane table);

/* Whole lists: of tasks to select, and of strings. */
void sp_sheet_add_tasks (SpSheet *self,
                         const char *heading,
                         const SpPlacement *placement,
                         const SpTaskId *tasks,
                         gsize n_tasks);
void sp_sheet_add_texts (SpSheet *self, const char *heading, const GPtrArray *texts);
