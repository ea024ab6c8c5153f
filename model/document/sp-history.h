/* The steps of a document's undo history. A step holds whichever side of its edit the document is not in,
 * so undoing and redoing are the same exchange. */
#pragma once

#include "model/cost/sp-cost-private.h"
#include "model/document/sp-origin.h"

/* One of the three edits is set, except in the first step, which stands for the opened state. */
typedef struct
{
  char *label;
  SpCost cost; /* after the step */
  guint64 revision;
  GArray *moves;          /* SpMove */
  GArray *pins;           /* SpTaskId, to toggle */
  SpPlacement *placement; /* with its origin and its measurement */
  SpOrigin *origin;
  SpMeasurement measurement;
} SpStep;

typedef struct
{
  GArray *steps; /* SpStep */
  guint position;
  guint64 last_revision;
} SpHistory;

void sp_history_init (SpHistory *self);
void sp_history_clear (SpHistory *self);

/* Drops the steps that were undone, and returns a new one for the caller to fill in. */
SpStep *sp_history_push (SpHistory *self, const char *label);

SpStep *sp_history_get (const SpHistory *self, guint position);

/* "Move “a” to 3,1 on chip 0" and so on, for moves that have just been made. */
char *sp_history_describe_moves (const SpPlacement *placement, const SpMove *moves_back, gsize n_moves);
