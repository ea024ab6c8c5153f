/* The three-way merge behind a reload: what the user did to a file's old content is done to its new one.
 * Tasks are matched by name. */
#pragma once

#include "model/document/sp-document-private.h"

/* What a merge could not carry over. */
typedef struct
{
  guint n_tasks;            /* moved or added, and not in the new content */
  guint n_displaced;        /* tasks of the new content that made way for a move */
  gboolean is_workload;     /* changes to tasks and flows */
  gboolean may_undo_others; /* there was no base, and so every difference was taken for the user's */
  GError *target_error;     /* why the new content does not fit the user's target, or NULL */
} SpMergeLosses;

void sp_merge_exchange_info (SpDocument *a, SpDocument *b);

/* Makes the content of @reread one more step of @document, and marks it as saved. They exchange their info.
 */
void sp_merge_take_content (SpDocument *document, SpDocument *reread);

/* Does to @document what turned @base into @edited. The target and the pins become steps. The moves, if any
 * are needed, are left as the open proposal, since they may break a rule. @base is NULL if it is
 * not known. Clear @losses afterwards. */
void sp_merge_edits (SpDocument *document,
                     const SpPlacement *base,
                     const SpPlacement *edited,
                     SpMergeLosses *losses);

/* The same for the remarks of @edited, a snapshot from before the reload, as one step. */
void sp_merge_remarks (SpDocument *document, const SpPlacement *base, SpDocument *edited);

void sp_merge_losses_clear (SpMergeLosses *losses);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpMergeLosses, sp_merge_losses_clear)
