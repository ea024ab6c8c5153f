#include "widgets/panels/sweep/sp-sweep-dialog.h"

#include <glib/gi18n.h>

#include "widgets/panels/sweep/sp-sweep-form.h"
#include "widgets/panels/sweep/sp-sweep-results.h"
#include "widgets/parts/sp-form.h"
#include "widgets/parts/sp-panel.h"

#define POLL_MILLISECONDS 100

struct _SpSweepDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  SpSweepForm *form;
  GtkCheckButton *place_check;
  GtkSpinButton *seconds;
  GtkButton *run_button;
  GtkLabel *refusal;
  GtkProgressBar *progress;
  AdwBin *results_bin;

  SpDocument *document;
  SpSweep *shown;
  GTask *task; /* the run under way, or NULL */
  guint poll_source;
};

G_DEFINE_FINAL_TYPE (SpSweepDialog, sp_sweep_dialog, ADW_TYPE_WINDOW)

static guint chosen_signal;
static guint save_signal;

static void
update_controls (SpSweepDialog *self)
{
  gboolean is_running = self->task != NULL;

  gtk_button_set_label (self->run_button, is_running ? _ ("_Cancel") : _ ("_Run"));
  (is_running ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (self->run_button),
                                                                         "suggested-action");
  gtk_widget_set_opacity (GTK_WIDGET (self->progress), is_running);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sweep.save", self->shown != NULL && !is_running);
}

static gboolean
poll_cb (gpointer dialog)
{
  SpSweepDialog *self = dialog;
  SpSweep *sweep = g_task_get_task_data (self->task);
  guint n_done = sp_sweep_get_n_done (sweep);
  g_autofree char *text = g_strdup_printf (_ ("%u of %u done"), n_done, sp_sweep_get_n_rows (sweep));

  gtk_progress_bar_set_fraction (self->progress, (double) n_done / sp_sweep_get_n_rows (sweep));
  gtk_progress_bar_set_text (self->progress, text);
  return G_SOURCE_CONTINUE;
}

static void
chosen_cb (SpSweepDialog *self, guint row)
{
  g_signal_emit (self, chosen_signal, 0, row);
}

static void
refuse (SpSweepDialog *self, const GError *error)
{
  g_autofree char *message = g_utf8_make_valid (error->message, -1);

  sp_form_set_note (self->refusal, message);
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpSweepDialog *self = SP_SWEEP_DIALOG (source);
  SpSweep *sweep = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&self->poll_source, g_source_remove);
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    refuse (self, error);
  else if (sp_sweep_get_n_done (sweep) > 0)
    {
      GtkWidget *results = sp_sweep_results_new (sweep);

      if (sp_sweep_get_notice (sweep) != NULL)
        sp_form_set_note (self->refusal, sp_sweep_get_notice (sweep));
      g_set_object (&self->shown, sweep);
      g_signal_connect_swapped (results, "chosen", G_CALLBACK (chosen_cb), self);
      adw_bin_set_child (self->results_bin, results);
    }

  g_clear_object (&self->task);
  update_controls (self);
}

static void
start (SpSweepDialog *self)
{
  g_autoptr (SpSweep) sweep = sp_sweep_new ();
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  if (!sp_sweep_form_read (self->form, sweep, notices, &error))
    {
      refuse (self, error);
      return;
    }

  sp_form_set_note (self->refusal, notices->len > 0 ? notices->pdata[0] : NULL);
  gtk_spin_button_update (self->seconds);
  if (gtk_check_button_get_active (self->place_check))
    sp_sweep_set_place_seconds (sweep, gtk_spin_button_get_value (self->seconds));
  sp_sweep_set_document (sweep, self->document);

  self->task = g_task_new (self, cancellable, finished_cb, NULL);
  sp_sweep_start (sweep, self->task);
  self->poll_source = g_timeout_add (POLL_MILLISECONDS, poll_cb, self);
  poll_cb (self);
  update_controls (self);
}

static void
run_cb (SpSweepDialog *self)
{
  if (self->task != NULL)
    g_cancellable_cancel (g_task_get_cancellable (self->task));
  else
    start (self);
}

static void
add_key_cb (SpSweepDialog *self)
{
  GtkWidget *form = GTK_WIDGET (self->form);
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (gtk_widget_get_parent (form)));
  int height = 0;

  sp_sweep_form_add_line (self->form, self->document);

  /* The viewport cannot follow the focus to a line that has no place yet. */
  gtk_widget_measure (form, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
  gtk_adjustment_set_upper (scroll, height);
  gtk_adjustment_set_value (scroll, height);
}

static void
save_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_signal_emit (widget, save_signal, 0, g_variant_get_boolean (parameter));
}

static void
sp_sweep_dialog_unmap (GtkWidget *widget)
{
  SpSweepDialog *self = SP_SWEEP_DIALOG (widget);

  if (self->task != NULL)
    g_cancellable_cancel (g_task_get_cancellable (self->task));

  GTK_WIDGET_CLASS (sp_sweep_dialog_parent_class)->unmap (widget);
}

static void
sp_sweep_dialog_finalize (GObject *object)
{
  SpSweepDialog *self = SP_SWEEP_DIALOG (object);

  g_object_unref (self->document);
  g_clear_object (&self->shown);

  G_OBJECT_CLASS (sp_sweep_dialog_parent_class)->finalize (object);
}

static void
sp_sweep_dialog_class_init (SpSweepDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_sweep_dialog_finalize;
  widget_class->unmap = sp_sweep_dialog_unmap;

  chosen_signal = g_signal_new ("chosen", SP_TYPE_SWEEP_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT);
  save_signal = g_signal_new ("save", SP_TYPE_SWEEP_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_BOOLEAN);

  g_type_ensure (SP_TYPE_SWEEP_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-sweep-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpSweepDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, SpSweepDialog, form);
  gtk_widget_class_bind_template_child (widget_class, SpSweepDialog, place_check);
  gtk_widget_class_bind_template_child (widget_class, SpSweepDialog, seconds);
  gtk_widget_class_bind_template_child (widget_class, SpSweepDialog, run_button);
  gtk_widget_class_bind_template_child (widget_class, SpSweepDialog, refusal);
  gtk_widget_class_bind_template_child (widget_class, SpSweepDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, SpSweepDialog, results_bin);
  gtk_widget_class_bind_template_callback (widget_class, add_key_cb);
  gtk_widget_class_bind_template_callback (widget_class, run_cb);
  gtk_widget_class_install_action (widget_class, "sweep.save", "b", save_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
sp_sweep_dialog_init (SpSweepDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  update_controls (self);
}

SpSweepDialog *
sp_sweep_dialog_new (GtkWindow *parent, SpDocument *document, const char *name)
{
  SpSweepDialog *self = g_object_new (SP_TYPE_SWEEP_DIALOG, "transient-for", parent, NULL);

  self->document = g_object_ref (document);
  adw_window_title_set_subtitle (self->heading, name);
  add_key_cb (self);
  return self;
}

SpDocument *
sp_sweep_dialog_get_document (SpSweepDialog *self)
{
  return self->document;
}

SpSweep *
sp_sweep_dialog_get_sweep (SpSweepDialog *self)
{
  return self->shown;
}
