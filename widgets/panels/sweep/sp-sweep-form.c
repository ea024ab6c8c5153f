#include "widgets/panels/sweep/sp-sweep-form.h"

#include <glib/gi18n.h>

#include "model/generators/sp-generator.h"
#include "model/sweep/sp-target-change.h"

struct _SpSweepForm
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (SpSweepForm, sp_sweep_form, GTK_TYPE_BOX)

static const char *const likely_keys[] = {
  "batch",
  "link_bytes_per_cycle",
  SP_SWEEP_TARGET_KEY,
  "memories.bytes_per_cycle",
  "chip_links.bytes_per_cycle",
  "hop_cycles",
};

/* A line holds a key, its values and a button. Each choice of key has values to try as its id. */
static GtkEditable *
get_key (GtkWidget *line)
{
  return GTK_EDITABLE (gtk_combo_box_get_child (GTK_COMBO_BOX (gtk_widget_get_first_child (line))));
}

static GtkEditable *
get_values (GtkWidget *line)
{
  return GTK_EDITABLE (gtk_widget_get_next_sibling (gtk_widget_get_first_child (line)));
}

static gboolean
has_key (SpSweepForm *self, const char *key)
{
  for (GtkWidget *line = gtk_widget_get_first_child (GTK_WIDGET (self)); line != NULL;
       line = gtk_widget_get_next_sibling (line))
    if (g_str_equal (gtk_editable_get_text (get_key (line)), key))
      return TRUE;

  return FALSE;
}

static void
key_changed_cb (GtkComboBox *keys, GtkEditable *values)
{
  if (gtk_combo_box_get_active_id (keys) != NULL)
    gtk_editable_set_text (values, gtk_combo_box_get_active_id (keys));
}

static void
update_buttons (SpSweepForm *self)
{
  GtkWidget *first = gtk_widget_get_first_child (GTK_WIDGET (self));

  gtk_widget_set_sensitive (gtk_widget_get_last_child (first), gtk_widget_get_next_sibling (first) != NULL);
}

static void
remove_cb (GtkWidget *button, SpSweepForm *self)
{
  GtkWidget *line = gtk_widget_get_parent (button);
  GtkWidget *other = gtk_widget_get_prev_sibling (line);

  gtk_widget_grab_focus (
      GTK_WIDGET (get_values (other != NULL ? other : gtk_widget_get_next_sibling (line))));
  gtk_box_remove (GTK_BOX (self), line);
  update_buttons (self);
}

/* Makes @key the choice if it is likelier than the @best so far, and is on no other line. */
static void
offer_key (SpSweepForm *self, GtkComboBox *keys, const char *key, const char *values, guint *best)
{
  gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (keys), values, key);
  for (guint rank = 0; rank < *best; rank++)
    if (g_str_equal (key, likely_keys[rank]) && !has_key (self, key))
      {
        *best = rank;
        gtk_combo_box_set_active (keys,
                                  gtk_tree_model_iter_n_children (gtk_combo_box_get_model (keys), NULL) - 1);
      }
}

static void
offer_keys (SpSweepForm *self, GtkComboBox *keys, SpDocument *document)
{
  g_auto (GStrv) pairs = sp_target_change_list_suggestions (sp_document_get_target (document));
  const SpGenerator *generator
      = sp_document_is_as_generated (document) ? sp_document_find_generator (document) : NULL;
  guint best = G_N_ELEMENTS (likely_keys);

  offer_key (self, keys, SP_SWEEP_TARGET_KEY, "n150, n300, t3k", &best);

  /* A generated document suits any machine, so nothing is likelier. */
  if (sp_document_is_generated (document) && !has_key (self, SP_SWEEP_TARGET_KEY))
    best = 0;

  for (guint i = 0; generator != NULL && generator->options[i].name != NULL; i++)
    if (generator->options[i].to_sweep != NULL)
      offer_key (self, keys, generator->options[i].name, generator->options[i].to_sweep, &best);

  /* Generators have an option of that name. */
  for (guint i = 0; pairs[i] != NULL; i += 2)
    if (generator == NULL || !g_str_equal (pairs[i], "chips"))
      offer_key (self, keys, pairs[i], pairs[i + 1], &best);
}

static void
set_label (gpointer widget, const char *label)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void
sp_sweep_form_add_line (SpSweepForm *self, SpDocument *document)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *keys = gtk_combo_box_text_new_with_entry ();
  GtkWidget *values = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "activates-default", TRUE,
                                    "placeholder-text", _ ("Values, separated by commas"), NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "tooltip-text",
                                    _ ("Remove This Key"), NULL);

  gtk_box_append (GTK_BOX (line), keys);
  gtk_box_append (GTK_BOX (line), values);
  gtk_box_append (GTK_BOX (line), button);
  g_object_set (get_key (line), "width-chars", 26, "activates-default", TRUE, "placeholder-text", _ ("Key"),
                NULL);
  set_label (keys, _ ("Key"));
  set_label (get_key (line), _ ("Key"));
  set_label (values, _ ("Values, separated by commas"));
  set_label (button, _ ("Remove This Key"));

  g_signal_connect_object (keys, "changed", G_CALLBACK (key_changed_cb), values, G_CONNECT_DEFAULT);
  g_signal_connect (button, "clicked", G_CALLBACK (remove_cb), self);
  offer_keys (self, GTK_COMBO_BOX (keys), document);

  gtk_box_append (GTK_BOX (self), line);
  update_buttons (self);
  gtk_widget_grab_focus (GTK_WIDGET (get_key (line)));
}

gboolean
sp_sweep_form_read (SpSweepForm *self, SpSweep *sweep, GPtrArray *notices, GError **error)
{
  for (GtkWidget *line = gtk_widget_get_first_child (GTK_WIDGET (self)); line != NULL;
       line = gtk_widget_get_next_sibling (line))
    if (!sp_sweep_vary (sweep, gtk_editable_get_text (get_key (line)),
                        gtk_editable_get_text (get_values (line)), notices, error))
      {
        gtk_widget_grab_focus (GTK_WIDGET (get_values (line)));
        return FALSE;
      }

  return TRUE;
}

static void
sp_sweep_form_class_init (SpSweepFormClass *klass)
{
}

static void
sp_sweep_form_init (SpSweepForm *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
}
