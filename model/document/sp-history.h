/* The steps of a document's undo history. A step holds whichever side of its edit the document is not in,
 * so undoing and redoing are the same exchange. */
#pragma once

#include "model/document/sp-edit.h"

/* The first step stands for the opened state, and has no edit. */
typedef struct
{
  char *label;
  SpCost cost; /* after the step */
  guint64 revision;
  SpEdit edit;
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

/* "Move “a” to 3,1 on chip 0" and so on, for the edit that has just led to @placement and that @back undoes.
 */
char *sp_history_describe (const SpPlacement *placement, const SpEdit *back);
