#include "widgets/tables/sp-tables.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "widgets/parts/sp-figures.h"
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
};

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

const char *
sp_tables_get_name (SpTables *self)
{
  return gtk_stack_get_visible_child_name (self->stack);
}

SpRows *
sp_tables_new_rows (SpTables *self)
{
  return sp_table_new_rows (get_table (self));
}

static void
sp_tables_dispose (GObject *object)
{
  SpTables *self = SP_TABLES (object);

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
