#include "model/formats/sp-merge.h"

#include <glib/gi18n-lib.h>

#include "model/formats/native/sp-fingerprint.h"
#include "model/placement/sp-arrange.h"

/* What the user has done, in the task ids of the new content. */
typedef struct
{
  GArray *moves;  /* SpMove */
  GArray *pins;   /* SpTaskId */
  GArray *unpins; /* SpTaskId */
  guint n_lost;
} Edits;

static void
edits_clear (Edits *edits)
{
  g_array_unref (edits->moves);
  g_array_unref (edits->pins);
  g_array_unref (edits->unpins);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Edits, edits_clear)

static Edits
collect_edits (const SpPlacement *base, const SpPlacement *edited, const SpWorkload *reread)
{
  Edits edits = {
    .moves = g_array_new (FALSE, FALSE, sizeof (SpMove)),
    .pins = g_array_new (FALSE, FALSE, sizeof (SpTaskId)),
    .unpins = g_array_new (FALSE, FALSE, sizeof (SpTaskId)),
  };

  for (SpTaskId task = 0; task < edited->n_tasks; task++)
    {
      const char *name = sp_workload_get_task_name (edited->workload, task);
      SpTaskId before
          = edited->workload == base->workload ? task : sp_workload_find_task (base->workload, name);
      gboolean is_moved = before == SP_NO_TASK || !sp_site_equal (base->sites[before], edited->sites[task]);
      gboolean is_pinned = edited->pinned[task] != 0;
      gboolean pin_differs = is_pinned != (before != SP_NO_TASK && base->pinned[before]);
      SpMove move = { is_moved || pin_differs ? sp_workload_find_task (reread, name) : SP_NO_TASK,
                      edited->sites[task] };

      if (move.task == SP_NO_TASK)
        {
          edits.n_lost += is_moved;
          continue;
        }

      if (is_moved || is_pinned)
        g_array_append_val (edits.moves, move);
      if (pin_differs)
        g_array_append_val (is_pinned ? edits.pins : edits.unpins, move.task);
    }

  return edits;
}

static gboolean
changes_anything (const SpPlacement *placement, const GArray *moves)
{
  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = g_array_index (moves, SpMove, i);

      if (!sp_site_equal (placement->sites[move.task], move.site))
        return TRUE;
    }

  return FALSE;
}

/* Returns how many other tasks make way. */
static guint
propose_with_swaps (SpDocument *document, const GArray *wanted)
{
  const SpPlacement *placement = sp_document_get_placement (document);
  g_autoptr (GArray) moves = NULL;

  if (!changes_anything (placement, wanted))
    return 0;

  moves = sp_arrange_with_swaps (placement, (const SpMove *) wanted->data, wanted->len);
  sp_document_propose (document, (const SpMove *) moves->data, moves->len);
  return moves->len - wanted->len;
}

static gboolean
are_same_targets (const SpTarget *a, const SpTarget *b)
{
  return a == b
         || (g_strcmp0 (sp_target_get_name (a), sp_target_get_name (b)) == 0
             && sp_fingerprint_target (a) == sp_fingerprint_target (b));
}

void
sp_merge_edits (SpDocument *document,
                const SpPlacement *base,
                const SpPlacement *edited,
                SpMergeLosses *losses)
{
  g_autoptr (SpPlacement) reread = sp_document_copy_placement (document);
  const SpPlacement *before = base != NULL ? base : reread;
  g_auto (Edits) edits = collect_edits (before, edited, reread->workload);

  *losses = (SpMergeLosses){
    .n_tasks = edits.n_lost,
    .is_workload = !sp_workloads_state_the_same (edited->workload, before->workload)
                   && !sp_workloads_state_the_same (edited->workload, reread->workload),
    .may_undo_others = base == NULL && edits.moves->len > 0,
  };

  if (!are_same_targets (edited->target, before->target)
      && !are_same_targets (edited->target, reread->target))
    sp_document_set_target (document, edited->target, _ ("Carry the target over"), &losses->target_error);
  sp_document_set_pinned (document, (const SpTaskId *) edits.pins->data, edits.pins->len, TRUE);
  sp_document_set_pinned (document, (const SpTaskId *) edits.unpins->data, edits.unpins->len, FALSE);
  losses->n_displaced = propose_with_swaps (document, edits.moves);
}

void
sp_merge_remarks (SpDocument *document, const SpPlacement *base, SpDocument *edited)
{
  const SpWorkload *workload = sp_document_get_workload (edited);
  const GPtrArray *ours = sp_document_get_remarks (edited);

  /* The user's renames are not carried over, so their remarks go back to the old names. */
  g_autoptr (GPtrArray) unrenamed
      = base != NULL && ours->len > 0
                && !sp_workloads_state_the_same (workload, sp_document_get_workload (document))
            ? sp_remarks_follow_renames (ours, workload, base->workload)
            : NULL;
  g_autoptr (GPtrArray) merged
      = sp_remarks_merge (sp_document_get_info (edited)->filed_remarks, unrenamed != NULL ? unrenamed : ours,
                          sp_document_get_remarks (document));

  sp_document_set_remarks (document, merged, _ ("Carry the remarks over"));
}

void
sp_merge_exchange_info (SpDocument *a, SpDocument *b)
{
  SpDocumentInfo info = *sp_document_get_info (a);

  *sp_document_get_info (a) = *sp_document_get_info (b);
  *sp_document_get_info (b) = info;
}

void
sp_merge_take_content (SpDocument *document, SpDocument *reread)
{
  sp_merge_exchange_info (document, reread);
  sp_document_take_state (document, reread, _ ("Reload"));
  sp_document_mark_saved (document, sp_document_get_revision (document));
}

void
sp_merge_losses_clear (SpMergeLosses *losses)
{
  g_clear_error (&losses->target_error);
}
