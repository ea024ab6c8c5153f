/* How the panels show a cost. Figures go in GtkInscriptions, whose size does not depend on their text. */
#pragma once

#include <gtk/gtk.h>

#include "model/cost/sp-cost-private.h"
#include "model/placement/sp-placement.h"

/* A figure that is not a total. */
#define SP_FIGURE_TIME SP_N_TOTALS

/* A cost, with the clock that turns its cycles into time. */
typedef struct
{
  SpCost cost;
  double clock_ghz;
} SpTimedCost;

/* Whether any placement of this workload on this target could make @total more than zero. */
gboolean sp_figure_applies (SpTotal total, const SpPlacement *placement);

/* @figure is an SpTotal or SP_FIGURE_TIME, here and below. */
char *sp_figure_format (guint figure, const SpTimedCost *cost);

/* Numbers at the end of their space, with room for @n_chars. */
GtkInscription *sp_figure_new (guint n_chars);

/* Plain text, for screen readers too. */
void sp_figure_set_text (GtkInscription *figure, const char *text);
void sp_figure_take_text (GtkInscription *figure, char *text);

/* Gives a GtkLabel its whole text as a tooltip, whenever it is cut short. */
void sp_label_explain_ellipsis (GtkWidget *label);

/* With a sign, an arrow and a colour; less is better. */
void sp_figure_show_difference (GtkInscription *label, double before, double after);

/* Whether both times are known and whole, so that a difference is a saving or a loss. */
gboolean sp_figure_times_compare (const SpCost *a, const SpCost *b);

/* "7.31 µs  ▼ −12 %", or as much of that as is known. */
char *sp_figure_describe_time (const SpCost *before, const SpTimedCost *after);

/* As a difference, except that an incomplete cost is named as such. Neither that nor a pending time is
 * compared with anything. */
void sp_figure_show_change (GtkInscription *label,
                            guint figure,
                            const SpTimedCost *before,
                            const SpTimedCost *after);

/* "7,310 cycles" */
char *sp_figure_format_cycles (double cycles);

/* "42 %", for a @share from 0 to 1. */
char *sp_figure_format_share (double share);
