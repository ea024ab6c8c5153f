/* The pointer, the keys and the tooltips of the graph. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/base/sp-units.h"
#include "widgets/review/sp-graph-area-private.h"

#define ZOOM_PER_NOTCH 1.2
#define PIXELS_PER_NOTCH 40
#define EDGE_REACH 5 /* pixels */

typedef struct
{
  guint node;
  guint edge;
} Hit;

static Hit
pick (SpGraphArea *self, double x, double y)
{
  SpPoint scene = sp_camera_to_scene (&self->camera, (SpPoint){ x, y });
  SpPoint point = { scene.x * SP_NATURAL_SCALE, scene.y * SP_NATURAL_SCALE };
  Hit hit = { SP_NO_INDEX, SP_NO_INDEX };

  if (self->layout != NULL)
    hit.node = sp_diagram_layout_pick_node (self->layout, point);
  if (self->layout != NULL && hit.node == SP_NO_INDEX)
    hit.edge = sp_diagram_layout_pick_edge (self->layout, point,
                                            EDGE_REACH * SP_NATURAL_SCALE / self->camera.scale);

  return hit;
}

static void
append_tasks (GArray *tasks, const SpNode *node)
{
  g_array_append_vals (tasks, node->tasks->data, node->tasks->len);
}

static void
select_node (SpGraphArea *self, guint index, gboolean extends)
{
  const SpNode *node = sp_diagram_node (self->layout->diagram, index);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  gsize n_selected;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);

  g_array_append_vals (tasks, selection, extends ? (guint) n_selected : 0);
  append_tasks (tasks, node);
  if (node->collective != SP_NO_INDEX && !extends)
    sp_view_state_set_focus (self->state, (SpFocus){ SP_FOCUS_COLLECTIVE, node->collective });
  else
    sp_view_state_select (self->state, (const SpTaskId *) tasks->data, tasks->len);
}

/* Its one flow, or else the tasks at its ends. */
static void
select_edge (SpGraphArea *self, guint index)
{
  const SpDiagram *diagram = self->layout->diagram;
  const SpDiagramEdge *edge = sp_diagram_edge (diagram, index);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  if (edge->n_flows == 1)
    {
      sp_view_state_set_focus (
          self->state,
          (SpFocus){ edge->kind == SP_EDGE_FLOWS ? SP_FOCUS_FLOW : SP_FOCUS_COLLECTIVE, edge->last_flow });
      return;
    }

  if (edge->from < diagram->n_folds)
    append_tasks (tasks, sp_diagram_node (diagram, edge->from));
  if (edge->to < diagram->n_folds)
    append_tasks (tasks, sp_diagram_node (diagram, edge->to));
  sp_view_state_select (self->state, (const SpTaskId *) tasks->data, tasks->len);
}

static void
released_cb (SpGraphArea *self, int n_presses, double x, double y, GtkEventController *click)
{
  gboolean extends
      = (gtk_event_controller_get_current_event_state (click) & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
  Hit hit = pick (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  sp_graph_area_set_cursor (self, hit.node);
  if (hit.node != SP_NO_INDEX)
    select_node (self, hit.node, extends);
  else if (hit.edge != SP_NO_INDEX)
    select_edge (self, hit.edge);
  else if (!extends)
    sp_view_state_select (self->state, NULL, 0);
  sp_view_state_reveal (self->state);

  if (n_presses == 2 && hit.node != SP_NO_INDEX)
    gtk_widget_activate_action (
        GTK_WIDGET (self),
        sp_diagram_node (self->layout->diagram, hit.node)->n_parts > 0 ? "graph.unfold" : "graph.fold", NULL);
}

static void
pan (SpGraphArea *self, double dx, double dy)
{
  if (self->layout != NULL)
    sp_camera_pan (&self->camera, dx, dy);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
zoom (SpGraphArea *self, double factor, SpPoint pivot)
{
  if (self->layout != NULL)
    sp_camera_zoom (&self->camera, factor, pivot);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
drag_begin_cb (SpGraphArea *self)
{
  self->panned = (SpPoint){ 0, 0 };
}

/* Claiming it keeps the release from counting as a click. */
static void
drag_update_cb (SpGraphArea *self, double dx, double dy, GtkGesture *drag)
{
  if (self->panned.x == 0 && self->panned.y == 0
      && !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    return;

  gtk_gesture_set_state (drag, GTK_EVENT_SEQUENCE_CLAIMED);
  pan (self, self->panned.x - round (dx), self->panned.y - round (dy));
  self->panned = (SpPoint){ round (dx), round (dy) };
}

static void
motion_cb (SpGraphArea *self, double x, double y)
{
  self->pointer = (SpPoint){ x, y };
}

static gboolean
scroll_cb (SpGraphArea *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  if (gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL)
    zoom (self, pow (ZOOM_PER_NOTCH, -dy), self->pointer);
  else if (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll)) & GDK_CONTROL_MASK)
    zoom (self, pow (ZOOM_PER_NOTCH, -dy / PIXELS_PER_NOTCH), self->pointer);
  else
    pan (self, dx, dy);

  return GDK_EVENT_STOP;
}

static void
step (SpGraphArea *self, guint key, gboolean extends)
{
  SpPoint way
      = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };
  guint node
      = self->cursor != SP_NO_INDEX ? sp_diagram_layout_find_neighbour (self->layout, self->cursor, way) : 0;

  sp_graph_area_set_cursor (self, node);
  sp_graph_area_reveal (self, node);
  select_node (self, node, extends);
  sp_view_state_reveal (self->state);
}

static gboolean
key_pressed_cb (SpGraphArea *self, guint key, guint code, GdkModifierType modifiers)
{
  if (self->layout == NULL || self->layout->diagram->nodes->len == 0
      || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return GDK_EVENT_PROPAGATE;

  if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    step (self, key, (modifiers & GDK_SHIFT_MASK) != 0);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    gtk_widget_activate_action (GTK_WIDGET (self), "graph.unfold", NULL);
  else if (key == GDK_KEY_BackSpace)
    gtk_widget_activate_action (GTK_WIDGET (self), "graph.fold", NULL);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)
    zoom (self, key == GDK_KEY_minus ? 1 / ZOOM_PER_NOTCH : ZOOM_PER_NOTCH,
          sp_box_centre (self->camera.room));
  else if (key == GDK_KEY_0)
    sp_graph_area_fit (self);
  else if (key == GDK_KEY_Escape)
    sp_view_state_select (self->state, NULL, 0);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

void
sp_graph_area_add_controllers (SpGraphArea *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *all[]
      = { GTK_EVENT_CONTROLLER (click), GTK_EVENT_CONTROLLER (drag), motion, scroll, keys };

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (click, "released", G_CALLBACK (released_cb), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (scroll_cb), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);

  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    gtk_widget_add_controller (GTK_WIDGET (self), all[i]);
}

static char *
explain_node (const SpNode *node)
{
  GString *text = g_string_new (node->title);
  g_autofree char *inner = sp_format_bytes (node->inner_bytes);

  if (node->detail[0] != '\0')
    g_string_append_printf (text, "\n%s", node->detail);
  if (node->inner_bytes > 0)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("%s of traffic within it"), inner);
  if (node->n_parts > 0)
    g_string_append_printf (text, "\n%s", _ ("Double-click to unfold"));

  return g_string_free (text, FALSE);
}

static char *
explain_edge (const SpDiagram *diagram, const SpDiagramEdge *edge)
{
  g_autofree char *bytes = sp_format_bytes (edge->bytes);
  g_autofree char *count = sp_format_count (edge->n_flows);
  g_autofree char *amount = g_strdup_printf (
      edge->kind == SP_EDGE_FLOWS ? ngettext ("%s in %s flow", "%s in %s flows", edge->n_flows)
                                  : ngettext ("%s in %s collective", "%s in %s collectives", edge->n_flows),
      bytes, count);

  return g_strdup_printf ("%s %s %s\n%s", sp_diagram_node (diagram, edge->from)->title,
                          edge->kind == SP_EDGE_FLOWS ? "→" : "↔", sp_diagram_node (diagram, edge->to)->title,
                          amount);
}

gboolean
sp_graph_area_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  SpGraphArea *self = SP_GRAPH_AREA (widget);
  Hit hit = by_keyboard ? (Hit){ self->cursor, SP_NO_INDEX } : pick (self, x, y);
  g_autofree char *text = NULL;

  if (hit.node != SP_NO_INDEX)
    text = explain_node (sp_diagram_node (self->layout->diagram, hit.node));
  else if (hit.edge != SP_NO_INDEX)
    text = explain_edge (self->layout->diagram, sp_diagram_edge (self->layout->diagram, hit.edge));

  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, y - 8, 16, 16 });
  return text != NULL;
}
