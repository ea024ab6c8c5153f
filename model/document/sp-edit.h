/* A change to a document. Making an edit turns it into the edit that takes it back, so a revert, an undo and
 * a redo are all the same exchange. */
#pragma once

#include "model/cost/sp-evaluator.h"
#include "model/document/sp-origin.h"
#include "model/document/sp-remarks.h"

/* All that a document's history covers. It owns its references. */
typedef struct
{
  SpPlacement *placement;
  SpOrigin *origin; /* or NULL */
  SpMeasurement measurement;
  SpEvaluator *evaluator; /* or NULL: it is built when it is first needed */
  GPtrArray *remarks;     /* of a document's own state; they stay when an edit brings a new one */
} SpState;

/* Either moves and pins, or a whole new state; and with either or alone, new remarks. */
typedef struct
{
  GArray *moves;      /* SpMove, of distinct tasks; or NULL */
  GArray *pins;       /* SpTaskId, distinct, to pin or unpin; or NULL */
  SpState state;      /* if it has a placement */
  GPtrArray *remarks; /* or NULL */
  char *name;         /* the document's, which it exchanges itself: empty for none, NULL for no change */
} SpEdit;

typedef enum
{
  SP_CHANGE_SITES = 1 << 0, /* tasks moved, even if only by a proposal; loads and the cost followed */
  SP_CHANGE_PINS = 1 << 1,
  SP_CHANGE_STRUCTURE = 1 << 2, /* there is a new placement and evaluator; task ids may differ */
  SP_CHANGE_HISTORY = 1 << 3,   /* a step was made, undone or redone, or the document was saved */
  SP_CHANGE_REMARKS = 1 << 4,
  SP_CHANGE_TIME = 1 << 5, /* a time that was pending has come */
} SpChange;

/* With references of its own, and no evaluator. */
SpState sp_state_new (SpPlacement *placement, SpOrigin *origin, SpMeasurement measurement);
void sp_state_clear (SpState *self);

void sp_edit_clear (SpEdit *self);

/* Makes the edit on @state and turns it round. Follow with one of the next two; a revert needs
 * @state to have had an evaluator. */
SpChange sp_edit_propose (SpEdit *self, SpState *state);
SpChange sp_edit_revert (SpEdit *self, SpState *state);
SpChange sp_edit_commit (SpEdit *self, SpState *state);
