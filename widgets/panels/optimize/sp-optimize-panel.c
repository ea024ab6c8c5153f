#include "widgets/panels/optimize/sp-optimize-panel.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "widgets/panels/optimize/sp-optimize-curve.h"
#include "widgets/panels/optimize/sp-optimize-run.h"
#include "widgets/parts/sp-figures.h"

#define POLL_MILLISECONDS 100

enum
{
  SCOPE_ALL,
  SCOPE_SELECTION,
};

struct _SpOptimizePanel
{
  SpPanel parent_instance;

  GtkWidget *settings;
  GtkDropDown *scope;
  GtkDropDown *objective;
  GtkDropDown *duration;
  GtkWidget *kept_label;
  GtkDropDown *kept; /* after the first, in the order of SpRuleKind */
  GtkCheckButton *keep_implied;
  GtkCheckButton *allow_fabric;
  GtkCheckButton *choose_nocs;
  GtkWidget *start;
  GtkLabel *status;
  GtkWidget *result;
  GtkLabel *value;
  GtkInscription *change;
  SpOptimizeCurve *curve;
  GtkProgressBar *progress_bar;
  GtkWidget *stop;
  GtkWidget *keep;

  SpOptimizeRun *run; /* from Start until Keep or Discard */
  guint poll_source;
  guint32 n_runs; /* the seed: starting again is another try, not the same one */
};

G_DEFINE_FINAL_TYPE (SpOptimizePanel, sp_optimize_panel, SP_TYPE_PANEL)

static guint finished_signal;

static SpViewState *
get_state (SpOptimizePanel *self)
{
  return sp_panel_get_state (SP_PANEL (self));
}

static gsize
count_chosen_tasks (SpOptimizePanel *self)
{
  gsize n_tasks
      = sp_placement_get_n_tasks (sp_document_get_placement (sp_panel_get_document (SP_PANEL (self))));

  if (gtk_drop_down_get_selected (self->scope) == SCOPE_SELECTION)
    sp_view_state_get_selection (get_state (self), &n_tasks);

  return n_tasks;
}

static void
update_actions (SpOptimizePanel *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean has_run = self->run != NULL;
  gboolean is_searching = has_run && sp_optimize_run_is_searching (self->run);

  gtk_widget_action_set_enabled (widget, "optimize.start", !has_run && count_chosen_tasks (self) > 0);
  gtk_widget_action_set_enabled (widget, "optimize.stop", is_searching);
  gtk_widget_action_set_enabled (widget, "optimize.keep", has_run && !is_searching);
  gtk_widget_action_set_enabled (widget, "optimize.discard", has_run);

  gtk_widget_set_visible (self->settings, !has_run);
  gtk_widget_set_visible (self->start, !has_run);
  gtk_widget_set_visible (self->result, has_run);
  gtk_widget_set_visible (self->stop, is_searching);
  gtk_widget_set_visible (self->keep, !is_searching);
}

static void
describe_choice (SpOptimizePanel *self)
{
  gsize n_tasks = count_chosen_tasks (self);
  g_autofree char *count = sp_format_count (n_tasks);
  g_autofree char *text = g_strdup_printf (
      ngettext ("Finds a site for %s task, unless it is pinned. The rest stay where they are.",
                "Finds sites for %s tasks. Pinned tasks stay where they are.", n_tasks),
      count);

  if (self->run == NULL)
    gtk_label_set_text (self->status, n_tasks > 0 ? text : _ ("Select the tasks to place."));
  update_actions (self);
}

static gboolean
has_recorded_flows (const SpWorkload *workload)
{
  for (guint i = 0; i < sp_workload_get_n_flows (workload); i++)
    if (sp_workload_flow (workload, i)->recorded_on_chip)
      return TRUE;

  return FALSE;
}

static void
show_constraint_choices (SpOptimizePanel *self, const SpWorkload *workload)
{
  gboolean has_group = FALSE;
  gboolean has_implied = FALSE;

  for (SpTaskId task = 0; !has_group && task < sp_workload_get_n_tasks (workload); task++)
    has_group = sp_workload_task (workload, task)->group != NULL;
  for (guint i = 0; i < sp_workload_get_n_rules (workload); i++)
    has_implied |= sp_workload_rule (workload, i)->is_implied;

  gtk_widget_set_visible (self->kept_label, has_group);
  gtk_widget_set_visible (GTK_WIDGET (self->kept), has_group);
  gtk_widget_set_visible (GTK_WIDGET (self->keep_implied), has_implied);
}

static void
sp_optimize_panel_refresh (SpPanel *panel)
{
  SpOptimizePanel *self = SP_OPTIMIZE_PANEL (panel);
  const SpPlacement *placement = sp_document_get_placement (sp_panel_get_document (panel));

  show_constraint_choices (self, sp_placement_get_workload (placement));
  gtk_widget_set_visible (GTK_WIDGET (self->allow_fabric),
                          sp_target_get_n_chips (sp_placement_get_target (placement)) > 1
                              && has_recorded_flows (sp_placement_get_workload (placement)));
  gtk_widget_set_visible (GTK_WIDGET (self->choose_nocs),
                          sp_target_n_nocs (sp_placement_get_target (placement)) > 1
                              && sp_document_get_origin (sp_panel_get_document (panel)) == NULL);
  describe_choice (self);
}

/* The run leaves the panel before it touches the document, whose change would otherwise come back to it. */
static SpOptimizeRun *
take_run (SpOptimizePanel *self)
{
  SpOptimizeRun *run = g_steal_pointer (&self->run);

  g_clear_handle_id (&self->poll_source, g_source_remove);
  describe_choice (self);
  return run;
}

static void
show_status (SpOptimizePanel *self, const SpPlacerStatus *status)
{
  const SpTarget *target = sp_document_get_target (sp_panel_get_document (SP_PANEL (self)));
  g_autofree char *value = gtk_drop_down_get_selected (self->objective) != SP_OBJECTIVE_BYTE_HOPS
                               ? sp_format_time (status->value, sp_target_get_rates (target)->clock_ghz)
                               : sp_format_count ((guint64) MIN (status->value + 0.5, 0x1p63));
  /* An incomplete cost leaves traffic out, so nothing is measured against it. */
  double before = sp_cost_is_comparable (&status->before) ? status->value_before : status->value;

  gtk_label_set_text (self->value, value);
  sp_figure_show_difference (self->change, before, status->value);
  gtk_progress_bar_set_fraction (self->progress_bar, status->progress);
  if (sp_optimize_curve_is_empty (self->curve))
    sp_optimize_curve_add (self->curve, 0, before);
  sp_optimize_curve_add (self->curve, status->progress, status->value);
}

static void
mention_nocs (SpOptimizePanel *self)
{
  guint n_flips = sp_optimize_run_count_flips (self->run);
  g_autofree char *flips = g_strdup_printf (
      ngettext ("%u flow takes the other NoC.", "%u flows take the other NoC.", n_flips), n_flips);
  g_autofree char *text = g_strjoin (" ", flips, gtk_label_get_text (self->status), NULL);

  if (n_flips > 0)
    gtk_label_set_text (self->status, text);
}

static void
show_end (SpOptimizePanel *self, gboolean is_better)
{
  gboolean has_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;
  g_autofree char *unmet = sp_optimize_run_explain_unmet (self->run);

  if (is_better)
    {
      update_actions (self);
      gtk_label_set_text (
          self->status,
          _ ("The canvas shows the best placement found. Keeping it is one step, which you can undo."));
      mention_nocs (self);
    }
  else
    {
      sp_optimize_panel_discard (self);
      gtk_label_set_text (self->status, _ ("No better placement was found."));
    }

  if (unmet != NULL)
    {
      g_autofree char *text = g_strjoin ("\n\n", unmet, gtk_label_get_text (self->status), NULL);

      gtk_label_set_text (self->status, text);
    }

  if (has_focus)
    gtk_widget_grab_focus (is_better ? self->keep : self->start);
}

/* It goes on after the search, to bring the result back when a drag that hid it is called off. */
static gboolean
poll_cb (gpointer user_data)
{
  SpOptimizePanel *self = user_data;
  gboolean has_just_ended = gtk_widget_get_visible (self->stop) && !sp_optimize_run_is_searching (self->run);
  SpPlacerStatus status = sp_optimize_run_poll (self->run);

  if (status.serial > 0 && gtk_widget_get_visible (self->stop))
    show_status (self, &status);
  if (has_just_ended)
    show_end (self, status.serial > 1);

  return G_SOURCE_CONTINUE;
}

static void
start_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const double durations[] = { 1, 5, 30, 300 };
  SpOptimizePanel *self = SP_OPTIMIZE_PANEL (widget);
  g_autoptr (GError) error = NULL;
  SpPlacerOptions options = {
    .objective = gtk_drop_down_get_selected (self->objective),
    .seconds = durations[gtk_drop_down_get_selected (self->duration)],
    .seed = self->n_runs++,
    .keep = (1U << gtk_drop_down_get_selected (self->kept)) >> 1,
    .is_free = !gtk_check_button_get_active (self->keep_implied),
    .allow_fabric = gtk_check_button_get_active (self->allow_fabric),
    .choose_nocs = gtk_widget_get_visible (GTK_WIDGET (self->choose_nocs))
                   && gtk_check_button_get_active (self->choose_nocs),
  };

  if (gtk_drop_down_get_selected (self->scope) == SCOPE_SELECTION)
    options.tasks = sp_view_state_get_selection (get_state (self), &options.n_tasks);

  self->run = sp_optimize_run_new (sp_panel_get_document (SP_PANEL (self)), &options, &error);
  if (self->run == NULL)
    {
      gtk_label_set_text (self->status, error->message);
      return;
    }

  gtk_label_set_text (self->status, _ ("Searching. The canvas shows the best placement so far."));
  gtk_label_set_text (self->value, "…");
  sp_figure_set_text (self->change, "");
  sp_optimize_curve_clear (self->curve);
  gtk_progress_bar_set_fraction (self->progress_bar, 0);
  self->poll_source = g_timeout_add (POLL_MILLISECONDS, poll_cb, self);
  update_actions (self);
  gtk_widget_grab_focus (self->stop);
}

static void
stop_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_optimize_run_stop (SP_OPTIMIZE_PANEL (widget)->run);
}

static void
keep_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpOptimizePanel *self = SP_OPTIMIZE_PANEL (widget);
  g_autoptr (SpOptimizeRun) run = take_run (self);
  g_autoptr (GError) error = NULL;

  if (sp_optimize_run_keep (run, &error))
    g_signal_emit (self, finished_signal, 0);
  else
    sp_panel_refuse (SP_PANEL (self), error);
}

static void
discard_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_optimize_panel_discard (SP_OPTIMIZE_PANEL (widget));
  g_signal_emit (widget, finished_signal, 0);
}

static gboolean
sp_optimize_panel_has_preview (SpPanel *panel)
{
  SpOptimizeRun *run = SP_OPTIMIZE_PANEL (panel)->run;

  return run != NULL && sp_optimize_run_has_result (run);
}

static void
sp_optimize_panel_end_preview (SpPanel *panel, gboolean keep)
{
  (keep ? keep_action : discard_action) (GTK_WIDGET (panel), NULL, NULL);
}

static void
document_changed_cb (SpOptimizePanel *self, SpChange change)
{
  if (self->run == NULL || sp_optimize_run_follow (self->run, change))
    return;

  sp_optimize_panel_discard (self);
  sp_view_state_show_message (get_state (self), _ ("Optimizing ended, as the document changed"));
}

static void
sp_optimize_panel_dispose (GObject *object)
{
  SpOptimizePanel *self = SP_OPTIMIZE_PANEL (object);

  g_clear_handle_id (&self->poll_source, g_source_remove);
  g_clear_pointer (&self->run, sp_optimize_run_free);

  G_OBJECT_CLASS (sp_optimize_panel_parent_class)->dispose (object);
}

static void
sp_optimize_panel_class_init (SpOptimizePanelClass *klass)
{
  static const char *const stale_signals[] = { "selection-changed", NULL };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_optimize_panel_dispose;
  SP_PANEL_CLASS (klass)->refresh = sp_optimize_panel_refresh;
  SP_PANEL_CLASS (klass)->has_preview = sp_optimize_panel_has_preview;
  SP_PANEL_CLASS (klass)->end_preview = sp_optimize_panel_end_preview;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;

  finished_signal = g_signal_new ("finished", SP_TYPE_OPTIMIZE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);

  g_type_ensure (SP_TYPE_OPTIMIZE_CURVE);
  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-optimize-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, settings);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, scope);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, objective);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, duration);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, kept_label);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, kept);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, keep_implied);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, allow_fabric);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, choose_nocs);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, start);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, status);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, result);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, value);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, change);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, curve);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, stop);
  gtk_widget_class_bind_template_child (widget_class, SpOptimizePanel, keep);
  gtk_widget_class_bind_template_callback (widget_class, describe_choice);

  gtk_widget_class_install_action (widget_class, "optimize.start", NULL, start_action);
  gtk_widget_class_install_action (widget_class, "optimize.stop", NULL, stop_action);
  gtk_widget_class_install_action (widget_class, "optimize.keep", NULL, keep_action);
  gtk_widget_class_install_action (widget_class, "optimize.discard", NULL, discard_action);
}

static void
sp_optimize_panel_init (SpOptimizePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sp_optimize_panel_new (SpViewState *state)
{
  GtkWidget *self = sp_panel_new (SP_TYPE_OPTIMIZE_PANEL, state);

  sp_panel_watch (SP_PANEL (self), "document-changed", G_CALLBACK (document_changed_cb));
  describe_choice (SP_OPTIMIZE_PANEL (self));

  return self;
}

void
sp_optimize_panel_discard (SpOptimizePanel *self)
{
  if (self->run != NULL)
    sp_optimize_run_free (take_run (self));
}
