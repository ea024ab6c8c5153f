#include "widgets/tables/sp-tables.h"

#include <glib/gi18n.h>

#include "model/formats/sp-files.h"
#include "model/sp-units-private.h"
#include "widgets/panels/sp-figures.h"
#include "widgets/tables/sp-table.h"

/* The table of each SpPane that is one. The first four are the pages. */
static const SpRowKind *const kinds[] = {
  [SP_PANE_FLOWS] = &sp_flow_rows,          [SP_PANE_LINKS] = &sp_link_rows,
  [SP_PANE_TASKS] = &sp_task_rows,          [SP_PANE_PROBLEMS] = &sp_problem_rows,
  [SP_PANE_SELECTED_FLOWS] = &sp_flow_rows, [SP_PANE_SELECTED_TASKS] = &sp_task_rows,
};

struct _SpTables
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkInscription *count;
  GtkEditable *filter;
  GtkCheckButton *only_selection;

  GtkFileChooserNative *dialog;
};

typedef struct
{
  SpRows *rows;
  GFile *file;
} Export;

G_DEFINE_FINAL_TYPE (SpTables, sp_tables, ADW_TYPE_BIN)

static SpTable *
get_table (SpTables *self)
{
  return SP_TABLE (gtk_stack_get_visible_child (self->stack));
}

static char *
describe_rows (guint n_rows)
{
  g_autofree char *count = sp_format_count (n_rows);

  return g_strdup_printf (ngettext ("%s row", "%s rows", n_rows), count);
}

static void
show_count (SpTables *self)
{
  guint n_rows = get_table (self) != NULL ? sp_table_get_n_rows (get_table (self)) : 0;

  sp_figure_take_text (self->count, n_rows > 0 ? describe_rows (n_rows) : g_strdup (""));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tables.export", n_rows > 0);
}

static void
filter_changed_cb (SpTables *self)
{
  for (GtkWidget *table = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); table != NULL;
       table = gtk_widget_get_next_sibling (table))
    sp_table_set_filter (SP_TABLE (table), gtk_editable_get_text (self->filter),
                         gtk_check_button_get_active (self->only_selection));
}

static void
stop_search_cb (GtkEditable *filter)
{
  gtk_editable_set_text (filter, "");
}

static void
present_cb (SpTables *self, SpPane pane)
{
  if (pane >= G_N_ELEMENTS (kinds))
    return;

  gtk_editable_set_text (self->filter, "");
  gtk_check_button_set_active (self->only_selection,
                               pane == SP_PANE_SELECTED_FLOWS || pane == SP_PANE_SELECTED_TASKS);
  gtk_stack_set_visible_child_name (self->stack, kinds[pane]->name);
}

static void
export_free (Export *export)
{
  sp_rows_unref (export->rows);
  g_object_unref (export->file);
  g_free (export);
}

static void
export_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Export *export = data;
  g_autoptr (GBytes) csv = NULL;
  GError *error = NULL;

  sp_rows_find (export->rows, cancellable);
  csv = sp_rows_to_csv (export->rows);

  if (sp_files_save_bytes (csv, export->file, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
exported_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (SpViewState) state = user_data;
  const Export *export = g_task_get_task_data (G_TASK (result));
  guint n_rows = export->rows->ids->len;
  g_autofree char *count = sp_format_count (n_rows);
  g_autofree char *done = g_strdup_printf (ngettext ("Exported %s row", "Exported %s rows", n_rows), count);
  g_autoptr (GError) error = NULL;

  sp_view_state_show_message (state,
                              g_task_propagate_boolean (G_TASK (result), &error) ? done : error->message);
}

void
sp_tables_export (SpTables *self, GFile *file)
{
  SpViewState *state = sp_panel_get_state (SP_PANEL (get_table (self)));
  g_autoptr (GTask) task = g_task_new (NULL, NULL, exported_cb, g_object_ref (state));
  Export export = { sp_table_new_rows (get_table (self)), g_object_ref (file) };

  g_task_set_task_data (task, g_memdup2 (&export, sizeof export), (GDestroyNotify) export_free);
  g_task_run_in_thread (task, export_in_thread);
}

static void
file_chosen_cb (SpTables *self, int response)
{
  g_autoptr (GtkFileChooserNative) dialog = g_steal_pointer (&self->dialog);
  g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));

  if (response == GTK_RESPONSE_ACCEPT)
    sp_tables_export (self, file);
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpTables *self = SP_TABLES (widget);
  g_autofree char *suggestion = g_strconcat (gtk_stack_get_visible_child_name (self->stack), ".csv", NULL);

  g_clear_object (&self->dialog);
  self->dialog = gtk_file_chooser_native_new (_ ("Export as CSV"), GTK_WINDOW (gtk_widget_get_root (widget)),
                                              GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Export"), NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (self->dialog), suggestion);
  g_signal_connect_swapped (self->dialog, "response", G_CALLBACK (file_chosen_cb), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->dialog));
}

static void
sp_tables_dispose (GObject *object)
{
  SpTables *self = SP_TABLES (object);

  g_clear_object (&self->dialog);

  /* A stack turns its pages as it drops them, by when the count is gone. */
  if (self->stack != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->stack), self);

  G_OBJECT_CLASS (sp_tables_parent_class)->dispose (object);
}

static void
sp_tables_class_init (SpTablesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_tables_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, SP_TABLE_RESOURCE ("sp-tables.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpTables, stack);
  gtk_widget_class_bind_template_child (widget_class, SpTables, count);
  gtk_widget_class_bind_template_child (widget_class, SpTables, filter);
  gtk_widget_class_bind_template_child (widget_class, SpTables, only_selection);
  gtk_widget_class_bind_template_callback (widget_class, filter_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_count);

  gtk_widget_class_install_action (widget_class, "tables.export", NULL, export_action);
}

static void
sp_tables_init (SpTables *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sp_tables_new (SpViewState *state)
{
  SpTables *self = g_object_new (SP_TYPE_TABLES, NULL);

  for (SpPane pane = SP_PANE_FLOWS; pane <= SP_PANE_PROBLEMS; pane++)
    {
      GtkWidget *table = sp_table_new (state, kinds[pane]);

      gtk_stack_add_titled (self->stack, table, kinds[pane]->name, _ (kinds[pane]->title));
      g_signal_connect_swapped (table, "rows-changed", G_CALLBACK (show_count), self);
    }

  g_signal_connect_object (state, "present", G_CALLBACK (present_cb), self, G_CONNECT_SWAPPED);

  return GTK_WIDGET (self);
}
