#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "widgets/canvas/sp-widget-pen.h"
#include "widgets/review/sp-graph-area-private.h"

#define MARGIN 8

G_DEFINE_FINAL_TYPE (SpGraphArea, sp_graph_area, GTK_TYPE_WIDGET)

static guint cursor_changed_signal;

static SpBox
to_scene (SpBox box)
{
  return sp_box_scale (box, 1 / SP_NATURAL_SCALE);
}

SpBox
sp_graph_area_get_box (SpGraphArea *self, guint node)
{
  return sp_camera_to_widget (&self->camera, to_scene (self->layout->boxes[node]));
}

/* A small graph is not blown up to fill the room. */
void
sp_graph_area_fit (SpGraphArea *self)
{
  SpBox room = to_scene (self->camera.room);
  SpPoint middle = sp_box_centre (self->camera.bounds);
  SpPoint shift = { middle.x - sp_box_centre (room).x, middle.y - sp_box_centre (room).y };

  if (self->layout != NULL && sp_box_width (room) > 0 && sp_box_height (room) > 0)
    sp_camera_show (&self->camera, sp_box_union (self->camera.bounds, sp_box_shift (room, shift.x, shift.y)));

  self->camera.is_fitted = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sp_graph_area_reveal (SpGraphArea *self, guint node)
{
  sp_camera_reveal (&self->camera, to_scene (sp_box_grow (self->layout->boxes[node], 2 * MARGIN)));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sp_graph_area_set_cursor (SpGraphArea *self, guint node)
{
  const SpNode *stated = node != SP_NO_INDEX ? sp_diagram_node (self->layout->diagram, node) : NULL;
  g_autofree char *label = stated != NULL
                               ? g_strdup_printf (_ ("Graph: %s, %s"), stated->title, stated->detail)
                               : g_strdup (_ ("Graph"));

  self->cursor = node;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, cursor_changed_signal, 0);
}

guint
sp_graph_area_get_cursor (SpGraphArea *self)
{
  return self->cursor;
}

static void
mark_selection (SpGraphArea *self)
{
  gsize n_selected;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);

  g_free (self->marks);
  self->marks = sp_diagram_mark_nodes (self->layout->diagram, selection, n_selected,
                                       sp_view_state_get_focus (self->state));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A selection that was made elsewhere takes the cursor along. */
static void
selection_changed_cb (SpGraphArea *self)
{
  guint node = 0;

  if (self->layout == NULL)
    return;

  mark_selection (self);
  if (gtk_widget_is_focus (GTK_WIDGET (self))
      || (self->cursor != SP_NO_INDEX && self->marks[self->cursor] != SP_NODE_PLAIN))
    return;

  while (node < self->layout->diagram->nodes->len && self->marks[node] == SP_NODE_PLAIN)
    node++;

  sp_graph_area_set_cursor (self, node < self->layout->diagram->nodes->len ? node : SP_NO_INDEX);
  if (self->cursor != SP_NO_INDEX)
    sp_graph_area_reveal (self, node);
}

/* The node of @diagram that has the first task of the cursor's. */
static guint
carry_cursor (SpGraphArea *self, const SpDiagram *diagram)
{
  if (self->cursor == SP_NO_INDEX || self->cursor >= self->layout->diagram->n_folds
      || diagram->by != self->layout->diagram->by)
    return SP_NO_INDEX;

  for (guint node = 0; node < diagram->n_folds; node++)
    if (sp_diagram_node (diagram, node)->fold.end
        > sp_diagram_node (self->layout->diagram, self->cursor)->fold.first)
      return node;

  return SP_NO_INDEX;
}

static void
drop_layout (SpGraphArea *self)
{
  g_clear_pointer (&self->layout, sp_diagram_layout_free);
  g_clear_pointer (&self->shades, sp_task_shades_free);
  g_clear_pointer (&self->marks, g_free);
}

/* Pans until the cursor's box is centred on @spot. */
static void
bring_cursor_to (SpGraphArea *self, SpPoint spot)
{
  SpPoint now = sp_box_centre (sp_graph_area_get_box (self, self->cursor));

  sp_camera_pan (&self->camera, now.x - spot.x, now.y - spot.y);
}

void
sp_graph_area_set_layout (SpGraphArea *self, SpDiagramLayout *layout)
{
  guint cursor = layout != NULL ? carry_cursor (self, layout->diagram) : SP_NO_INDEX;

  /* One who has zoomed in to read a box goes on reading there when it is folded or unfolded. */
  gboolean stays = cursor != SP_NO_INDEX && !self->camera.is_fitted;
  SpPoint spot = stays ? sp_box_centre (sp_graph_area_get_box (self, self->cursor)) : (SpPoint){ 0 };

  drop_layout (self);
  self->layout = layout;
  sp_graph_area_set_cursor (self, cursor);
  if (layout == NULL)
    return;

  self->shades = sp_task_shades_new (sp_document_get_placement (sp_view_state_get_document (self->state)),
                                     SP_TASK_COLOURS_GROUP);
  self->camera.bounds = to_scene (layout->bounds);
  if (stays)
    bring_cursor_to (self, spot);
  else
    sp_graph_area_fit (self);
  selection_changed_cb (self);
}

const SpDiagramLayout *
sp_graph_area_get_layout (SpGraphArea *self)
{
  return self->layout;
}

const SpPen *
sp_graph_area_get_pen (SpGraphArea *self)
{
  sp_widget_update_pen (GTK_WIDGET (self), &self->pen);
  return self->pen;
}

static void
paint_diagram (SpGraphArea *self)
{
  SpPen *pen = self->pen;
  double zoom = self->camera.scale / SP_NATURAL_SCALE;

  cairo_translate (pen->cr, -self->camera.origin.x, -self->camera.origin.y);
  cairo_scale (pen->cr, zoom, zoom);
  sp_diagram_paint (pen, self->layout, self->shades, self->marks);

  if (self->cursor != SP_NO_INDEX && gtk_widget_has_visible_focus (GTK_WIDGET (self)))
    sp_pen_outline_box (pen, sp_box_grow (self->layout->boxes[self->cursor], 6), 10,
                        sp_pen_ink (pen, SP_INK_TEXT), 1 / zoom);
}

static void
sp_graph_area_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SpGraphArea *self = SP_GRAPH_AREA (widget);

  sp_widget_begin_image (widget, &self->pen);
  if (self->layout != NULL && self->camera.scale > 0)
    paint_diagram (self);
  sp_widget_end_image (widget, self->pen, snapshot);
}

static void
sp_graph_area_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SpGraphArea *self = SP_GRAPH_AREA (widget);

  self->camera.room
      = sp_box_grow ((SpBox){ 0, 0, MAX (width, 4 * MARGIN), MAX (height, 4 * MARGIN) }, -MARGIN);
  if (self->camera.is_fitted)
    sp_graph_area_fit (self);
}

static void
sp_graph_area_state_flags_changed (GtkWidget *widget, GtkStateFlags previous)
{
  GTK_WIDGET_CLASS (sp_graph_area_parent_class)->state_flags_changed (widget, previous);

  if ((previous ^ gtk_widget_get_state_flags (widget)) & GTK_STATE_FLAG_FOCUS_VISIBLE)
    gtk_widget_queue_draw (widget);
}

static void
sp_graph_area_finalize (GObject *object)
{
  SpGraphArea *self = SP_GRAPH_AREA (object);

  drop_layout (self);
  g_clear_pointer (&self->pen, sp_pen_free);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (sp_graph_area_parent_class)->finalize (object);
}

static void
sp_graph_area_class_init (SpGraphAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_graph_area_finalize;
  widget_class->snapshot = sp_graph_area_snapshot;
  widget_class->size_allocate = sp_graph_area_size_allocate;
  widget_class->state_flags_changed = sp_graph_area_state_flags_changed;
  widget_class->query_tooltip = sp_graph_area_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  cursor_changed_signal = g_signal_new ("cursor-changed", SP_TYPE_GRAPH_AREA, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 0);
}

static void
sp_graph_area_init (SpGraphArea *self)
{
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  sp_graph_area_set_cursor (self, SP_NO_INDEX);
  sp_graph_area_add_controllers (self);
}

SpGraphArea *
sp_graph_area_new (SpViewState *state)
{
  SpGraphArea *self = g_object_new (SP_TYPE_GRAPH_AREA, NULL);
  AdwStyleManager *style = adw_style_manager_get_default ();

  self->state = g_object_ref (state);
  g_signal_connect_object (state, "selection-changed", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (style, "notify", G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  return self;
}
