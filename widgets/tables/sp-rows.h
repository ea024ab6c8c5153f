/* The filtered and sorted rows of one table, at one moment. Make them on the main thread; finding and writing
 * them blocks, and belongs on a worker. */
#pragma once

#include "widgets/tables/sp-row-kind.h"

typedef struct
{
  const char *text;        /* every word of it must be in some cell of text */
  gboolean only_selection; /* ignored while nothing is selected */
  int sort_column;         /* or -1 */
  gboolean is_descending;
} SpRowQuery;

typedef struct
{
  const SpRowKind *kind;
  SpRowSource source;
  GStrv words; /* case-folded */
  int sort_column;
  gboolean is_descending;

  GArray *ids;        /* guint32, in the order shown */
  guint n_unfiltered; /* before the words were applied */
} SpRows;

SpRows *sp_rows_new (const SpRowKind *kind, SpViewState *state, const SpRowQuery *query);
SpRows *sp_rows_ref (SpRows *self);
void sp_rows_unref (SpRows *self);

/* Fills in `ids`. If it is cancelled they are of no use. */
void sp_rows_find (SpRows *self, GCancellable *cancellable);

/* As people read it. */
char *sp_rows_format_cell (SpRows *self, guint position, guint column);

/* Every column, with exact numbers and no units. */
GBytes *sp_rows_to_csv (SpRows *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpRows, sp_rows_unref)
