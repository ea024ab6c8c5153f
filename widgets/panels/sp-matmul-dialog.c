#include "widgets/panels/sp-matmul-dialog.h"

#include <glib/gi18n.h>

#include "model/base/sp-limits.h"
#include "model/document/sp-document-private.h"
#include "model/generators/sp-generate-matmul.h"
#include "widgets/panels/sp-sharing-panel.h"
#include "widgets/panels/target/sp-target-chooser.h"
#include "widgets/parts/sp-form.h"

#define DEFAULT_TARGET "n300"

struct _SpMatmulDialog
{
  AdwWindow parent_instance;

  GtkGrid *form;
  SpTargetChooser *chooser;
  GtkSpinButton *mt;
  GtkSpinButton *nt;
  GtkSpinButton *kt;
  GtkSpinButton *tile_bytes;
  GtkSpinButton *grid_x;
  GtkSpinButton *grid_y;
  GtkSpinButton *chips;
  GtkDropDown *sharing;
  GtkLabel *refusal;

  SpTarget *target;
  gboolean awaits_target; /* Create was pressed while a target was loading */
};

static guint created_signal;

G_DEFINE_FINAL_TYPE (SpMatmulDialog, sp_matmul_dialog, ADW_TYPE_WINDOW)

static guint
read_number (GtkSpinButton *spin)
{
  gtk_spin_button_update (spin);
  return (guint) gtk_spin_button_get_value_as_int (spin);
}

static void
refused_cb (SpMatmulDialog *self, const char *reason)
{
  self->awaits_target = FALSE;
  sp_form_set_note (self->refusal, reason);
}

static void
create (SpMatmulDialog *self)
{
  SpMatmul shape = {
    .mt = read_number (self->mt),
    .nt = read_number (self->nt),
    .kt = read_number (self->kt),
    .tile_bytes = read_number (self->tile_bytes),
    .grid_x = read_number (self->grid_x),
    .grid_y = read_number (self->grid_y),
    .sharing = gtk_drop_down_get_selected (self->sharing),
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (SpPlacement) placement
      = sp_matmul_generate (self->target, &shape, read_number (self->chips), &error);
  g_autoptr (SpDocument) document = NULL;

  if (placement == NULL)
    {
      refused_cb (self, error->message);
      return;
    }

  document = sp_document_new_for_placement (placement, NULL);
  sp_document_get_info (document)->name
      = g_strdup_printf ("matmul %ux%ux%u", (guint) shape.mt, (guint) shape.nt, (guint) shape.kt);

  /* A handler may destroy the parent, and this window with it. */
  g_object_ref (self);
  g_signal_emit (self, created_signal, 0, document);
  gtk_window_destroy (GTK_WINDOW (self));
  g_object_unref (self);
}

static void
create_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpMatmulDialog *self = SP_MATMUL_DIALOG (widget);

  self->awaits_target = sp_target_chooser_flush (self->chooser);
  if (!self->awaits_target)
    create (self);
}

static void
chosen_cb (SpMatmulDialog *self, SpTarget *target)
{
  g_clear_pointer (&self->target, sp_target_unref);
  self->target = sp_target_ref (target);
  sp_target_chooser_show (self->chooser, target);
  sp_form_set_note (self->refusal, NULL);

  if (self->awaits_target)
    create (self);
}

static void
sp_matmul_dialog_finalize (GObject *object)
{
  g_clear_pointer (&SP_MATMUL_DIALOG (object)->target, sp_target_unref);

  G_OBJECT_CLASS (sp_matmul_dialog_parent_class)->finalize (object);
}

static void
sp_matmul_dialog_class_init (SpMatmulDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_matmul_dialog_finalize;

  created_signal = g_signal_new ("created", SP_TYPE_MATMUL_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, SP_TYPE_DOCUMENT);

  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-matmul-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpMatmulDialog, form);

  gtk_widget_class_install_action (widget_class, "matmul.create", NULL, create_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static GtkSpinButton *
add_number (SpMatmulDialog *self, const char *name, guint value, guint max)
{
  GtkSpinButton *spin = sp_form_add_number (self->form, name, 1, max, TRUE);

  gtk_spin_button_set_value (spin, value);
  g_object_set (gtk_editable_get_delegate (GTK_EDITABLE (spin)), "activates-default", TRUE, NULL);

  return spin;
}

static void
sp_matmul_dialog_init (SpMatmulDialog *self)
{
  const char *sharings[SP_N_SHARINGS + 1] = { NULL };
  g_autoptr (SpTarget) target = sp_target_load (DEFAULT_TARGET, NULL);

  gtk_widget_init_template (GTK_WIDGET (self));

  sp_form_add_heading (self->form, _ ("Size in Tiles"));
  self->mt = add_number (self, _ ("Output rows, M"), 32, G_MAXINT);
  self->nt = add_number (self, _ ("Output columns, N"), 32, G_MAXINT);
  self->kt = add_number (self, _ ("Inner dimension, K"), 32, G_MAXINT);
  self->tile_bytes = add_number (self, _ ("Bytes in a tile"), 2048, G_MAXINT);

  sp_form_add_heading (self->form, _ ("Layout"));
  self->grid_x = add_number (self, _ ("Grid width"), 4, G_MAXUINT16);
  self->grid_y = add_number (self, _ ("Grid height"), 4, G_MAXUINT16);
  self->chips = add_number (self, _ ("Chips to split K over"), 1, SP_MAX_CHIPS);
  for (SpSharing sharing = 0; sharing < SP_N_SHARINGS; sharing++)
    sharings[sharing] = sp_sharing_get_label (sharing);
  self->sharing = sp_form_add_choice (self->form, _ ("Operand sharing"), sharings);
  gtk_drop_down_set_selected (self->sharing, SP_SHARING_MULTICAST);

  sp_form_add_heading (self->form, _ ("Target"));
  self->chooser = g_object_new (SP_TYPE_TARGET_CHOOSER, NULL);
  g_signal_connect_swapped (self->chooser, "chosen", G_CALLBACK (chosen_cb), self);
  g_signal_connect_swapped (self->chooser, "refused", G_CALLBACK (refused_cb), self);
  sp_form_add_line (self->form, GTK_WIDGET (self->chooser));
  self->refusal = sp_form_add_note (self->form, "error");

  chosen_cb (self, target);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->mt));
}

GtkWidget *
sp_matmul_dialog_new (GtkWindow *parent)
{
  return g_object_new (SP_TYPE_MATMUL_DIALOG, "transient-for", parent, NULL);
}
