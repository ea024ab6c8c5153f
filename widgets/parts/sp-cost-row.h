/* A list row for one state among several: a title, small print, and how its time differs from another's. */
#pragma once

#include "widgets/parts/sp-figures.h"

/* An SpRowSetupFunc. */
GtkWidget *sp_cost_row_new (GtkWidget *owner, guint column);

void sp_cost_row_show (GtkWidget *row,
                       const char *title,
                       const char *detail,
                       const SpTimedCost *before,
                       const SpTimedCost *after);
