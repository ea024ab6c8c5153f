#include <glib/gi18n-lib.h>

#include "model/api/sp-call-options.h"
#include "model/api/sp-figures.h"
#include "model/api/sp-result-private.h"
#include "model/base/sp-spelling.h"
#include "model/constraints/sp-constraint.h"
#include "model/include/sp-error.h"
#include "model/include/sp-search.h"
#include "model/placement/sp-arrange.h"

#define MAX_SUGGESTED_MOVES 256

static void
set_unknown_task_error (const SpWorkload *workload, const char *name, GError **error)
{
  SpSpelling spelling = { .word = name };
  g_autofree char *quoted = sp_spelling_quote (name);
  g_autofree char *suggestion = NULL;

  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (workload); task++)
    sp_spelling_consider (&spelling, sp_workload_task (workload, task)->name);

  suggestion = sp_spelling_suggest (spelling.nearest);
  g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("%s is neither a task nor a site x,y[,chip]%s"), quoted,
               suggestion);
}

/* The SpMoves that take what @from stands for, a task or all that is on a site, to @to. */
static GArray *
find_wanted (const SpPlacement *placement, const char *from, SpSite to, GError **error)
{
  g_autoptr (GArray) wanted = g_array_new (FALSE, FALSE, sizeof (SpMove));
  SpMove named = { sp_workload_find_task (sp_placement_get_workload (placement), from), to };
  SpSite site;
  gboolean is_site = sp_site_parse (from, &site, NULL);
  SpMove move = { is_site ? sp_placement_first_at (placement, site) : SP_NO_TASK, to };

  if (named.task != SP_NO_TASK && move.task != SP_NO_TASK
      && !sp_site_equal (sp_placement_get_site (placement, named.task), site))
    {
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("“%s” is both the name of one task and the site of another; give the site as x,y,chip"),
                   from);
      return NULL;
    }

  if (named.task != SP_NO_TASK)
    g_array_append_val (wanted, named);
  else
    for (; move.task != SP_NO_TASK; move.task = sp_placement_next_at (placement, move.task))
      g_array_append_val (wanted, move);

  if (wanted->len > 0)
    return g_steal_pointer (&wanted);

  if (is_site)
    g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("there is no task on site %s"), from);
  else
    set_unknown_task_error (sp_placement_get_workload (placement), from, error);
  return NULL;
}

static gboolean
apply_pair (SpPlacement *placement, const char *from, const char *to, GError **error)
{
  g_autoptr (GArray) wanted = NULL;
  g_autoptr (GArray) moves = NULL;
  SpSite site;

  if (to == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("“%s” has no site to go to"), from);
      return FALSE;
    }

  if (!sp_site_parse (to, &site, error))
    return FALSE;

  wanted = find_wanted (placement, from, site, error);
  if (wanted == NULL)
    return FALSE;

  moves = sp_arrange_with_swaps (placement, (const SpMove *) wanted->data, wanted->len);
  for (guint i = 0; i < moves->len; i++)
    sp_placement_move (placement, g_array_index (moves, SpMove, i).task,
                       g_array_index (moves, SpMove, i).site);
  return TRUE;
}

/* Plays the pairs on a copy and returns their net SpMoves, so that only the final result is judged. */
static GArray *
find_moves (SpDocument *document, const char *const *pairs, GError **error)
{
  g_autoptr (SpPlacement) copy = sp_document_copy_placement (document);

  for (guint i = 0; pairs[i] != NULL; i += 2)
    if (!apply_pair (copy, pairs[i], pairs[i + 1], error))
      return NULL;

  return sp_placement_diff (sp_document_get_placement (document), copy);
}

/* Tasks go by name, so that each ends on its site whatever the swaps on the way do to it. */
static void
append_pairs (GString *text, const SpWorkload *workload, const GArray *moves)
{
  g_string_append (text, "\n ");
  for (guint i = 0; i < moves->len; i++)
    {
      const SpMove *move = &g_array_index (moves, SpMove, i);
      g_autofree char *name = g_shell_quote (sp_workload_task (workload, move->task)->name);
      g_autofree char *site = sp_site_to_string (move->site);

      g_string_append_printf (text, " %s %s", name, site);
    }
}

static void
append_legal_move (GString *text, const SpPlacement *before, const GArray *moves)
{
  g_autofree char *description = NULL;
  g_autoptr (GArray) legal
      = sp_constraints_repair (before, (const SpMove *) moves->data, moves->len, &description);

  if (legal == NULL && sp_workload_get_n_constraints (sp_placement_get_workload (before)) > 0)
    g_string_append_printf (text, "\n%s", _ ("No legal move that contains this one was found."));
  else if (legal != NULL && legal->len > moves->len)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (
          text,
          g_dngettext (GETTEXT_PACKAGE, "The smallest legal move that contains it takes %s (%u task).",
                       "The smallest legal move that contains it takes %s (%u tasks).", legal->len),
          description, legal->len);
      if (legal->len <= MAX_SUGGESTED_MOVES)
        append_pairs (text, sp_placement_get_workload (before), legal);
    }
}

/* Proposes @moves and notes the problems that they add, or refuses them. */
static gboolean
judge (SpDocument *document, const GArray *moves, GHashTable *options, SpResult *result, GError **error)
{
  g_autoptr (SpPlacement) before = sp_document_copy_placement (document);
  gboolean blames_earlier
      = g_hash_table_contains (options, "since-opened") && sp_document_get_step (document) > 0;
  const SpOrigin *origin = sp_document_get_origin (document);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) added = NULL;
  g_autoptr (GError) refusal = NULL;

  sp_document_propose (document, sp_moves_get (moves), moves->len);
  if (origin != NULL && moves->len > 0
      && !origin->klass->accepts (origin, sp_document_get_placement (document), &refusal))
    {
      append_legal_move (text, before, moves);
      g_set_error (error, SP_ERROR, SP_ERROR_REFUSED, "%s%s", refusal->message, text->str);
      return FALSE;
    }

  added = sp_figures_find_added_problems (document,
                                          blames_earlier ? sp_document_get_opened (document) : before);
  sp_figures_append_problems (text, added);
  if (sp_problems_find_error (added) != NULL && !g_hash_table_contains (options, "force"))
    {
      /* The error may be that of an earlier edit, which no larger move would mend. */
      if (!blames_earlier)
        append_legal_move (text, before, moves);
      g_set_error (error, SP_ERROR, SP_ERROR_REFUSED,
                   _ ("the move adds an error, so nothing was written (--force writes it anyway):%s"),
                   text->str);
      return FALSE;
    }

  if (added->len > 0)
    sp_result_note (
        result,
        g_dngettext (GETTEXT_PACKAGE, "the move adds a problem:%s", "the move adds problems:%s", added->len),
        text->str);
  return TRUE;
}

static void
append_summary (GString *out, SpDocument *document, const SpCost *before, guint n_moved)
{
  const SpCost *after = sp_document_get_cost (document);
  g_autofree char *time = sp_figures_format_time (document);
  g_autofree char *change = sp_figures_format_change (before, after, before->cycles, after->cycles);

  g_string_append_printf (
      out, g_dngettext (GETTEXT_PACKAGE, "Moved %u task.\n", "Moved %u tasks.\n", n_moved), n_moved);
  if (sp_cost_is_comparable (after) && !sp_workload_is_traffic_unknown (sp_document_get_workload (document)))
    g_string_append_printf (out, "%s: %s%s%s\n", _ ("Estimated time"), time, *change != '\0' ? "  " : "",
                            change);
}

/**
 * sp_document_move:
 * @self: a document
 * @pairs: (array zero-terminated=1): a task's name or a site as "x,y[,chip]", then the site that it goes to;
 * and so on
 * @options: (nullable): an `a{sv}`; a floating reference is taken
 * @error: return location for an error; %SP_ERROR_REFUSED names the smallest legal move that contains this
 * one
 *
 * Reverts any open proposal, and makes checked moves as `siteplan-cli move` does: in order, swapping with a
 * full site, as one undo step. They are refused if they add an error, unless the option `force` is true.
 * With `since-opened`, the errors of earlier edits count as added too.
 *
 * Returns: (transfer full): `tasks_moved`, with a note of any new problems; or %NULL, with nothing moved
 *
 * Since: 1.1
 */
SpResult *
sp_document_move (SpDocument *self, const char *const *pairs, GVariant *options, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self) && pairs != NULL, NULL);

  g_autoptr (GHashTable) texts
      = sp_call_options_read (options, (const char *[]){ "?force", "?since-opened", NULL }, error);
  g_autoptr (SpResult) result = sp_result_new ();
  g_autoptr (GArray) moves = NULL;
  SpCost before;

  if (texts == NULL)
    return NULL;

  sp_document_revert (self);
  before = *sp_document_get_cost (self);
  moves = find_moves (self, pairs, error);
  if (moves == NULL || !judge (self, moves, texts, result, error) || !sp_document_commit (self, NULL, error))
    {
      sp_document_revert (self);
      return NULL;
    }

  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  sp_json_write_uint (result->json, "tasks_moved", moves->len);
  sp_json_close (result->json);
  append_summary (result->text, self, &before, moves->len);
  return g_steal_pointer (&result);
}
