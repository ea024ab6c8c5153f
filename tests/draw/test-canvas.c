/* Drives the widget through its event controllers. tests/editor does the same with real events. */
#include <adwaita.h>

#include "model/include/sp-attributes.h"
#include "widgets/canvas/sp-canvas-private.h"

enum
{
  A,
  B,
  C,
};

/* On two chips of 4 × 4: a at 0,0 sends to b at 3,0; c is at 0,1. */
typedef struct
{
  SpDocument *document;
  SpViewState *state;
  SpCanvas *canvas;
  GtkWidget *window;
  GString *heard; /* signals and messages */
} Fixture;

static void
message_cb (Fixture *fixture, const char *message)
{
  g_string_append (fixture->heard, message);
}

static void
flow_drawn_cb (Fixture *fixture, guint from, guint to)
{
  g_string_append_printf (fixture->heard, "flow %u %u", from, to);
}

static gboolean
take_over_cb (Fixture *fixture, GPtrArray *problems)
{
  g_string_append (fixture->heard, sp_problem_get_code (problems->pdata[0]));
  return TRUE;
}

static void
wait_for_frame (Fixture *fixture)
{
  fixture->canvas->is_painted = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (fixture->canvas));
  while (!fixture->canvas->is_painted)
    g_main_context_iteration (NULL, TRUE);
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  static const SpSite sites[] = { { 0, 0 }, { 3, 0 }, { 0, 1 } };
  g_autoptr (SpTarget) target = sp_target_new_mesh (4, 4, 2, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  g_autoptr (SpPlacement) placement = NULL;

  sp_workload_add_task (workload, "a", NULL);
  sp_workload_add_task (workload, "b", NULL);
  sp_workload_add_task (workload, "c", NULL);
  sp_workload_add_flow (workload, A, &(SpTaskId){ B }, 1, 1000);
  placement = sp_placement_new (target, workload, sites, NULL, NULL);

  fixture->document = sp_document_new_for_placement (placement, NULL);
  fixture->state = sp_view_state_new (fixture->document);
  fixture->canvas = SP_CANVAS (sp_canvas_new (fixture->state));
  fixture->window = g_object_new (GTK_TYPE_WINDOW, "default-width", 700, "default-height", 450, "child",
                                  fixture->canvas, NULL);
  fixture->heard = g_string_new (NULL);
  g_signal_connect_swapped (fixture->state, "message", G_CALLBACK (message_cb), fixture);
  g_signal_connect_swapped (fixture->canvas, "flow-drawn", G_CALLBACK (flow_drawn_cb), fixture);

  gtk_window_present (GTK_WINDOW (fixture->window));
  gtk_widget_grab_focus (GTK_WIDGET (fixture->canvas));
  wait_for_frame (fixture);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  wait_for_frame (fixture);
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  g_object_unref (fixture->state);
  g_object_unref (fixture->document);
  g_string_free (fixture->heard, TRUE);
}

/* For a gesture, that of the primary button. */
static gpointer
find_controller (Fixture *fixture, GType type)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (fixture->canvas));

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (G_OBJECT_TYPE (controller) == type
          && (!GTK_IS_GESTURE_SINGLE (controller)
              || gtk_gesture_single_get_button (GTK_GESTURE_SINGLE (controller)) == GDK_BUTTON_PRIMARY))
        return controller;
    }

  g_assert_not_reached ();
}

static void
press (Fixture *fixture, guint keyval, GdkModifierType modifiers)
{
  gboolean is_handled;

  g_signal_emit_by_name (find_controller (fixture, GTK_TYPE_EVENT_CONTROLLER_KEY), "key-pressed", keyval, 0,
                         modifiers, &is_handled);
  g_assert_true (is_handled);
}

static SpPoint
locate (Fixture *fixture, SpSite site)
{
  return sp_box_centre (sp_canvas_get_tile (fixture->canvas, site));
}

/* Leaves the button down. */
static void
drag (Fixture *fixture, SpPoint from, SpPoint to)
{
  gpointer gesture = find_controller (fixture, GTK_TYPE_GESTURE_DRAG);

  g_signal_emit_by_name (gesture, "drag-begin", from.x, from.y);
  g_signal_emit_by_name (gesture, "drag-update", to.x - from.x, to.y - from.y);
  wait_for_frame (fixture);
}

static void
release (Fixture *fixture)
{
  SpCanvas *canvas = fixture->canvas;

  g_signal_emit_by_name (find_controller (fixture, GTK_TYPE_GESTURE_DRAG), "drag-end",
                         canvas->pointer.x - canvas->press_pointer.x,
                         canvas->pointer.y - canvas->press_pointer.y);
}

static void
assert_is_at (Fixture *fixture, SpTaskId task, const char *expected)
{
  g_autofree char *site = sp_site_to_string (sp_document_get_placement (fixture->document)->sites[task]);

  g_assert_cmpstr (site, ==, expected);
}

static guint64
get_byte_hops (Fixture *fixture)
{
  return sp_cost_get_total (sp_document_get_cost (fixture->document), SP_TOTAL_BYTE_HOPS);
}

static void
test_drag (Fixture *fixture, gconstpointer data)
{
  drag (fixture, locate (fixture, (SpSite){ 3, 0 }), locate (fixture, (SpSite){ 0, 1 }));
  g_assert_cmpuint (get_byte_hops (fixture), ==, 1000);
  g_assert_cmpuint (sp_document_get_step (fixture->document), ==, 0);
  g_assert_cmpstr (sp_canvas_get_status (fixture->canvas), ==, "site 0,1 on chip 0 · router 0-1 · b");

  release (fixture);
  g_assert_cmpuint (sp_document_get_step (fixture->document), ==, 1);
  assert_is_at (fixture, B, "0,1");
  assert_is_at (fixture, C, "3,0");
}

static void
test_escape (Fixture *fixture, gconstpointer data)
{
  drag (fixture, locate (fixture, (SpSite){ 3, 0 }), locate (fixture, (SpSite){ 2, 2, 1 }));
  assert_is_at (fixture, B, "2,2,1");

  press (fixture, GDK_KEY_Escape, 0);
  release (fixture);
  assert_is_at (fixture, B, "3,0");
  g_assert_cmpuint (get_byte_hops (fixture), ==, 3000);
  g_assert_cmpuint (sp_document_get_n_steps (fixture->document), ==, 1);
}

static void
test_pin (Fixture *fixture, gconstpointer data)
{
  sp_document_set_pinned (fixture->document, &(SpTaskId){ C }, 1, TRUE);
  drag (fixture, locate (fixture, (SpSite){ 3, 0 }), locate (fixture, (SpSite){ 0, 1 }));
  release (fixture);

  assert_is_at (fixture, B, "3,0");
  assert_is_at (fixture, C, "0,1");
  g_assert_cmpstr (fixture->heard->str, ==, "“c” is pinned here. Unpin it to swap with it.");
}

static void
test_band (Fixture *fixture, gconstpointer data)
{
  SpPoint corner = locate (fixture, (SpSite){ 0, 0 });

  drag (fixture, locate (fixture, (SpSite){ 1, 2 }), (SpPoint){ corner.x - 5, corner.y - 5 });
  release (fixture);
  drag (fixture, corner, locate (fixture, (SpSite){ 1, 2, 1 }));
  release (fixture);

  assert_is_at (fixture, A, "1,2,1");
  assert_is_at (fixture, B, "3,0");
  assert_is_at (fixture, C, "1,3,1");
  g_assert_cmpuint (sp_document_get_step (fixture->document), ==, 1);
}

static void
test_blocked (Fixture *fixture, gconstpointer data)
{
  sp_view_state_select (fixture->state, (SpTaskId[]){ A, B }, 2);
  drag (fixture, locate (fixture, (SpSite){ 0, 0 }), locate (fixture, (SpSite){ 1, 0 }));
  release (fixture);
  assert_is_at (fixture, B, "3,0");
  g_assert_cmpuint (fixture->heard->len, >, 0);

  g_string_truncate (fixture->heard, 0);
  g_signal_connect_swapped (fixture->canvas, "drop-blocked", G_CALLBACK (take_over_cb), fixture);
  drag (fixture, locate (fixture, (SpSite){ 0, 0 }), locate (fixture, (SpSite){ 1, 0 }));
  release (fixture);
  assert_is_at (fixture, B, "4,0");
  g_assert_cmpstr (fixture->heard->str, ==, "OutOfBounds");
  g_assert_cmpuint (sp_document_get_step (fixture->document), ==, 0);
}

static void
test_tray (Fixture *fixture, gconstpointer data)
{
  SpPoint point;

  sp_document_propose_move (fixture->document, B, &(SpSite){ 40, 0, 7 });
  g_assert_true (sp_document_commit (fixture->document, NULL, NULL));
  wait_for_frame (fixture);

  g_assert_true (sp_scene_locate_task (fixture->canvas->scene, B, &point));
  drag (fixture, sp_box_centre (sp_camera_to_widget (&fixture->canvas->camera, sp_box_around (point, 0))),
        locate (fixture, (SpSite){ 2, 2 }));
  release (fixture);
  assert_is_at (fixture, B, "2,2");
}

static void
test_keys (Fixture *fixture, gconstpointer data)
{
  static const guint keys[]
      = { GDK_KEY_Down, GDK_KEY_space, GDK_KEY_Page_Down, GDK_KEY_Left, GDK_KEY_Down, GDK_KEY_space };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    press (fixture, keys[i], 0);

  assert_is_at (fixture, C, "3,2");
  g_assert_cmpuint (sp_document_get_step (fixture->document), ==, 1);
  gtk_test_accessible_assert_property (fixture->canvas, GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       "Canvas, site 3,2 on chip 0: c");
}

static void
test_best (Fixture *fixture, gconstpointer data)
{
  press (fixture, GDK_KEY_space, 0);
  while (fixture->canvas->survey_timeout != 0)
    g_main_context_iteration (NULL, TRUE);

  press (fixture, GDK_KEY_b, 0);
  press (fixture, GDK_KEY_Return, 0);
  g_assert_cmpuint (get_byte_hops (fixture), ==, 1000);
}

static void
test_flow (Fixture *fixture, gconstpointer data)
{
  sp_canvas_set_drawing_flows (fixture->canvas, TRUE);
  drag (fixture, locate (fixture, (SpSite){ 0, 1 }), locate (fixture, (SpSite){ 3, 0 }));
  release (fixture);

  g_assert_cmpstr (fixture->heard->str, ==, "flow 2 1");
  assert_is_at (fixture, C, "0,1");
}

static void
test_interruption (Fixture *fixture, gconstpointer data)
{
  g_autoptr (SpTarget) smaller = sp_target_new_mesh (2, 2, 1, NULL);

  drag (fixture, locate (fixture, (SpSite){ 0, 0 }), locate (fixture, (SpSite){ 3, 3, 1 }));
  g_assert_true (sp_document_set_target (fixture->document, smaller, "smaller", NULL));
  release (fixture);

  assert_is_at (fixture, A, "0,0");
  g_assert_cmpuint (sp_document_get_step (fixture->document), ==, 1);
}

static void
test_zoom (Fixture *fixture, gconstpointer data)
{
  SpPoint before = locate (fixture, (SpSite){ 1, 2, 1 });
  SpBox minimap;

  g_assert_false (sp_canvas_get_minimap (fixture->canvas, &minimap));
  sp_camera_zoom (&fixture->canvas->camera, 2, before);
  g_assert_cmpfloat_with_epsilon (locate (fixture, (SpSite){ 1, 2, 1 }).x, before.x, 2.1);
  g_assert_cmpfloat_with_epsilon (locate (fixture, (SpSite){ 1, 2, 1 }).y, before.y, 2.1);
  g_assert_true (sp_canvas_get_minimap (fixture->canvas, &minimap));
  wait_for_frame (fixture);

  sp_canvas_fit (fixture->canvas);
  g_assert_cmpfloat (locate (fixture, (SpSite){ 1, 2, 1 }).x, ==, before.x);
}

static void
test_first_view (Fixture *fixture, gconstpointer data)
{
  static const char *const names[] = { "sn50", "gpu", "galaxy" };
  SpCanvas *canvas = fixture->canvas;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      SpBox minimap;

      g_assert_true (sp_document_set (fixture->document, "target", g_variant_new_string (names[i]), NULL));
      wait_for_frame (fixture);

      g_assert_cmpfloat (canvas->camera.scale, >=, 20);
      g_assert_true (sp_box_contains (canvas->camera.room, locate (fixture, (SpSite){ 0, 0 })));
      g_assert_true (sp_box_contains (canvas->camera.room, locate (fixture, (SpSite){ 3, 0 })));
      g_assert_true (sp_canvas_get_minimap (canvas, &minimap));

      sp_canvas_fit (canvas);
      wait_for_frame (fixture);
      g_assert_cmpfloat (canvas->camera.scale, <, 10);
    }
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (Fixture *, gconstpointer);
  } tests[] = {
    { "/canvas/the-cost-follows-a-drag-and-a-full-site-swaps", test_drag },
    { "/canvas/escape-puts-the-task-back", test_escape },
    { "/canvas/a-pinned-task-is-not-displaced", test_pin },
    { "/canvas/a-banded-selection-moves-between-chips-as-one", test_band },
    { "/canvas/a-drop-that-adds-an-error-is-reverted-or-handed-over", test_blocked },
    { "/canvas/a-task-can-be-dragged-out-of-the-tray", test_tray },
    { "/canvas/keys-carry-a-task-across-chips", test_keys },
    { "/canvas/the-tint-finds-the-best-site", test_best },
    { "/canvas/drawing-a-flow-moves-nothing", test_flow },
    { "/canvas/another-edit-ends-a-drag", test_interruption },
    { "/canvas/zooming-keeps-the-point-under-the-pointer", test_zoom },
    { "/canvas/a-large-machine-opens-on-what-is-used", test_first_view },
  };

  g_test_init (&argc, &argv, NULL);
  adw_init ();

  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].name, Fixture, NULL, set_up, tests[i].run, tear_down);

  return g_test_run ();
}
