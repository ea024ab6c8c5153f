#include "widgets/panels/sp-sharing-panel.h"

#include <glib/gi18n.h>

#include "model/generators/sp-generate-matmul.h"
#include "widgets/parts/sp-figures.h"

#define ALL_MATMULS (-1)

typedef struct
{
  GtkToggleButton *button;
  GtkInscription *time;
  GtkInscription *memory;
} Choice;

struct _SpSharingPanel
{
  SpPanel parent_instance;

  GtkLabel *heading;
  Choice choices[SP_N_SHARINGS];
  int matmul;
};

typedef struct
{
  SpPlacement *placement;
  int matmul;
  SpTimedCost costs[SP_N_SHARINGS];
  gboolean is_possible[SP_N_SHARINGS];
} Survey;

G_DEFINE_FINAL_TYPE (SpSharingPanel, sp_sharing_panel, SP_TYPE_PANEL)

/* The one that has all of the selection. */
static gboolean
find_matmul (SpViewState *state, int *index)
{
  const SpWorkload *workload = sp_document_get_workload (sp_view_state_get_document (state));
  gsize n_tasks;

  sp_view_state_get_selection (state, &n_tasks);
  *index = ALL_MATMULS;
  if (n_tasks == 0)
    return sp_workload_get_n_matmuls (workload) > 0;

  for (guint i = 0; i < sp_workload_get_n_matmuls (workload); i++)
    {
      SpMembers members = sp_workload_matmul (workload, i)->tasks;
      gsize n_selected = 0;

      for (guint j = 0; j < members.count; j++)
        n_selected += sp_view_state_is_selected (state, sp_workload_members (workload, members)[j]) != FALSE;
      if (n_selected >= n_tasks)
        {
          *index = (int) i;
          return TRUE;
        }
    }

  return FALSE;
}

gboolean
sp_sharing_panel_applies (SpViewState *state)
{
  int index;

  return find_matmul (state, &index);
}

static gboolean
is_in_use (const SpWorkload *workload, int index, SpSharing sharing)
{
  for (guint i = 0; i < sp_workload_get_n_matmuls (workload); i++)
    if ((index == ALL_MATMULS || index == (int) i) && sp_workload_matmul (workload, i)->sharing != sharing)
      return FALSE;

  return TRUE;
}

static void
survey_free (Survey *survey)
{
  sp_placement_unref (survey->placement);
  g_free (survey);
}

static void
survey_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Survey *survey = data;

  for (SpSharing sharing = 0; sharing < SP_N_SHARINGS && !g_cancellable_is_cancelled (cancellable); sharing++)
    {
      g_autoptr (SpPlacement) placement
          = sp_matmul_with_sharing (survey->placement, survey->matmul, sharing, NULL);
      g_autoptr (SpEvaluator) evaluator = placement != NULL ? sp_evaluator_new (placement) : NULL;

      survey->is_possible[sharing] = evaluator != NULL;
      if (evaluator != NULL)
        survey->costs[sharing]
            = (SpTimedCost){ *sp_evaluator_get_cost (evaluator),
                             sp_target_get_rates (sp_placement_get_target (placement))->clock_ghz };
    }

  g_task_return_boolean (task, TRUE);
}

static void
show_choice (const Choice *choice, SpSharing sharing, const SpTimedCost *cost)
{
  gboolean is_complete = sp_cost_is_comparable (&cost->cost);
  g_autofree char *time = is_complete ? sp_figure_format (SP_FIGURE_TIME, cost) : g_strdup (_ ("incomplete"));
  g_autofree char *memory = sp_figure_format (SP_TOTAL_MEMORY_BYTES, cost);
  /* Translators: "Multicast: 7.31 µs, with 1.5 MiB of DRAM traffic" */
  g_autofree char *summary
      = g_strdup_printf (_ ("%s: %s, with %s of DRAM traffic"), sp_sharing_get_label (sharing), time, memory);

  sp_figure_set_text (choice->time, time);
  sp_figure_set_text (choice->memory, memory);
  gtk_widget_set_tooltip_text (GTK_WIDGET (choice->button), summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (choice->button), GTK_ACCESSIBLE_PROPERTY_LABEL, summary,
                                  -1);
}

static void
sp_sharing_panel_finish (SpPanel *panel, GTask *task)
{
  const Survey *survey = g_task_get_task_data (task);

  for (SpSharing sharing = 0; sharing < SP_N_SHARINGS; sharing++)
    {
      const Choice *choice = &SP_SHARING_PANEL (panel)->choices[sharing];

      if (survey->is_possible[sharing])
        show_choice (choice, sharing, &survey->costs[sharing]);
      else
        {
          sp_figure_set_text (choice->time, _ ("too large"));
          sp_figure_set_text (choice->memory, "");
        }
    }
}

static void
sp_sharing_panel_refresh (SpPanel *panel)
{
  SpSharingPanel *self = SP_SHARING_PANEL (panel);
  SpDocument *document = sp_panel_get_document (panel);
  const SpWorkload *workload = sp_document_get_workload (document);
  Survey *survey;

  if (!find_matmul (sp_panel_get_state (panel), &self->matmul))
    return;

  gtk_label_set_text (self->heading, self->matmul == ALL_MATMULS || sp_workload_get_n_matmuls (workload) == 1
                                         ? _ ("Operand sharing: time and DRAM traffic")
                                         : _ ("Operand sharing of this matmul only"));
  for (SpSharing sharing = 0; sharing < SP_N_SHARINGS; sharing++)
    gtk_toggle_button_set_active (self->choices[sharing].button, is_in_use (workload, self->matmul, sharing));

  survey = g_new0 (Survey, 1);
  survey->placement = sp_document_copy_placement (document);
  survey->matmul = self->matmul;
  sp_panel_run (panel, survey_in_thread, survey, (GDestroyNotify) survey_free);
}

static void
choose (SpSharingPanel *self, SpSharing sharing)
{
  g_autoptr (SpPlacement) old = sp_document_copy_placement (sp_panel_get_document (SP_PANEL (self)));
  g_autofree char *label = g_strdup_printf (_ ("Operand sharing: %s"), sp_sharing_get_label (sharing));
  g_autoptr (SpPlacement) placement = NULL;
  g_autoptr (GError) error = NULL;

  if (is_in_use (sp_placement_get_workload (old), self->matmul, sharing))
    {
      sp_panel_invalidate (SP_PANEL (self));
      return;
    }

  placement = sp_matmul_with_sharing (old, self->matmul, sharing, &error);
  sp_panel_replace (SP_PANEL (self), placement, label, error);
}

static void
clicked_cb (SpSharingPanel *self, GtkToggleButton *button)
{
  for (SpSharing sharing = 0; sharing < SP_N_SHARINGS; sharing++)
    if (self->choices[sharing].button == button)
      choose (self, sharing);
}

static void
sp_sharing_panel_class_init (SpSharingPanelClass *klass)
{
  static const char *const stale_signals[] = { "selection-changed", NULL };

  SP_PANEL_CLASS (klass)->refresh = sp_sharing_panel_refresh;
  SP_PANEL_CLASS (klass)->finish = sp_sharing_panel_finish;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;
}

static GtkInscription *
add_line (GtkBox *box, const char *text, const char *style)
{
  GtkInscription *line = sp_figure_new (6);

  sp_figure_set_text (line, text);
  gtk_inscription_set_xalign (line, 0.5F);
  gtk_widget_add_css_class (GTK_WIDGET (line), style);
  gtk_box_append (box, GTK_WIDGET (line));

  return line;
}

static void
sp_sharing_panel_init (SpSharingPanel *self)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                              "margin-bottom", 4, "hexpand", FALSE, NULL);
  GtkBox *buttons = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));

  self->heading = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 10, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->heading), "caption-heading");
  gtk_widget_set_css_classes (GTK_WIDGET (buttons),
                              (const char *[]){ "horizontal", "linked", "sharings", NULL });

  for (SpSharing sharing = 0; sharing < SP_N_SHARINGS; sharing++)
    {
      Choice *choice = &self->choices[sharing];
      GtkBox *lines = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));
      GtkWidget *name = gtk_label_new (sp_sharing_get_label (sharing));

      gtk_label_set_ellipsize (GTK_LABEL (name), PANGO_ELLIPSIZE_END);
      gtk_widget_add_css_class (name, "caption");
      gtk_box_append (lines, name);
      choice->time = add_line (lines, "…", "heading");
      choice->memory = add_line (lines, "", "caption");
      choice->button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", lines, "hexpand", TRUE, NULL);
      g_signal_connect_swapped (choice->button, "clicked", G_CALLBACK (clicked_cb), self);
      gtk_box_append (buttons, GTK_WIDGET (choice->button));
    }

  gtk_box_append (box, GTK_WIDGET (self->heading));
  gtk_box_append (box, GTK_WIDGET (buttons));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}

GtkWidget *
sp_sharing_panel_new (SpViewState *state)
{
  return sp_panel_new (SP_TYPE_SHARING_PANEL, state);
}
