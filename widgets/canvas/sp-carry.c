#include "widgets/canvas/sp-carry.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/constraints/sp-constraint.h"
#include "model/placement/sp-arrange.h"
#include "widgets/parts/sp-figures.h"

SpCarry *
sp_carry_new (SpDocument *document, const SpTaskId *tasks, gsize n_tasks, SpSite from)
{
  SpCarry *self = g_new0 (SpCarry, 1);

  sp_document_revert (document);
  self->document = document;
  self->committed = sp_document_copy_placement (document);
  self->before = *sp_document_get_cost (document);
  self->tasks = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SpTaskId)), tasks, (guint) n_tasks);
  self->twins = sp_constraints_find_twins (self->committed, FALSE);
  self->from = self->to = from;

  return self;
}

static void
forget_site (SpCarry *self)
{
  g_clear_pointer (&self->refusal, g_free);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  self->n_displaced = 0;
  self->is_repeated = FALSE;
}

void
sp_carry_free (SpCarry *self)
{
  forget_site (self);
  g_array_unref (self->tasks);
  g_free (self->twins);
  sp_placement_unref (self->committed);
  g_free (self);
}

static const char *
name_task (const SpCarry *self, SpTaskId task)
{
  return sp_workload_get_task_title (sp_placement_get_workload (self->committed), task);
}

static char *
find_refusal (const SpCarry *self, const GArray *moves)
{
  if (moves == NULL)
    return g_strdup (_ ("Part of the selection would pass the edge of the chip"));

  for (guint i = self->tasks->len; i < moves->len; i++)
    if (sp_placement_is_pinned (self->committed, g_array_index (moves, SpMove, i).task))
      return g_strdup_printf (_ ("“%s” is pinned here. Unpin it to swap with it."),
                              name_task (self, g_array_index (moves, SpMove, i).task));

  return NULL;
}

void
sp_carry_move (SpCarry *self, SpSite to)
{
  g_autoptr (GArray) moves = NULL;
  guint n_own = 0;

  forget_site (self);
  self->to = to;

  if (!sp_site_equal (to, self->from))
    {
      moves = sp_arrange_translate (self->committed, (const SpTaskId *) self->tasks->data, self->tasks->len,
                                    self->from, to);
      n_own = moves != NULL ? moves->len : 0;
      moves = sp_constraints_repeat (self->committed, self->twins, moves);
      self->refusal = find_refusal (self, moves);
    }

  if (moves == NULL || self->refusal != NULL)
    {
      sp_document_revert (self->document);
      return;
    }

  self->is_repeated = moves->len > n_own;
  self->n_displaced = n_own - self->tasks->len;
  if (self->n_displaced > 0)
    self->displaced = g_array_index (moves, SpMove, self->tasks->len).task;

  sp_document_propose (self->document, (const SpMove *) moves->data, moves->len);
  self->problems = sp_document_check_proposal (self->document);
}

static void
clear_remark (gpointer remark)
{
  g_free (((SpCarryLine *) remark)->text);
}

/* Takes @text. */
static void
remark (GArray *remarks, SpInk ink, char *text) // NOLINT(readability-non-const-parameter): the array frees it
{
  SpCarryLine line = { text, ink };

  g_array_append_val (remarks, line);
}

static void
remark_on_change (GArray *remarks, const char *figure, double before, double after)
{
  g_autofree char *change = sp_format_change (before, after);

  if (change[0] == '\0')
    /* Translators: a figure, such as "7.31 µs" or "Byte-hops", that a move leaves as it is. */
    remark (remarks, SP_INK_FAINT_TEXT, g_strdup_printf (_ ("%s  no change"), figure));
  else
    remark (remarks, after < before ? SP_INK_BETTER : SP_INK_WORSE,
            g_strdup_printf ("%s  %s", figure, change));
}

static void
remark_on_cost (const SpCarry *self, GArray *remarks)
{
  SpTimedCost after = { *sp_document_get_cost (self->document),
                        sp_target_get_rates (sp_placement_get_target (self->committed))->clock_ghz };
  SpInk ink = after.cost.cycles < self->before.cycles ? SP_INK_BETTER : SP_INK_WORSE;

  if (sp_workload_is_traffic_unknown (sp_placement_get_workload (self->committed)))
    {
      remark (remarks, SP_INK_TEXT, sp_site_describe (self->to));
      return;
    }

  if (after.cost.cycles == self->before.cycles || !sp_figure_times_compare (&self->before, &after.cost))
    ink = SP_INK_TEXT;

  remark (remarks, ink, sp_figure_describe_time (&self->before, &after));
  if (sp_cost_is_comparable (&self->before) && sp_cost_is_comparable (&after.cost))
    remark_on_change (remarks, sp_total_get_label (SP_TOTAL_BYTE_HOPS),
                      (double) self->before.totals[SP_TOTAL_BYTE_HOPS],
                      (double) after.cost.totals[SP_TOTAL_BYTE_HOPS]);
}

static void
remark_on_problems (const GPtrArray *problems, GArray *remarks)
{
  const SpProblem *first = problems->pdata[0];
  guint more = problems->len - 1;

  remark (remarks, first->severity == SP_SEVERITY_ERROR ? SP_INK_ERROR : SP_INK_WARNING,
          g_strdup (first->message));
  if (more > 0)
    remark (remarks, SP_INK_FAINT_TEXT,
            g_strdup_printf (ngettext ("And %u more problem", "And %u more problems", more), more));
}

GArray *
sp_carry_describe (const SpCarry *self)
{
  GArray *remarks = g_array_new (FALSE, FALSE, sizeof (SpCarryLine));

  g_array_set_clear_func (remarks, clear_remark);

  if (self->refusal != NULL)
    {
      remark (remarks, SP_INK_TEXT, g_strdup (_ ("Cannot drop here")));
      remark (remarks, SP_INK_ERROR, g_strdup (self->refusal));
    }
  else if (self->problems == NULL)
    remark (
        remarks, SP_INK_TEXT,
        self->tasks->len == 1
            ? g_strdup_printf (_ ("Moving “%s”"), name_task (self, g_array_index (self->tasks, SpTaskId, 0)))
            : g_strdup_printf (ngettext ("Moving %u task", "Moving %u tasks", self->tasks->len),
                               self->tasks->len));
  else
    remark_on_cost (self, remarks);

  if (self->n_displaced > 0)
    remark (remarks, SP_INK_FAINT_TEXT,
            self->n_displaced == 1
                ? g_strdup_printf (_ ("Swaps with “%s”"), name_task (self, self->displaced))
                : g_strdup_printf (ngettext ("Swaps with %u task", "Swaps with %u tasks", self->n_displaced),
                                   self->n_displaced));

  if (self->is_repeated)
    remark (remarks, SP_INK_FAINT_TEXT, g_strdup (_ ("Repeats on the group’s other chips")));

  if (self->problems != NULL && self->problems->len > 0)
    remark_on_problems (self->problems, remarks);

  return remarks;
}
