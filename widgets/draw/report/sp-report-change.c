/* What a report says of the change from an older file. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/base/sp-units.h"
#include "model/compare/sp-comparison.h"
#include "widgets/draw/report/sp-report-sections.h"

/* Takes @from and @to. Traffic that is left out is no saving. */
static void
add_figure (SpHtml *html,
            const SpComparison *comparison,
            const char *label,
            char *from,
            char *to,
            const double values[2])
{
  g_autofree char *change = sp_format_change (values[0], values[1]);

  sp_html_add_row (html, label, from, to, sp_comparison_is_fair (comparison) ? change : "");
  g_free (from);
  g_free (to);
}

static void
add_tokens (SpHtml *html, const SpComparison *comparison, const char *label, double before, double after)
{
  if (!isnan (before) || !isnan (after))
    add_figure (html, comparison, label, sp_format_rate (before), sp_format_rate (after),
                (const double[]){ before, after });
}

static void
add_figures (SpHtml *html, const SpComparison *comparison)
{
  const SpCost *a = &comparison->before;
  const SpCost *b = &comparison->after;
  double times[] = { comparison->nanoseconds_before, comparison->nanoseconds_after };

  sp_html_begin_table (html, "tnnc", _ ("Figure"), _ ("Before"), _ ("After"), _ ("Change"));
  add_tokens (html, comparison, _ ("Tokens per second per user"), comparison->tokens_before.per_user,
              comparison->tokens_after.per_user);
  add_tokens (html, comparison, _ ("Tokens per second in all"), comparison->tokens_before.in_all,
              comparison->tokens_after.in_all);
  add_figure (html, comparison, _ ("Estimated time"), sp_format_time (times[0], 1),
              sp_format_time (times[1], 1), times);
  for (SpTotal total = 0; total < SP_N_TOTALS; total++)
    if (a->totals[total] > 0 || b->totals[total] > 0)
      add_figure (html, comparison, sp_total_get_label (total), sp_format_total (a, total),
                  sp_format_total (b, total),
                  (const double[]){ (double) a->totals[total], (double) b->totals[total] });
  sp_html_end_table (html, 0);

  if (!sp_comparison_is_fair (comparison))
    sp_html_add (html, "p", "caution", _ ("Some of these figures are incomplete, so no change is given."));
}

static void
add_tasks (SpHtml *html, const SpComparison *comparison, const SpWorkload *workload)
{
  guint n_changed = comparison->moved->len + comparison->removed->len + comparison->added->len;

  if (n_changed == 0)
    {
      sp_html_add (html, "p", NULL, _ ("No task moved."));
      return;
    }

  sp_html_begin_table (html, "ttt", _ ("Task"), _ ("Before"), _ ("After"));
  for (guint i = 0; i < MIN (comparison->moved->len, SP_HTML_MAX_ROWS); i++)
    {
      const SpMoved *move = &g_array_index (comparison->moved, SpMoved, i);
      g_autofree char *task = sp_workload_describe_task (workload, move->task);
      g_autofree char *from = sp_site_describe (move->from);
      g_autofree char *to = sp_site_describe (move->to);

      sp_html_add_row (html, task, from, to);
    }
  for (guint i = 0; i < MIN (comparison->removed->len, SP_HTML_MAX_ROWS); i++)
    sp_html_add_row (html, comparison->removed->pdata[i], "", _ ("removed"));
  for (guint i = 0; i < MIN (comparison->added->len, SP_HTML_MAX_ROWS); i++)
    sp_html_add_row (html, comparison->added->pdata[i], "", _ ("added"));
  sp_html_end_table (html, n_changed);
}

static void
add_tensors (SpHtml *html, const GArray *moves)
{
  if (moves->len == 0)
    return;

  sp_html_begin_table (html, "ttt", _ ("Tensor"), _ ("Before"), _ ("After"));
  for (guint i = 0; i < MIN (moves->len, SP_HTML_MAX_ROWS); i++)
    {
      const SpTensorMove *move = &g_array_index (moves, SpTensorMove, i);

      sp_html_add_row (html, move->name, move->from, move->to);
    }
  sp_html_end_table (html, moves->len);
}

static void
add_problems (SpHtml *html, const char *heading, const GPtrArray *problems)
{
  if (problems->len == 0)
    return;

  sp_html_add (html, "h3", NULL, heading);
  sp_report_add_problems (html, problems);
}

gboolean
sp_report_add_change (SpHtml *html, SpDocument *old, SpDocument *document, GError **error)
{
  g_autoptr (SpComparison) comparison = sp_comparison_new (old, document);
  g_autofree char *name = sp_report_name_file (old);

  sp_html_take (html, "h2", NULL, g_strdup_printf (_ ("Change against %s"), name));
  if (!sp_comparison_differs (comparison))
    {
      sp_html_add (html, "p", NULL, _ ("No differences."));
      return TRUE;
    }

  if (comparison->target_differs)
    sp_html_take (html, "p", NULL,
                  g_strdup_printf (_ ("The targets differ: %s and %s."),
                                   sp_target_get_label (sp_document_get_target (old)),
                                   sp_target_get_label (sp_document_get_target (document))));
  if (comparison->workload_differs)
    sp_html_add (html, "p", NULL, _ ("The workloads differ."));
  if (comparison->pins_differ)
    sp_html_add (html, "p", NULL, _ ("Different tasks are pinned."));
  if (comparison->has_traffic)
    add_figures (html, comparison);

  if (!sp_report_add_picture (html, document, old, SP_VIEW_PLACEMENT,
                              _ ("The tasks that moved, and the change in each link’s load"), error))
    return FALSE;

  add_tasks (html, comparison, sp_document_get_workload (document));
  add_tensors (html, comparison->tensors_moved);
  add_problems (html, _ ("Problems gained"), comparison->problems_gained);
  add_problems (html, _ ("Problems lost"), comparison->problems_lost);
  return TRUE;
}
