#pragma once

#include "widgets/tables/sp-row-kind.h"

/* Sorts the guint32 @ids by a column, keeping the order of equals. Text goes in the locale's order, with "t2"
 * before "t10". If it is cancelled the order is of no use. */
void sp_rows_sort (GArray *ids,
                   SpRowSource *source,
                   const SpColumn *column,
                   gboolean is_descending,
                   GCancellable *cancellable);
