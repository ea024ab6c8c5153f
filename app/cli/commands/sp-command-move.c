#include <glib/gi18n.h>

#include "app/cli/sp-command.h"
#include "app/cli/sp-report.h"
#include "model/base/sp-spelling.h"
#include "model/constraints/sp-constraint.h"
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
find_moves (SpDocument *document, const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpPlacement) copy = sp_document_copy_placement (document);

  for (guint i = 1; i < invocation->n_operands; i += 2)
    if (!apply_pair (copy, invocation->operands[i], invocation->operands[i + 1], error))
      {
        g_prefix_error (error, "%s: ", invocation->operands[0]);
        return NULL;
      }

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
      g_string_append_printf (text,
                              ngettext ("The smallest legal move that contains it takes %s (%u task).",
                                        "The smallest legal move that contains it takes %s (%u tasks).",
                                        legal->len),
                              description, legal->len);
      if (legal->len <= MAX_SUGGESTED_MOVES)
        append_pairs (text, sp_placement_get_workload (before), legal);
    }
}

/* Commits @moves and notes the problems that they and --placement add, or refuses them. */
static gboolean
commit (const SpInvocation *invocation, SpDocument *document, const GArray *moves, GError **error)
{
  g_autoptr (SpPlacement) before = sp_document_copy_placement (document);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) added = NULL;
  g_autoptr (GError) refusal = NULL;

  sp_document_propose (document, (const SpMove *) moves->data, moves->len);
  if (!sp_document_commit (document, NULL, &refusal))
    {
      append_legal_move (text, before, moves);
      g_set_error (error, SP_ERROR, SP_ERROR_REFUSED, "%s: %s%s", invocation->operands[0], refusal->message,
                   text->str);
      return FALSE;
    }

  added = sp_report_find_added_problems (document);
  sp_report_append_problems (text, added);
  if (sp_problems_find_error (added) != NULL && !invocation->force)
    {
      /* The error may be that of --placement, which no larger move would mend. */
      if (invocation->placement == NULL)
        append_legal_move (text, before, moves);
      g_set_error (error, SP_ERROR, SP_ERROR_REFUSED,
                   _ ("%s: the move adds an error, so nothing was written (--force writes it anyway):%s"),
                   invocation->operands[0], text->str);
      return FALSE;
    }

  if (added->len > 0)
    g_ptr_array_add (invocation->notes,
                     g_strdup_printf (ngettext ("%s: the move adds a problem:%s",
                                                "%s: the move adds problems:%s", added->len),
                                      invocation->operands[0], text->str));
  return TRUE;
}

static void
print_summary (SpDocument *document, const SpCost *before, guint n_moved)
{
  const SpCost *after = sp_document_get_cost (document);
  g_autofree char *time = sp_report_format_time (document);
  g_autofree char *change = sp_report_format_change (before, after, before->cycles, after->cycles);

  g_print (ngettext ("Moved %u task.\n", "Moved %u tasks.\n", n_moved), n_moved);
  if (sp_cost_is_comparable (after) && !sp_workload_is_traffic_unknown (sp_document_get_workload (document)))
    g_print ("%s: %s%s%s\n", _ ("Estimated time"), time, *change != '\0' ? "  " : "", change);
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GArray) moves = NULL;
  SpCost before;

  if (invocation->n_operands % 2 == 0)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("“%s” has no site to go to"),
                   invocation->operands[invocation->n_operands - 1]);
      return SP_EXIT_FAILED;
    }

  document = sp_invocation_open (invocation, invocation->operands[0], error);
  moves = document != NULL ? find_moves (document, invocation, error) : NULL;
  if (moves == NULL)
    return SP_EXIT_FAILED;

  before = *sp_document_get_cost (document);
  if (!commit (invocation, document, moves, error))
    return SP_EXIT_FOUND;

  if (!sp_invocation_save (invocation, document, sp_files_get_save_format (document), error))
    return SP_EXIT_FAILED;

  if (!sp_invocation_writes_to_stdout (invocation))
    print_summary (document, &before, moves->len);
  return SP_EXIT_DONE;
}

const SpCommand sp_command_move = {
  .name = "move",
  .usage = N_ ("FILE FROM TO [FROM TO…] -o OUT"),
  .summary = N_ ("Move tasks to other sites"),
  .description = N_ ("FROM is a task’s name or a site, x,y[,chip], and TO is a site. The moves are\n"
                     "made in order, and a full site swaps. If the final result has an error that\n"
                     "FILE did not have, the exit status is 1 and nothing is written without --force."),
  .min_operands = 3,
  .max_operands = G_MAXUINT,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT,
  .run = run,
};
