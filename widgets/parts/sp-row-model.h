/* A list of rows that are known only by their position, with a selection. Cells look up what to show from
 * their position, so when the rows change only those on screen are redone, and the view keeps its place.
 *
 * Signals:
 *   "replaced": every position may now stand for something else
 *   "select" (GtkBitset *): the user asks for these positions; answer with sp_row_model_set_selection() */
#pragma once

#include <gtk/gtk.h>

#define SP_TYPE_ROW_MODEL (sp_row_model_get_type ())

/* It is a GtkSelectionModel. */
G_DECLARE_FINAL_TYPE (SpRowModel, sp_row_model, SP, ROW_MODEL, GObject)

SpRowModel *sp_row_model_new (void);
void sp_row_model_replace (SpRowModel *self, guint n_rows);
void sp_row_model_set_selection (SpRowModel *self, const GtkBitset *positions);

/* A factory whose items get a child from @setup, and are passed to @show whenever they are bound or the rows
 * are replaced. @owner is the first argument of both, and must outlive the view. */
typedef GtkWidget *(*SpRowSetupFunc) (GtkWidget *owner, guint column);
typedef void (*SpRowShowFunc) (GtkWidget *owner, guint column, guint position, GtkWidget *child);

GtkListItemFactory *sp_row_model_new_factory (SpRowModel *self,
                                              SpRowSetupFunc setup,
                                              SpRowShowFunc show,
                                              GtkWidget *owner,
                                              guint column);
