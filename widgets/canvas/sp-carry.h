/* Tasks that have been picked up, by pointer or by key, and what dropping them where they are would do. It
 * keeps the document's proposal in step; committing or reverting that is up to the caller. */
#pragma once

#include "model/document/sp-document-private.h"
#include "widgets/draw/scene/sp-theme.h"

typedef struct
{
  SpDocument *document;
  SpPlacement *committed;
  SpCost before;
  GArray *tasks;   /* SpTaskId */
  SpTaskId *twins; /* which repeat their moves on other chips, or NULL */
  SpSite from;     /* the site that was grasped, and where that is now */
  SpSite to;
  gboolean is_repeated;
  guint n_displaced;
  SpTaskId displaced;  /* the first of them */
  char *refusal;       /* why there is no proposal although the tasks have left `from`; or NULL */
  GPtrArray *problems; /* that the proposal adds, or NULL if there is none */
} SpCarry;

/* One line of the badge. */
typedef struct
{
  char *text;
  SpInk ink;
} SpCarryLine;

SpCarry *sp_carry_new (SpDocument *document, const SpTaskId *tasks, gsize n_tasks, SpSite from);
void sp_carry_free (SpCarry *self);
void sp_carry_move (SpCarry *self, SpSite to);

/* SpCarryLines: the time and its change first, then byte-hops, swaps and what would break. */
GArray *sp_carry_describe (const SpCarry *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpCarry, sp_carry_free)
