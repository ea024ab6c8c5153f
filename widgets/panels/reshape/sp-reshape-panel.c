#include "widgets/panels/reshape/sp-reshape-panel.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "widgets/panels/reshape/sp-shape-search.h"
#include "widgets/parts/sp-bounds.h"
#include "widgets/parts/sp-cost-row.h"
#include "widgets/parts/sp-row-model.h"

#define PROGRESS_INTERVAL_MS 100

struct _SpReshapePanel
{
  SpPanel parent_instance;

  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkLabel *status;
  GtkProgressBar *progress_bar;
  GtkListView *list;

  SpRowModel *rows;
  SpShapeSearch *search; /* while the panel is mapped */
  GArray *shapes;        /* SpShape, once they are ranked */
  guint progress_source;

  SpShape chosen;        /* if its width is not 0 */
  gboolean is_proposing; /* the document's open proposal is the chosen shape */
};

static guint done_signal;

G_DEFINE_FINAL_TYPE (SpReshapePanel, sp_reshape_panel, SP_TYPE_PANEL)

static SpDocument *
get_document (SpReshapePanel *self)
{
  return sp_panel_get_document (SP_PANEL (self));
}

static void
set_status (SpReshapePanel *self, const char *text, const char *style)
{
  gtk_label_set_text (self->status, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->status), (const char *[]){ "caption", style, NULL });
}

static void
describe_search (SpReshapePanel *self)
{
  guint n = self->search->tasks->len;
  g_autofree char *count = sp_format_count (n);
  g_autofree char *text = NULL;

  if (n == 0)
    text = g_strdup (_ ("There are no tasks to reshape."));
  else if (self->shapes == NULL)
    text = g_strdup_printf (ngettext ("Ranking shapes for %s task…", "Ranking shapes for %s tasks…", n),
                            count);
  else if (self->shapes->len == 0)
    text = g_strdup_printf (ngettext ("No chip has a legal place for %s task.",
                                      "No chip has a legal rectangle for %s tasks. Select fewer.", n),
                            count);
  else
    text = g_strdup_printf (ngettext ("Places for %s task, best first", "Shapes for %s tasks, best first", n),
                            count);

  set_status (self, text, "dim-label");
}

static void size_typed_cb (SpReshapePanel *self, GtkSpinButton *spin);

static void
show_number (SpReshapePanel *self, GtkSpinButton *spin, guint value)
{
  g_signal_handlers_block_by_func (spin, size_typed_cb, self);
  gtk_spin_button_set_range (spin, 1, CLAMP (self->search->tasks->len, 1, G_MAXUINT16));
  gtk_spin_button_set_value (spin, value);
  g_signal_handlers_unblock_by_func (spin, size_typed_cb, self);
}

static void
withdraw (SpReshapePanel *self)
{
  if (self->is_proposing)
    sp_document_revert (get_document (self));
}

static gboolean
propose (SpReshapePanel *self)
{
  const GArray *tasks = self->search->tasks;
  g_autoptr (GArray) moves = NULL;

  sp_document_revert (get_document (self));
  moves = sp_shape_arrange (&self->chosen, sp_document_get_placement (get_document (self)),
                            (const SpTaskId *) tasks->data, tasks->len);
  if (moves == NULL)
    return FALSE;

  sp_document_propose (get_document (self), (const SpMove *) moves->data, moves->len);
  self->is_proposing = TRUE;
  return TRUE;
}

/* @position is that of @shape in the list, or GTK_INVALID_LIST_POSITION if it was typed. */
static void
choose (SpReshapePanel *self, SpShape shape, guint position)
{
  g_autoptr (GtkBitset) selection = gtk_bitset_new_range (position, position != GTK_INVALID_LIST_POSITION);
  g_autoptr (GPtrArray) problems = NULL;

  self->chosen = shape;
  show_number (self, self->width, shape.width);
  show_number (self, self->height, shape.height);
  sp_row_model_set_selection (self->rows, selection);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "reshape.apply", propose (self));

  problems = self->is_proposing ? sp_document_check_proposal (get_document (self)) : sp_problems_new ();
  if (problems->len > 0)
    set_status (self, sp_problem_get_message (problems->pdata[0]),
                sp_problem_is_error (problems->pdata[0]) ? "error" : "warning");
  else
    describe_search (self);
}

static void
size_typed_cb (SpReshapePanel *self, GtkSpinButton *spin)
{
  guint value = (guint) gtk_spin_button_get_value_as_int (spin);
  guint n_tasks = self->search != NULL ? self->search->tasks->len : 0;
  guint width;

  if (n_tasks == 0)
    return;

  width = spin == self->width ? value : (n_tasks + value - 1) / value;
  sp_document_revert (get_document (self));
  choose (self, sp_shape_search_fit (self->search, sp_document_get_placement (get_document (self)), width),
          GTK_INVALID_LIST_POSITION);

  /* Several heights can give one width; stepping through them must not stick at the first. */
  show_number (self, spin, value);
}

static void
select_cb (SpReshapePanel *self, const GtkBitset *positions)
{
  guint position = gtk_bitset_get_minimum (positions);

  if (gtk_bitset_get_size (positions) == 1)
    choose (self, g_array_index (self->shapes, SpShape, position), position);
}

static gboolean
show_progress_cb (gpointer user_data)
{
  SpReshapePanel *self = user_data;

  gtk_progress_bar_set_fraction (self->progress_bar, sp_progress_get (&self->search->progress));
  gtk_widget_show (GTK_WIDGET (self->progress_bar));

  return G_SOURCE_CONTINUE;
}

static void
stop_progress (SpReshapePanel *self)
{
  g_clear_handle_id (&self->progress_source, g_source_remove);
  gtk_widget_hide (GTK_WIDGET (self->progress_bar));
}

static void
reset (SpReshapePanel *self)
{
  withdraw (self);
  stop_progress (self);
  sp_row_model_replace (self->rows, 0);
  g_clear_pointer (&self->shapes, g_array_unref);
  g_clear_pointer (&self->search, sp_shape_search_unref);
  self->chosen.width = 0;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "reshape.apply", FALSE);
}

static void
sp_reshape_panel_finish (SpPanel *panel, GTask *task)
{
  SpReshapePanel *self = SP_RESHAPE_PANEL (panel);

  stop_progress (self);
  self->shapes = g_task_propagate_pointer (task, NULL);
  sp_row_model_replace (self->rows, self->shapes->len);

  if (self->chosen.width == 0)
    describe_search (self);
}

static void
sp_reshape_panel_refresh (SpPanel *panel)
{
  SpReshapePanel *self = SP_RESHAPE_PANEL (panel);
  const GArray *tasks;
  SpBounds bounds;

  reset (self);
  self->search = sp_shape_search_new (sp_panel_get_state (panel));
  describe_search (self);

  tasks = self->search->tasks;
  if (tasks->len == 0)
    return;

  bounds = sp_bounds_of_tasks (sp_evaluator_get_placement (self->search->evaluator),
                               (const SpTaskId *) tasks->data, tasks->len);
  show_number (self, self->width, bounds.width);
  show_number (self, self->height, bounds.height);

  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
  sp_panel_run (panel, sp_shape_search_run, sp_shape_search_ref (self->search),
                (GDestroyNotify) sp_shape_search_unref);
}

static void
apply (SpReshapePanel *self)
{
  g_autofree char *label
      = g_strdup_printf (_ ("Reshape to %u × %u"), self->chosen.width, self->chosen.height);
  g_autoptr (GError) error = NULL;

  /* A drag may have replaced the preview meanwhile. */
  if (self->chosen.width == 0 || !propose (self))
    return;

  if (sp_document_commit (get_document (self), label, &error))
    g_signal_emit (self, done_signal, 0);
  else
    set_status (self, error->message, "error");
}

static void
apply_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  apply (SP_RESHAPE_PANEL (widget));
}

static void
cancel_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  withdraw (SP_RESHAPE_PANEL (widget));
  sp_panel_invalidate (SP_PANEL (widget));
  g_signal_emit (widget, done_signal, 0);
}

static gboolean
sp_reshape_panel_has_preview (SpPanel *panel)
{
  return SP_RESHAPE_PANEL (panel)->is_proposing;
}

static void
sp_reshape_panel_end_preview (SpPanel *panel, gboolean keep)
{
  (keep ? apply_action : cancel_action) (GTK_WIDGET (panel), NULL, NULL);
}

static void
document_changed_cb (SpReshapePanel *self, guint change)
{
  if (change & (SP_CHANGE_SITES | SP_CHANGE_STRUCTURE))
    self->is_proposing = FALSE;
}

static void
show_row (GtkWidget *owner, guint column, guint position, GtkWidget *row)
{
  SpReshapePanel *self = SP_RESHAPE_PANEL (owner);
  const SpShape *shape = &g_array_index (self->shapes, SpShape, position);
  SpTimedCost after = { shape->cost, self->search->before.clock_ghz };
  g_autofree char *corner = sp_site_describe (shape->corner);
  g_autofree char *title
      = g_strdup_printf (shape->by_columns ? _ ("%u × %u by columns from %s") : _ ("%u × %u from %s"),
                         shape->width, shape->height, corner);
  g_autofree char *time
      = after.cost.is_pending ? g_strdup (_ ("not worked out")) : sp_figure_format (SP_FIGURE_TIME, &after);
  gboolean has_traffic = !sp_workload_is_traffic_unknown (sp_document_get_workload (get_document (self)));

  sp_cost_row_show (row, title, has_traffic ? time : _ ("no traffic"), &self->search->before, &after);
}

static void
sp_reshape_panel_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (sp_reshape_panel_parent_class)->unmap (widget);

  reset (SP_RESHAPE_PANEL (widget));
  sp_panel_invalidate (SP_PANEL (widget));
}

static void
sp_reshape_panel_class_init (SpReshapePanelClass *klass)
{
  static const char *const stale_signals[] = { "selection-changed", NULL };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unmap = sp_reshape_panel_unmap;
  SP_PANEL_CLASS (klass)->refresh = sp_reshape_panel_refresh;
  SP_PANEL_CLASS (klass)->has_preview = sp_reshape_panel_has_preview;
  SP_PANEL_CLASS (klass)->end_preview = sp_reshape_panel_end_preview;
  SP_PANEL_CLASS (klass)->finish = sp_reshape_panel_finish;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;

  done_signal
      = g_signal_new ("done", SP_TYPE_RESHAPE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-reshape-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpReshapePanel, width);
  gtk_widget_class_bind_template_child (widget_class, SpReshapePanel, height);
  gtk_widget_class_bind_template_child (widget_class, SpReshapePanel, status);
  gtk_widget_class_bind_template_child (widget_class, SpReshapePanel, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, SpReshapePanel, list);
  gtk_widget_class_bind_template_callback (widget_class, size_typed_cb);
  gtk_widget_class_bind_template_callback (widget_class, apply);

  gtk_widget_class_install_action (widget_class, "reshape.apply", NULL, apply_action);
  gtk_widget_class_install_action (widget_class, "reshape.cancel", NULL, cancel_action);
}

static void
sp_reshape_panel_init (SpReshapePanel *self)
{
  g_autoptr (SpRowModel) rows = sp_row_model_new ();
  g_autoptr (GtkListItemFactory) factory
      = sp_row_model_new_factory (rows, sp_cost_row_new, show_row, GTK_WIDGET (self), 0);

  gtk_widget_init_template (GTK_WIDGET (self));

  self->rows = rows;
  g_signal_connect_swapped (rows, "select", G_CALLBACK (select_cb), self);
  g_object_set (self->list, "model", rows, "factory", factory, NULL);
}

GtkWidget *
sp_reshape_panel_new (SpViewState *state)
{
  GtkWidget *self = sp_panel_new (SP_TYPE_RESHAPE_PANEL, state);

  sp_panel_watch (SP_PANEL (self), "document-changed", G_CALLBACK (document_changed_cb));

  return self;
}
