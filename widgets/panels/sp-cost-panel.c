#include "widgets/panels/sp-cost-panel.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/cost/sp-traffic.h"
#include "widgets/parts/sp-figures.h"
#include "widgets/parts/sp-sheet.h"

/* The distance is summed afresh each time, so past this many flows it waits for the drop. */
#define MAX_FLOWS_FOR_LIVE_DISTANCE 50000

#define DISTANCE_ROW SP_N_TOTALS

typedef struct
{
  GtkWidget *name;
  GtkInscription *value;
  GtkInscription *change;
} Row;

struct _SpCostPanel
{
  SpPanel parent_instance;

  GtkWidget *figures;
  GtkInscription *reference;
  GtkInscription *time;
  GtkInscription *time_change;
  GtkInscription *tokens;
  GtkInscription *cycles;
  GtkInscription *without_profiler;
  GtkInscription *trust;
  GtkInscription *limit;
  GtkInscription *pass;
  GtkInscription *interval;
  GtkGrid *totals;
  GtkWidget *no_traffic;
  GtkLabel *note;
  GtkWidget *problems;
  GtkImage *problems_icon;
  GtkInscription *problems_count;
  GtkWidget *assumptions_button;
  SpSheet *assumptions;

  Row rows[SP_N_TOTALS + 1];
  guint64 opened_distance;
  guint64 committed_distance;
};

G_DEFINE_FINAL_TYPE (SpCostPanel, sp_cost_panel, SP_TYPE_PANEL)

static SpTimedCost
get_reference (SpDocument *document, gboolean is_proposal)
{
  const SpTarget *target = is_proposal ? sp_document_get_target (document)
                                       : sp_placement_get_target (sp_document_get_opened (document));
  guint step = is_proposal ? sp_document_get_step (document) : 0;

  return (SpTimedCost){ *sp_document_get_step_cost (document, step),
                        sp_target_get_rates (target)->clock_ghz };
}

static const char *
describe_reference (SpDocument *document, const SpTimedCost *reference, gboolean is_proposal)
{
  if (!is_proposal && sp_document_get_step (document) == 0)
    return _ ("as opened");

  if (!sp_cost_is_comparable (&reference->cost) || reference->cost.has_cycle)
    return _ ("was incomplete");

  return is_proposal ? _ ("with this move") : _ ("since opening");
}

static char *
describe_cycles (SpDocument *document, guint phase)
{
  const SpPlacement *placement = sp_document_get_placement (document);
  g_autofree char *cycles = sp_figure_format_cycles (sp_document_get_cost (document)->cycles);
  guint64 measured = sp_document_get_measured_cycles (document);
  g_autofree char *detail = NULL;

  if (sp_document_get_cost (document)->is_pending)
    return g_strdup ("");

  if (phase != SP_ALL_PHASES)
    {
      g_autofree char *name = sp_workload_describe_phase (sp_placement_get_workload (placement), phase);

      detail = sp_format_time (sp_evaluator_get_cycles (sp_document_get_evaluator (document), phase),
                               sp_target_get_rates (sp_placement_get_target (placement))->clock_ghz);
      /* Translators: "7,310 cycles · Phase 2 takes 1.2 µs" */
      return g_strdup_printf (_ ("%s · %s takes %s"), cycles, name, detail);
    }

  if (measured == 0)
    return g_steal_pointer (&cycles);

  detail = sp_format_count (measured);
  /* Translators: "7,310 cycles · 7,120 measured" */
  return g_strdup_printf (_ ("%s · %s measured"), cycles, detail);
}

static char *
describe_without_profiler (const SpTimedCost *now)
{
  g_autofree char *time = sp_format_time (now->cost.cycles - now->cost.profiler_cycles, now->clock_ghz);

  return g_strdup_printf (_ ("%s without the profiler"), time);
}

static char *
describe_tokens (SpDocument *document)
{
  SpTokenRates rates = sp_evaluator_get_token_rates (sp_document_get_evaluator (document));
  g_autofree char *per_user = sp_format_rate (rates.per_user);
  g_autofree char *in_all = sp_format_rate (rates.in_all);

  /* Translators: "33.5 tokens/s a user · 1,072 in all" */
  return g_strdup_printf (_ ("%s tokens/s a user · %s in all"), per_user, in_all);
}

static SpPattern
get_pattern (SpDocument *document)
{
  return sp_evaluator_get_pattern (sp_document_get_evaluator (document));
}

static const SpAccuracy *
get_accuracy (SpDocument *document)
{
  return sp_target_get_accuracy (sp_document_get_target (document), get_pattern (document));
}

static gboolean
explain_trust_cb (SpPanel *panel, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  SpDocument *document = sp_panel_get_document (panel);
  g_autofree char *sentence = sp_accuracy_describe (get_accuracy (document), get_pattern (document),
                                                    sp_target_is_fitted (sp_document_get_target (document)));

  gtk_tooltip_set_text (tooltip, sentence);
  return TRUE;
}

static char *
describe_limit (SpDocument *document, guint phase)
{
  const SpCost *cost = sp_document_get_cost (document);
  SpBottleneck bottleneck = sp_evaluator_get_bottleneck (sp_document_get_evaluator (document), phase);
  g_autofree char *cause = NULL;

  if (cost->n_outside > 0)
    return g_strdup_printf (ngettext ("%u task is off the target, and its traffic is left out",
                                      "%u tasks are off the target, and their traffic is left out",
                                      cost->n_outside),
                            cost->n_outside);

  if (!sp_cost_is_comparable (cost))
    return g_strdup (_ ("Some traffic has no route, and is left out"));

  if (cost->has_cycle)
    return g_strdup (_ ("Some tasks wait for each other in a cycle, and one wait is left out"));

  if (cost->is_pending)
    return g_strdup (_ ("Working out the schedule…"));

  if (bottleneck.limit == SP_LIMIT_NOTHING)
    return g_strdup (_ ("Nothing is sent or computed yet"));

  cause = sp_bottleneck_describe (&bottleneck, sp_document_get_placement (document));
  return g_strdup_printf (_ ("Limited by %s"), cause);
}

/* Takes @time. */
static void
show_pace (GtkInscription *line,
           const char *name,
           char *time,
           SpBottleneck limit,
           const SpPlacement *placement)
{
  g_autofree char *cause
      = limit.limit != SP_LIMIT_NOTHING ? sp_bottleneck_describe (&limit, placement) : NULL;

  sp_figure_take_text (line, g_strdup_printf (cause != NULL ? "%s %s · %s" : "%s %s%s", name, time,
                                              cause != NULL ? cause : ""));
  g_free (time);
}

static gboolean
explain_pace_cb (GtkInscription *line,
                 int x,
                 int y,
                 gboolean by_keyboard,
                 GtkTooltip *tooltip,
                 const char *note)
{
  g_autofree char *text = g_strjoin ("\n", gtk_inscription_get_text (line), note, NULL);

  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
show_paces (SpCostPanel *self, const SpEvaluator *evaluator, SpTimedCost now)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);

  now.cost.cycles = now.cost.pass_cycles;
  if (gtk_widget_get_visible (GTK_WIDGET (self->pass)))
    show_pace (self->pass, _ ("One pass"), sp_figure_format (SP_FIGURE_TIME, &now),
               now.cost.is_pending ? (SpBottleneck){ SP_LIMIT_NOTHING }
                                   : sp_evaluator_find_pass_limit (evaluator),
               placement);

  if (gtk_widget_get_visible (GTK_WIDGET (self->interval)))
    {
      SpInterval interval = sp_evaluator_find_interval (evaluator);

      show_pace (self->interval, _ ("Interval"), sp_format_time (interval.cycles, now.clock_ghz),
                 interval.limit, placement);
    }
}

static void
show_distance (SpCostPanel *self, const SpPlacement *placement, gboolean is_proposal, gboolean is_comparable)
{
  const Row *row = &self->rows[DISTANCE_ROW];
  guint64 before = is_proposal ? self->committed_distance : self->opened_distance;
  guint64 distance;

  if (is_proposal
      && sp_workload_get_n_flows (sp_placement_get_workload (placement)) > MAX_FLOWS_FOR_LIVE_DISTANCE)
    {
      sp_figure_set_text (row->value, "…");
      sp_figure_set_text (row->change, "");
      return;
    }

  distance = is_proposal ? sp_traffic_sum_distances (placement) : self->committed_distance;
  sp_figure_take_text (row->value, sp_format_count (distance));
  sp_figure_show_difference (row->change, (double) (is_comparable ? before : distance), (double) distance);
}

/* This follows every motion of a drag, so it only sets the text of inscriptions. */
static void
show_figures (SpCostPanel *self)
{
  SpDocument *document = sp_panel_get_document (SP_PANEL (self));
  const SpPlacement *placement = sp_document_get_placement (document);
  guint phase = sp_view_state_get_overlay (sp_panel_get_state (SP_PANEL (self)))->phase;
  gsize n_moves;
  gboolean is_proposal = sp_document_get_proposal (document, &n_moves) != NULL;
  SpTimedCost before = get_reference (document, is_proposal);
  SpTimedCost now = { *sp_document_get_cost (document),
                      sp_target_get_rates (sp_placement_get_target (placement))->clock_ghz };

  sp_figure_set_text (self->reference, describe_reference (document, &before, is_proposal));
  sp_figure_take_text (self->time, sp_figure_format (SP_FIGURE_TIME, &now));
  sp_figure_show_change (self->time_change, SP_FIGURE_TIME, &before, &now);
  sp_figure_take_text (self->cycles, describe_cycles (document, phase));
  sp_figure_take_text (self->tokens, now.cost.is_pending || !sp_cost_is_comparable (&now.cost)
                                         ? g_strdup ("")
                                         : describe_tokens (document));
  sp_figure_take_text (self->without_profiler, describe_without_profiler (&now));
  sp_figure_take_text (self->trust, sp_accuracy_summarise (get_accuracy (document)));
  sp_figure_take_text (self->limit, describe_limit (document, phase));
  show_paces (self, sp_document_get_evaluator (document), now);

  for (guint total = 0; total < SP_N_TOTALS; total++)
    {
      sp_figure_take_text (self->rows[total].value, sp_figure_format (total, &now));
      sp_figure_show_change (self->rows[total].change, total, &before, &now);
    }

  if (!sp_target_is_routed (sp_placement_get_target (placement)))
    show_distance (self, placement, is_proposal,
                   sp_cost_is_comparable (&before.cost) && sp_cost_is_comparable (&now.cost));
}

static void
show_problems (SpCostPanel *self)
{
  const GPtrArray *problems = sp_view_state_get_problems (sp_panel_get_state (SP_PANEL (self)));
  guint n = problems != NULL ? problems->len : 0;
  gboolean has_error = n > 0 && sp_problems_find_error (problems) != NULL;
  const char *styles[] = { has_error ? "error" : "warning", NULL };
  const char *icon = has_error ? "dialog-error-symbolic" : "dialog-warning-symbolic";
  g_autofree char *summary = g_strdup_printf (ngettext ("%u problem", "%u problems", n), n);

  if (problems == NULL)
    sp_figure_set_text (self->problems_count, "…");
  else
    sp_figure_take_text (self->problems_count, n > 99 ? g_strdup ("99+") : sp_format_count (n));

  gtk_image_set_from_icon_name (self->problems_icon, n > 0 ? icon : "dialog-warning-symbolic");
  gtk_widget_set_css_classes (gtk_widget_get_parent (GTK_WIDGET (self->problems_icon)),
                              n > 0 ? styles : (const char *[]){ "dim-label", NULL });
  gtk_widget_set_tooltip_text (self->problems, summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->problems), GTK_ACCESSIBLE_PROPERTY_LABEL, summary,
                                  -1);
}

static void
set_row_visible (const Row *row, gboolean visible)
{
  gtk_widget_set_visible (row->name, visible);
  gtk_widget_set_visible (GTK_WIDGET (row->value), visible);
  gtk_widget_set_visible (GTK_WIDGET (row->change), visible);
}

static const char *
choose_note (const SpPlacement *placement, const SpCost *cost)
{
  if (sp_workload_is_traffic_unknown (sp_placement_get_workload (placement)))
    return _ ("It says where tasks are but not what they send, so there is no cost to show.");

  if (cost->is_lower_bound)
    return _ ("These figures are a lower bound: the file lacks some of the traffic.");

  if (!sp_target_is_routed (sp_placement_get_target (placement)))
    return sp_target_get_tasks_per_site (sp_placement_get_target (placement)) > 1
               ? _ ("On a chip, only sharing a site changes a load.")
               : _ ("On this target, distance on a chip changes no load.");

  return "";
}

/* Which rows there are depends on the target and the workload, never on the sites. */
static void
sp_cost_panel_refresh (SpPanel *panel)
{
  SpCostPanel *self = SP_COST_PANEL (panel);
  SpDocument *document = sp_panel_get_document (panel);
  const SpPlacement *placement = sp_document_get_placement (document);
  const GPtrArray *assumptions = sp_document_get_info (document)->assumptions;
  const SpWorkload *workload = sp_placement_get_workload (placement);
  gboolean has_traffic = !sp_workload_is_traffic_unknown (workload);
  gboolean is_routed = sp_target_is_routed (sp_placement_get_target (placement));

  gtk_widget_set_visible (self->figures, has_traffic);
  gtk_widget_set_visible (GTK_WIDGET (self->without_profiler),
                          sp_document_get_cost (document)->profiler_cycles > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->pass), sp_workload_get_iterations (workload) > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->interval),
                          sp_workload_get_iterations (workload) > 1
                              || sp_workload_get_schedule (workload) == SP_SCHEDULE_DATAFLOW);
  gtk_widget_set_visible (GTK_WIDGET (self->tokens), sp_workload_get_decode (workload) != NULL);
  gtk_widget_set_visible (self->no_traffic, !has_traffic);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "cost.explain", has_traffic);
  gtk_label_set_text (self->note, choose_note (placement, sp_document_get_cost (document)));
  gtk_widget_set_visible (GTK_WIDGET (self->note), *gtk_label_get_text (self->note) != '\0');

  for (guint total = 0; total < SP_N_TOTALS; total++)
    set_row_visible (&self->rows[total], sp_figure_applies (total, placement));
  set_row_visible (&self->rows[DISTANCE_ROW], !is_routed);

  if (!is_routed)
    {
      g_autoptr (SpPlacement) committed = sp_document_copy_placement (document);

      self->opened_distance = sp_traffic_sum_distances (sp_document_get_opened (document));
      self->committed_distance = sp_traffic_sum_distances (committed);
    }

  gtk_widget_set_visible (self->assumptions_button, assumptions->len > 0);
  sp_sheet_clear (self->assumptions);
  sp_sheet_add_texts (self->assumptions, _ ("Assumptions"), assumptions);

  show_figures (self);
  show_problems (self);
}

static void
document_changed_cb (SpCostPanel *self)
{
  if (!sp_panel_is_busy (SP_PANEL (self)))
    show_figures (self);
}

static void
explain_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpViewState *state = sp_panel_get_state (SP_PANEL (widget));

  if (!sp_view_state_focus_bottleneck (state))
    {
      sp_view_state_show_message (state, _ ("Nothing is sent or computed yet"));
      return;
    }

  sp_view_state_present (state, SP_PANE_WHY);
  sp_view_state_reveal (state);
}

static void
show_problems_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_view_state_present (sp_panel_get_state (SP_PANEL (widget)), SP_PANE_PROBLEMS);
}

static void
sp_cost_panel_class_init (SpCostPanelClass *klass)
{
  static const char *const stale_signals[] = { "overlay-changed", NULL };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SP_PANEL_CLASS (klass)->refresh = sp_cost_panel_refresh;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;

  g_type_ensure (SP_TYPE_SHEET);
  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-cost-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, figures);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, reference);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, time);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, time_change);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, tokens);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, cycles);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, without_profiler);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, trust);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, limit);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, pass);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, interval);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, totals);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, no_traffic);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, note);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, problems);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, problems_icon);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, problems_count);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, assumptions_button);
  gtk_widget_class_bind_template_child (widget_class, SpCostPanel, assumptions);

  gtk_widget_class_install_action (widget_class, "cost.explain", NULL, explain_action);
  gtk_widget_class_install_action (widget_class, "cost.show-problems", NULL, show_problems_action);
}

/* The figure on show is rounded. */
static gboolean
show_exact_total_cb (GtkWidget *value,
                     int x,
                     int y,
                     gboolean by_keyboard,
                     GtkTooltip *tooltip,
                     gpointer total)
{
  SpPanel *panel = SP_PANEL (gtk_widget_get_ancestor (value, SP_TYPE_COST_PANEL));
  g_autofree char *count = sp_format_count (
      sp_document_get_cost (sp_panel_get_document (panel))->totals[GPOINTER_TO_INT (total)]);

  gtk_tooltip_set_text (tooltip, count);
  return TRUE;
}

static void
add_row (SpCostPanel *self, int index, const char *name)
{
  static const char *const meanings[SP_N_TOTALS + 1] = {
    N_ ("The bytes of every flow, once, however many destinations it has"),
    N_ ("The bytes on every link within a chip, added up"),
    N_ ("The most bytes on one link within a chip, in one direction"),
    N_ ("The bytes on every cable between chips, added up"),
    N_ ("The most bytes on one cable between chips, in one direction"),
    N_ ("The bytes read from memory and written to it"),
    N_ ("The tiles that matmuls fetch from memory"),
    N_ ("The hops that collectives make within chips, there and back"),
    [DISTANCE_ROW] = N_ ("The steps from each sender to its farthest destination, added up"),
  };
  Row *row = &self->rows[index];
  g_autofree char *tooltip = g_strjoin ("\n", name, _ (meanings[index]), NULL);

  row->name = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                            PANGO_ELLIPSIZE_END, "max-width-chars", 8, NULL);
  row->value = sp_figure_new (9);
  row->change = sp_figure_new (9);
  gtk_widget_set_tooltip_text (row->name, tooltip);
  gtk_widget_set_has_tooltip (GTK_WIDGET (row->value), index != DISTANCE_ROW);
  g_signal_connect (row->value, "query-tooltip", G_CALLBACK (show_exact_total_cb), GINT_TO_POINTER (index));
  gtk_widget_add_css_class (row->name, "dim-label");
  gtk_widget_add_css_class (GTK_WIDGET (row->change), "caption");

  gtk_grid_attach (self->totals, row->name, 0, index, 1, 1);
  gtk_grid_attach (self->totals, GTK_WIDGET (row->value), 1, index, 1, 1);
  gtk_grid_attach (self->totals, GTK_WIDGET (row->change), 2, index, 1, 1);
}

static void
sp_cost_panel_init (SpCostPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->trust, "query-tooltip", G_CALLBACK (explain_trust_cb), self);
  g_signal_connect (self->pass, "query-tooltip", G_CALLBACK (explain_pace_cb),
                    _ ("The time that one input takes from start to end, and what limits it"));
  g_signal_connect (self->interval, "query-tooltip", G_CALLBACK (explain_pace_cb),
                    _ ("The time from one input to the next as they stream through, and what limits it"));

  for (int total = 0; total < SP_N_TOTALS; total++)
    add_row (self, total, sp_total_get_label (total));
  add_row (self, DISTANCE_ROW, _ ("Manhattan distance"));
}

GtkWidget *
sp_cost_panel_new (SpViewState *state)
{
  GtkWidget *self = sp_panel_new (SP_TYPE_COST_PANEL, state);

  sp_panel_watch (SP_PANEL (self), "document-changed", G_CALLBACK (document_changed_cb));
  sp_panel_watch (SP_PANEL (self), "problems-changed", G_CALLBACK (show_problems));

  return self;
}
