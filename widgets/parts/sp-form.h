/* Named controls, one to a line, in a grid narrow enough for the sidebar. */
#pragma once

#include <gtk/gtk.h>

GtkGrid *sp_form_new (void);
void sp_form_add_heading (GtkGrid *form, const char *heading);

/* A line that @child has to itself. */
void sp_form_add_line (GtkGrid *form, GtkWidget *child);

/* Small print, for the caller to fill in. */
GtkLabel *sp_form_add_note (GtkGrid *form, const char *style);

/* Shows @text on a note, or hides the note if it is NULL. */
void sp_form_set_note (GtkLabel *note, const char *text);

GtkSpinButton *
sp_form_add_number (GtkGrid *form, const char *name, double min, double max, gboolean is_whole);

GtkEntry *sp_form_add_entry (GtkGrid *form, const char *name);

/* @choices ends with NULL. */
GtkDropDown *sp_form_add_choice (GtkGrid *form, const char *name, const char *const *choices);
GtkCheckButton *sp_form_add_check (GtkGrid *form, const char *name);

/* Shows or hides a control together with its name. */
void sp_form_set_visible (GtkGrid *form, GtkWidget *control, gboolean visible);
