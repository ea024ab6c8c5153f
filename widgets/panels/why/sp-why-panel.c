#include "widgets/panels/why/sp-why-panel.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/why/sp-why.h"
#include "widgets/panels/why/sp-cause-bar.h"

/* The answer for one step, in two stages: the limit, and then the edits. It is with the panel or with a
 * worker. */
typedef struct
{
  guint64 revision;
  SpEvaluator *evaluator;
  gboolean may_choose_nocs;
  SpWhy *why;
} Inquiry;

struct _SpWhyPanel
{
  SpPanel parent_instance;

  AdwBin *bar_bin;
  GtkLabel *limit;
  GtkListBox *edits;
  GtkLabel *verdict;
  GtkWidget *details_button;

  Inquiry *inquiry; /* or NULL */
};

G_DEFINE_FINAL_TYPE (SpWhyPanel, sp_why_panel, SP_TYPE_PANEL)

static void
inquiry_free (Inquiry *self)
{
  g_clear_pointer (&self->evaluator, sp_evaluator_free);
  g_clear_pointer (&self->why, sp_why_free);
  g_free (self);
}

static Inquiry *
inquiry_new (SpDocument *document)
{
  Inquiry *self = g_new0 (Inquiry, 1);

  self->revision = sp_document_get_revision (document);
  self->evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));
  self->may_choose_nocs = sp_document_get_origin (document) == NULL;
  return self;
}

static void
inquire_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Inquiry *inquiry = data;

  if (inquiry->why == NULL)
    inquiry->why = sp_why_new (inquiry->evaluator);
  else
    sp_why_advise (inquiry->why, inquiry->evaluator, inquiry->may_choose_nocs, cancellable);

  g_task_return_pointer (task, inquiry, (GDestroyNotify) inquiry_free);
}

static void
set_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL && text[0] != '\0');
}

static GtkWidget *
new_label (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                       "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 12, NULL);
}

static void
add_edit (SpWhyPanel *self, guint index, double clock_ghz)
{
  const SpWhy *why = self->inquiry->why;
  const SpAdvice *advice = &g_array_index (why->advice, SpAdvice, index);
  g_autofree char *saved = sp_format_time (why->cycles - advice->cycles, clock_ghz);
  g_autofree char *change = sp_format_change (why->cycles, advice->cycles);
  /* Translators: as in "Saves 4.5 µs  ▼ −19 %". */
  g_autofree char *saving = g_strdup_printf (_ ("Saves %s  %s"), saved, change);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 2, NULL);
  GtkWidget *saving_label = new_label (saving);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Apply"), "valign", GTK_ALIGN_CENTER, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "why.apply");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  advice->description, -1);
  gtk_widget_set_css_classes (saving_label, (const char *[]){ "caption", "numeric", "success", NULL });

  gtk_grid_attach (grid, new_label (advice->description), 0, 0, 1, 1);
  gtk_grid_attach (grid, saving_label, 0, 1, 1, 1);
  gtk_grid_attach (grid, button, 1, 0, 1, 2);
  gtk_list_box_append (self->edits, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", FALSE,
                                                  "focusable", FALSE, NULL));
}

static void
show_answer (SpWhyPanel *self, const SpWhy *why, double clock_ghz)
{
  g_autofree char *limit = g_strjoin (" ", why->limit, why->lifted, NULL);
  guint n_edits = why->advice != NULL ? why->advice->len : 0;
  SpLimit bottleneck = sp_evaluator_get_bottleneck (self->inquiry->evaluator, SP_ALL_PHASES).limit;

  /* These are nowhere on the machine. */
  gtk_widget_set_visible (self->details_button, bottleneck != SP_LIMIT_NOTHING
                                                    && bottleneck != SP_LIMIT_OPERATIONS
                                                    && bottleneck != SP_LIMIT_HOST);
  adw_bin_set_child (self->bar_bin, why->cycles > 0 ? sp_cause_bar_new (&why->parts, clock_ghz) : NULL);
  set_text (self->limit, limit);
  set_text (self->verdict,
            why->advice != NULL ? why->verdict : _ ("Looking for edits that would save time…"));
  gtk_widget_set_visible (GTK_WIDGET (self->edits), n_edits > 0);
  for (guint i = 0; i < n_edits; i++)
    add_edit (self, i, clock_ghz);
}

static void
clear (SpWhyPanel *self)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->edits, 0)) != NULL)
    gtk_list_box_remove (self->edits, GTK_WIDGET (row));

  gtk_widget_hide (GTK_WIDGET (self->edits));
  adw_bin_set_child (self->bar_bin, NULL);
  set_text (self->limit, NULL);
  set_text (self->verdict, _ ("Working it out…"));
}

static void
sp_why_panel_refresh (SpPanel *panel)
{
  SpWhyPanel *self = SP_WHY_PANEL (panel);
  SpDocument *document = sp_panel_get_document (panel);
  gsize n_moves;

  clear (self);
  if (self->inquiry != NULL && self->inquiry->revision != sp_document_get_revision (document))
    g_clear_pointer (&self->inquiry, inquiry_free);

  /* A whole new state is on show in place of the step. The panel goes stale when that ends. */
  if (sp_document_get_proposal (document, &n_moves) != NULL && n_moves == 0)
    return;

  if (self->inquiry == NULL)
    self->inquiry = inquiry_new (document);
  else
    show_answer (self, self->inquiry->why,
                 sp_target_get_rates (sp_document_get_target (document))->clock_ghz);

  if (self->inquiry->why == NULL || self->inquiry->why->advice == NULL)
    sp_panel_run (panel, inquire_in_thread, g_steal_pointer (&self->inquiry), NULL);
}

static void
sp_why_panel_finish (SpPanel *panel, GTask *task)
{
  SP_WHY_PANEL (panel)->inquiry = g_task_propagate_pointer (task, NULL);
  sp_panel_invalidate (panel);
}

/* What moved is then selected, so that it can be found on the canvas. */
static void
apply_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWhyPanel *self = SP_WHY_PANEL (widget);
  SpViewState *state = sp_panel_get_state (SP_PANEL (self));
  const GArray *advice = self->inquiry != NULL ? self->inquiry->why->advice : NULL;
  guint index = g_variant_get_uint32 (parameter);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autoptr (GArray) moves = NULL;
  g_autoptr (GError) error = NULL;

  if (sp_panel_is_busy (SP_PANEL (self)) || advice == NULL || index >= advice->len)
    return;

  moves = sp_placement_diff (sp_evaluator_get_placement (self->inquiry->evaluator),
                             g_array_index (advice, SpAdvice, index).placement);
  for (guint i = 0; i < moves->len; i++)
    g_array_append_vals (tasks, &sp_moves_get (moves)[i].task, 1);

  gtk_widget_grab_focus (self->details_button);
  if (!sp_advice_apply (&g_array_index (advice, SpAdvice, index), sp_view_state_get_document (state), &error))
    {
      sp_panel_refuse (SP_PANEL (self), error);
      return;
    }

  sp_view_state_select (state, (const SpTaskId *) tasks->data, tasks->len);
  sp_view_state_reveal (state);
}

static void
show_bottleneck_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpViewState *state = sp_panel_get_state (SP_PANEL (widget));

  if (!sp_view_state_focus_bottleneck (state))
    return;

  sp_view_state_present (state, SP_PANE_INSPECTOR);
  sp_view_state_reveal (state);
}

static void
sp_why_panel_finalize (GObject *object)
{
  g_clear_pointer (&SP_WHY_PANEL (object)->inquiry, inquiry_free);
  G_OBJECT_CLASS (sp_why_panel_parent_class)->finalize (object);
}

static void
sp_why_panel_class_init (SpWhyPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_why_panel_finalize;
  SP_PANEL_CLASS (klass)->refresh = sp_why_panel_refresh;
  SP_PANEL_CLASS (klass)->finish = sp_why_panel_finish;

  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-why-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpWhyPanel, bar_bin);
  gtk_widget_class_bind_template_child (widget_class, SpWhyPanel, limit);
  gtk_widget_class_bind_template_child (widget_class, SpWhyPanel, edits);
  gtk_widget_class_bind_template_child (widget_class, SpWhyPanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, SpWhyPanel, details_button);

  gtk_widget_class_install_action (widget_class, "why.apply", "u", apply_action);
  gtk_widget_class_install_action (widget_class, "why.show-bottleneck", NULL, show_bottleneck_action);
}

static void
sp_why_panel_init (SpWhyPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sp_why_panel_new (SpViewState *state)
{
  return sp_panel_new (SP_TYPE_WHY_PANEL, state);
}
