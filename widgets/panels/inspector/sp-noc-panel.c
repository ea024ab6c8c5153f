#include "widgets/panels/inspector/sp-noc-panel.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/placement/sp-nocs.h"
#include "widgets/parts/sp-figures.h"

/* A pointer that only passes over a button changes nothing. */
#define PREVIEW_DELAY_MILLISECONDS 250

/* A preview is costed on the main thread. */
#define MAX_PREVIEWED_FLOWS 50000

/* By the NoCs that their flows have now. */
typedef enum
{
  OFFER_TO_1,
  OFFER_TO_0,
  OFFER_EXCHANGE,
  N_OFFERS
} OfferKind;

typedef struct
{
  OfferKind kind;
  GArray *flows; /* guint32 */
  SpCost cost;
} Offer;

/* Reference-counted, as a worker fills in the costs. */
typedef struct
{
  SpPlacement *placement;
  guint64 revision;
  Offer offers[N_OFFERS];
  guint n_offers;
} Survey;

typedef struct
{
  SpNocPanel *panel;
  GtkWidget *button;
  GtkInscription *title;
  GtkInscription *time;
  GtkInscription *scope;
  GtkInscription *change;
} Slot;

struct _SpNocPanel
{
  SpPanel parent_instance;

  Slot slots[N_OFFERS];
  Survey *survey;
  gboolean has_costs;
  guint preview_source;
  gboolean is_previewing;
};

G_DEFINE_FINAL_TYPE (SpNocPanel, sp_noc_panel, SP_TYPE_PANEL)

gboolean
sp_noc_panel_applies (SpViewState *state)
{
  SpDocument *document = sp_view_state_get_document (state);
  SpFocusKind focus = sp_view_state_get_focus (state).kind;
  gsize n_tasks;

  sp_view_state_get_selection (state, &n_tasks);
  return sp_document_get_origin (document) == NULL && sp_target_n_nocs (sp_document_get_target (document)) > 1
         && (focus == SP_FOCUS_FLOW || (focus == SP_FOCUS_NONE && n_tasks > 0));
}

static void
survey_clear (Survey *survey)
{
  sp_placement_unref (survey->placement);
  for (guint i = 0; i < survey->n_offers; i++)
    g_array_unref (survey->offers[i].flows);
}

static void
survey_unref (Survey *survey)
{
  g_atomic_rc_box_release_full (survey, (GDestroyNotify) survey_clear);
}

static void
add_choice (Survey *survey, const guint32 *flows, guint n_flows)
{
  const SpWorkload *workload = sp_placement_get_workload (survey->placement);
  Offer *offer = survey->offers;
  guint nocs = 0;

  for (guint i = 0; i < n_flows; i++)
    nocs |= 1U << sp_workload_flow (workload, flows[i])->noc;

  while (offer < survey->offers + survey->n_offers && offer->kind != nocs - 1)
    offer++;
  if (offer == survey->offers + survey->n_offers)
    survey->offers[survey->n_offers++] = (Offer){ nocs - 1, g_array_new (FALSE, FALSE, sizeof (guint32)) };

  g_array_append_vals (offer->flows, flows, n_flows);
}

static Survey *
survey_new (SpViewState *state)
{
  Survey *survey = g_atomic_rc_box_new0 (Survey);
  SpFocus focus = sp_view_state_get_focus (state);
  gsize n_tasks;
  const SpTaskId *tasks = sp_view_state_get_selection (state, &n_tasks);
  g_autoptr (SpNocChoices) choices = NULL;

  survey->placement = sp_document_copy_placement (sp_view_state_get_document (state));
  survey->revision = sp_document_get_revision (sp_view_state_get_document (state));
  choices = focus.kind == SP_FOCUS_FLOW ? sp_noc_choices_new_for_flow (survey->placement, focus.index)
                                        : sp_noc_choices_new (survey->placement, tasks, n_tasks);
  for (guint choice = 0; choice < sp_noc_choices_count (choices); choice++)
    {
      guint n_flows;
      const guint32 *flows = sp_noc_choices_get (choices, choice, &n_flows);

      add_choice (survey, flows, n_flows);
    }

  return survey;
}

static gboolean
survey_equal (const Survey *a, const Survey *b)
{
  gboolean is_equal = a->revision == b->revision && a->n_offers == b->n_offers;

  for (guint i = 0; is_equal && i < a->n_offers; i++)
    {
      const GArray *flows = a->offers[i].flows;

      is_equal = flows->len == b->offers[i].flows->len
                 && memcmp (flows->data, b->offers[i].flows->data, flows->len * sizeof (guint32)) == 0;
    }

  return is_equal;
}

static SpPlacement *
take_up (const Survey *survey, guint offer)
{
  const GArray *flows = survey->offers[offer].flows;

  return sp_placement_with_other_nocs (survey->placement, (const guint32 *) flows->data, flows->len);
}

static void
survey_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Survey *survey = data;

  for (guint i = 0; i < survey->n_offers && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (SpPlacement) placement = take_up (survey, i);
      g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

      survey->offers[i].cost = *sp_evaluator_get_cost (evaluator);
    }

  g_task_return_boolean (task, TRUE);
}

static const char *
get_title (const Offer *offer)
{
  static const char *const titles[N_OFFERS] = { N_ ("Use NoC 1"), N_ ("Use NoC 0"), N_ ("Exchange NoCs") };

  return _ (titles[offer->kind]);
}

static char *
describe_scope (const Offer *offer, const SpWorkload *workload)
{
  const guint32 *flows = (const guint32 *) offer->flows->data;
  const char *stream = sp_workload_detail (workload, sp_workload_flow (workload, flows[0]))->stream;
  g_autofree char *count = sp_format_count (offer->flows->len);

  for (guint i = 1; stream != NULL && i < offer->flows->len; i++)
    if (sp_workload_detail (workload, sp_workload_flow (workload, flows[i]))->stream != stream)
      stream = NULL;

  if (stream == NULL)
    return g_strdup_printf (ngettext ("%s flow", "%s flows", offer->flows->len), count);

  /* Translators: "12 flows of NCRISC" */
  return g_strdup_printf (ngettext ("%s flow of %s", "%s flows of %s", offer->flows->len), count, stream);
}

static void
end_preview (SpNocPanel *self)
{
  g_clear_handle_id (&self->preview_source, g_source_remove);
  if (self->is_previewing)
    sp_document_revert (sp_panel_get_document (SP_PANEL (self)));
}

static void
sp_noc_panel_finish (SpPanel *panel, GTask *task)
{
  SpNocPanel *self = SP_NOC_PANEL (panel);
  SpDocument *document = sp_panel_get_document (panel);
  double clock_ghz = sp_target_get_rates (sp_placement_get_target (self->survey->placement))->clock_ghz;
  SpTimedCost before = { *sp_document_get_step_cost (document, sp_document_get_step (document)), clock_ghz };

  self->has_costs = TRUE;
  for (guint i = 0; i < self->survey->n_offers; i++)
    {
      SpTimedCost after = { self->survey->offers[i].cost, clock_ghz };

      sp_figure_take_text (self->slots[i].time, sp_figure_format (SP_FIGURE_TIME, &after));
      sp_figure_show_change (self->slots[i].change, SP_FIGURE_TIME, &before, &after);
    }
}

static void
show_offer (const Slot *slot, const Offer *offer, const SpWorkload *workload)
{
  g_autofree char *scope = describe_scope (offer, workload);
  g_autofree char *name = g_strjoin (", ", get_title (offer), scope, NULL);

  sp_figure_set_text (slot->title, get_title (offer));
  sp_figure_set_text (slot->scope, scope);
  sp_figure_set_text (slot->time, "…");
  sp_figure_set_text (slot->change, "");
  gtk_accessible_update_property (GTK_ACCESSIBLE (slot->button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
sp_noc_panel_refresh (SpPanel *panel)
{
  SpNocPanel *self = SP_NOC_PANEL (panel);
  Survey *survey;

  if (!sp_noc_panel_applies (sp_panel_get_state (panel)))
    return;

  /* Its own preview is a change of the document too. */
  survey = survey_new (sp_panel_get_state (panel));
  if (self->has_costs && survey_equal (survey, self->survey))
    {
      survey_unref (survey);
      return;
    }

  end_preview (self);
  g_clear_pointer (&self->survey, survey_unref);
  self->survey = survey;
  self->has_costs = FALSE;
  for (guint i = 0; i < N_OFFERS; i++)
    {
      gtk_widget_set_visible (self->slots[i].button, i < survey->n_offers);
      if (i < survey->n_offers)
        show_offer (&self->slots[i], &survey->offers[i], sp_placement_get_workload (survey->placement));
    }

  sp_panel_run (panel, survey_in_thread, g_atomic_rc_box_acquire (survey), (GDestroyNotify) survey_unref);
}

static gboolean
preview_cb (gpointer data)
{
  const Slot *slot = data;
  SpNocPanel *self = slot->panel;
  SpDocument *document = sp_panel_get_document (SP_PANEL (self));
  g_autoptr (SpPlacement) placement = NULL;
  gsize n_moves;

  self->preview_source = 0;
  if (sp_panel_is_busy (SP_PANEL (self)) || sp_document_get_proposal (document, &n_moves) != NULL
      || sp_workload_get_n_flows (sp_document_get_workload (document)) > MAX_PREVIEWED_FLOWS)
    return G_SOURCE_REMOVE;

  placement = take_up (self->survey, (guint) (slot - self->slots));
  sp_document_propose_placement (document, placement);
  self->is_previewing = TRUE;
  return G_SOURCE_REMOVE;
}

static void
enter_cb (Slot *slot)
{
  end_preview (slot->panel);
  slot->panel->preview_source = g_timeout_add (PREVIEW_DELAY_MILLISECONDS, preview_cb, slot);
}

static void
clicked_cb (Slot *slot)
{
  SpNocPanel *self = slot->panel;
  guint offer = (guint) (slot - self->slots);
  g_autoptr (SpPlacement) placement = take_up (self->survey, offer);

  g_clear_handle_id (&self->preview_source, g_source_remove);
  sp_panel_replace (SP_PANEL (self), placement, get_title (&self->survey->offers[offer]), NULL);
}

/* Any change but a save replaces the open proposal. */
static void
document_changed_cb (SpNocPanel *self, SpChange change)
{
  if (change != SP_CHANGE_HISTORY && change != SP_CHANGE_TIME)
    self->is_previewing = FALSE;
}

static void
sp_noc_panel_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (sp_noc_panel_parent_class)->unmap (widget);

  end_preview (SP_NOC_PANEL (widget));
}

static void
sp_noc_panel_dispose (GObject *object)
{
  SpNocPanel *self = SP_NOC_PANEL (object);

  end_preview (self);
  g_clear_pointer (&self->survey, survey_unref);

  G_OBJECT_CLASS (sp_noc_panel_parent_class)->dispose (object);
}

static void
sp_noc_panel_class_init (SpNocPanelClass *klass)
{
  static const char *const stale_signals[] = { "selection-changed", NULL };

  G_OBJECT_CLASS (klass)->dispose = sp_noc_panel_dispose;
  GTK_WIDGET_CLASS (klass)->unmap = sp_noc_panel_unmap;
  SP_PANEL_CLASS (klass)->refresh = sp_noc_panel_refresh;
  SP_PANEL_CLASS (klass)->shows_times = TRUE;
  SP_PANEL_CLASS (klass)->finish = sp_noc_panel_finish;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;
}

static GtkInscription *
add_text (GtkGrid *grid, int column, int row)
{
  GtkInscription *text = sp_figure_new (10);

  if (column == 0)
    g_object_set (text, "xalign", 0.0, "hexpand", TRUE, NULL);
  if (row == 1)
    gtk_widget_add_css_class (GTK_WIDGET (text), "caption");

  gtk_grid_attach (grid, GTK_WIDGET (text), column, row, 1, 1);
  return text;
}

static void
sp_noc_panel_init (SpNocPanel *self)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);

  for (Slot *slot = self->slots; slot < self->slots + N_OFFERS; slot++)
    {
      GtkGrid *grid = GTK_GRID (gtk_grid_new ());
      GtkEventController *motion = gtk_event_controller_motion_new ();

      slot->panel = self;
      slot->title = add_text (grid, 0, 0);
      slot->time = add_text (grid, 1, 0);
      slot->scope = add_text (grid, 0, 1);
      slot->change = add_text (grid, 1, 1);
      slot->button = g_object_new (GTK_TYPE_BUTTON, "child", grid, "visible", FALSE, NULL);
      gtk_widget_set_tooltip_text (slot->button,
                                   _ ("A stream changes as a whole, and the two streams of a core "
                                      "exchange NoCs, as they cannot share one"));
      g_signal_connect_swapped (slot->button, "clicked", G_CALLBACK (clicked_cb), slot);
      g_signal_connect_swapped (motion, "enter", G_CALLBACK (enter_cb), slot);
      g_signal_connect_swapped (motion, "leave", G_CALLBACK (end_preview), self);
      gtk_widget_add_controller (slot->button, motion);
      gtk_box_append (box, slot->button);
    }

  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}

GtkWidget *
sp_noc_panel_new (SpViewState *state)
{
  GtkWidget *self = sp_panel_new (SP_TYPE_NOC_PANEL, state);

  sp_panel_watch (SP_PANEL (self), "document-changed", G_CALLBACK (document_changed_cb));
  return self;
}
