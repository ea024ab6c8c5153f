#include "widgets/panels/sp-comparison-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/sp-units.h"
#include "model/compare/sp-comparison.h"
#include "widgets/parts/sp-figures.h"
#include "widgets/parts/sp-sheet.h"

struct _SpComparisonPanel
{
  SpPanel parent_instance;

  GtkWidget *invitation;
  GtkWidget *results;
  GtkLabel *title;
  GtkGrid *figures;
  SpSheet *sheet;
};

/* Snapshots, for the worker. */
typedef struct
{
  SpDocument *before;
  SpDocument *after;
} Pair;

G_DEFINE_FINAL_TYPE (SpComparisonPanel, sp_comparison_panel, SP_TYPE_PANEL)

static void
pair_free (Pair *pair)
{
  g_object_unref (pair->before);
  g_object_unref (pair->after);
  g_free (pair);
}

static void
compare_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Pair *pair = data;

  g_task_return_pointer (task, sp_comparison_new (pair->before, pair->after),
                         (GDestroyNotify) sp_comparison_free);
}

static GtkInscription *
add_cell (GtkGrid *grid, int column, int line, const char *text, const char *style)
{
  GtkInscription *cell = sp_figure_new (9);

  sp_figure_set_text (cell, text);
  gtk_widget_set_valign (GTK_WIDGET (cell), GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (GTK_WIDGET (cell), style);
  gtk_grid_attach (grid, GTK_WIDGET (cell), column, line, 1, 1);

  return cell;
}

/* Returns the cell for the change. */
static GtkInscription *
add_line (GtkGrid *grid, int line, const char *name, const char *old, const char *new)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 8, NULL);

  gtk_widget_set_css_classes (label, (const char *[]){ "caption", "dim-label", NULL });
  gtk_grid_attach (grid, label, 0, line, 1, 1);
  add_cell (grid, 1, line, old, "caption");
  add_cell (grid, 2, line, new, "caption");
  return add_cell (grid, 3, line, "", "caption");
}

static void
add_figure (GtkGrid *grid, int line, guint figure, const SpTimedCost *before, const SpTimedCost *after)
{
  const char *name = figure == SP_FIGURE_TIME ? _ ("Time") : sp_total_get_label (figure);
  g_autofree char *old = sp_figure_format (figure, before);
  g_autofree char *new = sp_figure_format (figure, after);

  sp_figure_show_change (add_line (grid, line, name, old, new), figure, before, after);
}

/* Its change is that of the time, above it. */
static void
add_tokens (GtkGrid *grid, int line, double before, double after)
{
  g_autofree char *old = sp_format_rate (before);
  g_autofree char *new = sp_format_rate (after);

  if (!isnan (before) || !isnan (after))
    add_line (grid, line, _ ("Tokens/s per User"), old, new);
}

static void
show_figures (SpComparisonPanel *self,
              const SpComparison *comparison,
              const SpPlacement *old,
              const SpPlacement *new)
{
  SpTimedCost before = { comparison->before, sp_target_get_rates (sp_placement_get_target (old))->clock_ghz };
  SpTimedCost after = { comparison->after, sp_target_get_rates (sp_placement_get_target (new))->clock_ghz };

  add_cell (self->figures, 1, 0, _ ("Before"), "caption");
  add_cell (self->figures, 2, 0, _ ("Now"), "caption");
  add_cell (self->figures, 3, 0, _ ("Change"), "caption");
  add_figure (self->figures, 1, SP_FIGURE_TIME, &before, &after);
  add_tokens (self->figures, 2, comparison->tokens_before.per_user, comparison->tokens_after.per_user);

  for (int total = 0; total < SP_N_TOTALS; total++)
    if (sp_figure_applies (total, old) || sp_figure_applies (total, new))
      add_figure (self->figures, 3 + total, total, &before, &after);

  if (!sp_cost_is_comparable (&before.cost))
    sp_sheet_add_note (self->sheet, _ ("The earlier figures are incomplete, so no change is given."));
}

static void
add_problems (SpSheet *sheet, const char *heading, const GPtrArray *problems)
{
  sp_sheet_begin_list (sheet, heading);
  for (guint i = 0; i < MIN (problems->len, SP_SHEET_MAX_ROWS); i++)
    {
      const SpProblem *problem = g_ptr_array_index (problems, i);

      sp_sheet_add_row (sheet, problem->code, problem->message, NULL);
    }
  sp_sheet_end_list (sheet, problems->len);
}

static void
add_moved (SpSheet *sheet, const SpWorkload *workload, const GArray *moved)
{
  g_autofree char *count = sp_format_count (moved->len);
  g_autofree char *heading
      = g_strdup_printf (ngettext ("%s task moved", "%s tasks moved", moved->len), count);

  if (moved->len == 0)
    sp_sheet_add_note (sheet, _ ("No task moved."));

  sp_sheet_begin_list (sheet, heading);
  for (guint i = 0; i < MIN (moved->len, SP_SHEET_MAX_ROWS); i++)
    {
      const SpMoved *move = &g_array_index (moved, SpMoved, i);
      g_autofree char *from = sp_site_to_string (move->from);
      g_autofree char *to = sp_site_to_string (move->to);
      g_autofree char *way = g_strdup_printf ("%s → %s", from, to);
      GtkActionable *row
          = sp_sheet_add_row (sheet, sp_workload_get_task_title (workload, move->task), NULL, way);

      sp_sheet_set_action (row, "panel.select", g_variant_new_uint32 (move->task));
    }
  sp_sheet_end_list (sheet, moved->len);
}

static void
add_tensors (SpSheet *sheet, const GArray *moves)
{
  sp_sheet_begin_list (sheet, _ ("Tensors in another memory"));
  for (guint i = 0; i < MIN (moves->len, SP_SHEET_MAX_ROWS); i++)
    {
      const SpTensorMove *move = &g_array_index (moves, SpTensorMove, i);
      g_autofree char *way = g_strdup_printf ("%s → %s", move->from, move->to);

      sp_sheet_add_row (sheet, move->name, way, NULL);
    }
  sp_sheet_end_list (sheet, moves->len);
}

static void
sp_comparison_panel_finish (SpPanel *panel, GTask *task)
{
  SpComparisonPanel *self = SP_COMPARISON_PANEL (panel);
  const Pair *pair = g_task_get_task_data (task);
  const SpPlacement *old = sp_document_get_placement (pair->before);
  const SpPlacement *new = sp_document_get_placement (pair->after);
  g_autoptr (SpComparison) comparison = g_task_propagate_pointer (task, NULL);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->figures))) != NULL)
    gtk_grid_remove (self->figures, child);
  sp_sheet_clear (self->sheet);

  if (!comparison->has_traffic)
    sp_sheet_add_note (self->sheet, _ ("A file with no traffic has no figures to compare."));
  else
    show_figures (self, comparison, old, new);

  if (comparison->target_differs)
    sp_sheet_add_note (self->sheet, _ ("The targets differ."));
  if (comparison->workload_differs)
    sp_sheet_add_note (self->sheet, _ ("The workloads differ."));
  if (comparison->pins_differ)
    sp_sheet_add_note (self->sheet, _ ("The pins differ."));

  add_problems (self->sheet, _ ("Problems gained"), comparison->problems_gained);
  add_problems (self->sheet, _ ("Problems lost"), comparison->problems_lost);
  add_moved (self->sheet, sp_placement_get_workload (new), comparison->moved);
  add_tensors (self->sheet, comparison->tensors_moved);
  sp_sheet_add_texts (self->sheet, _ ("Tasks added"), comparison->added);
  sp_sheet_add_texts (self->sheet, _ ("Tasks removed"), comparison->removed);
}

static char *
describe_baseline (SpDocument *baseline, SpDocument *document)
{
  GFile *file = sp_document_get_info (baseline)->file;
  GFile *own_file = sp_document_get_info (document)->file;
  g_autofree char *path = NULL;

  if (file == NULL || (own_file != NULL && g_file_equal (file, own_file)))
    return g_strdup (_ ("Opened state"));

  path = g_file_get_basename (file);
  return g_filename_display_name (path);
}

static void
sp_comparison_panel_refresh (SpPanel *panel)
{
  SpComparisonPanel *self = SP_COMPARISON_PANEL (panel);
  SpDocument *baseline = sp_view_state_get_baseline (sp_panel_get_state (panel));
  g_autofree char *title = NULL;
  Pair *pair;

  gtk_widget_set_visible (self->invitation, baseline == NULL);
  gtk_widget_set_visible (self->results, baseline != NULL);
  if (baseline == NULL)
    return;

  title = describe_baseline (baseline, sp_panel_get_document (panel));
  gtk_label_set_text (self->title, title);

  pair = g_new (Pair, 1);
  *pair = (Pair){ sp_document_snapshot (baseline), sp_document_snapshot (sp_panel_get_document (panel)) };
  sp_panel_run (panel, compare_in_thread, pair, (GDestroyNotify) pair_free);
}

static void
stop_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_view_state_set_baseline (sp_panel_get_state (SP_PANEL (widget)), NULL);
}

static void
sp_comparison_panel_class_init (SpComparisonPanelClass *klass)
{
  static const char *const stale_signals[] = { "overlay-changed", NULL };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SP_PANEL_CLASS (klass)->refresh = sp_comparison_panel_refresh;
  SP_PANEL_CLASS (klass)->finish = sp_comparison_panel_finish;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;

  g_type_ensure (SP_TYPE_SHEET);
  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-comparison-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpComparisonPanel, invitation);
  gtk_widget_class_bind_template_child (widget_class, SpComparisonPanel, results);
  gtk_widget_class_bind_template_child (widget_class, SpComparisonPanel, title);
  gtk_widget_class_bind_template_child (widget_class, SpComparisonPanel, figures);
  gtk_widget_class_bind_template_child (widget_class, SpComparisonPanel, sheet);

  gtk_widget_class_install_action (widget_class, "comparison.stop", NULL, stop_action);
}

static void
sp_comparison_panel_init (SpComparisonPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sp_comparison_panel_new (SpViewState *state)
{
  return sp_panel_new (SP_TYPE_COMPARISON_PANEL, state);
}
