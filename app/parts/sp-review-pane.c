#include "app/parts/sp-review-pane.h"

#include <glib/gi18n.h>

#include "widgets/review/sp-graph-panel.h"
#include "widgets/review/sp-remarks-panel.h"

#define NARROWEST 300

enum
{
  PROP_SHOW_GRAPH = 1,
  PROP_SHOW_REMARKS,
};

struct _SpReviewPane
{
  AdwBin parent_instance;

  GtkPaned *paned;
  SpViewState *state; /* the window's */
  gboolean show_graph;
  gboolean show_remarks;
};

G_DEFINE_FINAL_TYPE (SpReviewPane, sp_review_pane, ADW_TYPE_BIN)

static void
update (SpReviewPane *self)
{
  gboolean show_graph = self->show_graph && self->state != NULL;
  gboolean show_remarks = self->show_remarks && self->state != NULL;

  if (show_graph && gtk_paned_get_start_child (self->paned) == NULL)
    gtk_paned_set_start_child (self->paned, sp_graph_panel_new (self->state));
  if (show_remarks && gtk_paned_get_end_child (self->paned) == NULL)
    gtk_paned_set_end_child (self->paned, sp_remarks_panel_new (self->state));

  if (gtk_paned_get_start_child (self->paned) != NULL)
    gtk_widget_set_visible (gtk_paned_get_start_child (self->paned), show_graph);
  if (gtk_paned_get_end_child (self->paned) != NULL)
    gtk_widget_set_visible (gtk_paned_get_end_child (self->paned), show_remarks);

  gtk_widget_set_visible (GTK_WIDGET (self), show_graph || show_remarks);
}

void
sp_review_pane_set_state (SpReviewPane *self, SpViewState *state)
{
  gtk_paned_set_start_child (self->paned, NULL);
  gtk_paned_set_end_child (self->paned, NULL);
  self->state = state;
  if (state != NULL && sp_document_get_remarks (sp_view_state_get_document (state))->len > 0)
    g_object_set (self, "show-remarks", TRUE, NULL);

  update (self);
}

GArray *
sp_review_pane_dup_folding (SpReviewPane *self, SpFoldBy *by)
{
  GtkWidget *graph = gtk_paned_get_start_child (self->paned);

  *by = SP_FOLD_AS_SUITS;
  return graph != NULL ? sp_graph_panel_dup_folding (SP_GRAPH_PANEL (graph), by) : NULL;
}

static void
sp_review_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SpReviewPane *self = SP_REVIEW_PANE (object);

  g_value_set_boolean (value, id == PROP_SHOW_GRAPH ? self->show_graph : self->show_remarks);
}

static void
sp_review_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SpReviewPane *self = SP_REVIEW_PANE (object);
  gboolean *is_shown = id == PROP_SHOW_GRAPH ? &self->show_graph : &self->show_remarks;

  if (*is_shown == g_value_get_boolean (value))
    return;

  *is_shown = !*is_shown;
  update (self);
}

static void
sp_review_pane_class_init (SpReviewPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = sp_review_pane_get_property;
  object_class->set_property = sp_review_pane_set_property;
  g_object_class_install_property (object_class, PROP_SHOW_GRAPH,
                                   g_param_spec_boolean ("show-graph", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_SHOW_REMARKS,
                                   g_param_spec_boolean ("show-remarks", NULL, NULL, FALSE, flags));
}

static void
sp_review_pane_init (SpReviewPane *self)
{
  self->paned = g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "shrink-start-child",
                              FALSE, "shrink-end-child", FALSE, "resize-end-child", FALSE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->paned), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Height of the Remarks"), -1);
  g_object_set (self, "child", self->paned, "visible", FALSE, "width-request", NARROWEST, NULL);
}
