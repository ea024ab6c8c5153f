/* Frame times of the canvas in a window of 1920 × 1080, from an input to the frame having reached the display
 * server. "Frame" is the first frame after the input; "sharp" is the work until no tile is left for later.
 * With an argument, it runs only the rows whose names contain that. */
#include <adwaita.h>
#include <math.h>
#include <time.h>

#include "tests/support/sp-test-percentile.h"
#include "tests/support/sp-test-workloads.h"
#include "widgets/canvas/sp-canvas-private.h"

#define N_STEPS 120
#define N_COLLECTIVES 100

typedef enum
{
  DRAG,
  PAN,
  ZOOM,
} Motion;

typedef enum
{
  RACK,
  WAFER,
  GALAXY,        /* a task on every site, and one or two collectives through each */
  SHARED_GALAXY, /* a task on each chip, which is in every collective */
  N_MACHINES,
} Machine;

typedef struct
{
  const char *name;
  Machine machine;
  Motion motion;
  double scale; /* 0: fitted */
} Row;

static const Row rows[] = {
  { "rack, drag, fit", RACK, DRAG, 0 },
  { "rack, drag, one chip", RACK, DRAG, 27 },
  { "rack, drag, close", RACK, DRAG, 64 },
  { "rack, pan, 6 px", RACK, PAN, 6 },
  { "rack, pan, one chip", RACK, PAN, 27 },
  { "rack, pan, close", RACK, PAN, 64 },
  { "rack, zoom", RACK, ZOOM, 0 },
  { "wafer, drag, fit", WAFER, DRAG, 0 },
  { "wafer, drag, close", WAFER, DRAG, 64 },
  { "wafer, pan, 3 px", WAFER, PAN, 3 },
  { "wafer, pan, close", WAFER, PAN, 64 },
  { "wafer, zoom", WAFER, ZOOM, 0 },
  { "galaxy, drag, fit", GALAXY, DRAG, 0 },
  { "galaxy, drag, close", GALAXY, DRAG, 64 },
  { "galaxy, shared, fit", SHARED_GALAXY, DRAG, 0 },
  { "galaxy, shared, close", SHARED_GALAXY, DRAG, 64 },
};

/* Milliseconds on the clock, and of the main thread's processor time. */
typedef struct
{
  double wall;
  double cpu;
} Time;

typedef struct
{
  SpCanvas *canvas;
  const Row *row;
  int step; /* the input for the next frame, or -1 for none */
  SpSite site;
  GRand *rand;
  Time start;
  Time frame;
  gboolean is_timed;
} Run;

static Time
now (void)
{
  struct timespec cpu;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &cpu);
  return (Time){ (double) g_get_monotonic_time () / 1e3,
                 (double) cpu.tv_sec * 1e3 + (double) cpu.tv_nsec / 1e6 };
}

/* One site on, in a random walk that stays in view. */
static void
move_pointer (Run *run)
{
  SpSite next;
  SpPoint point;

  do
    {
      SpPoint step = sp_direction_step ((SpDirection) g_rand_int_range (run->rand, 0, 4));

      next = (SpSite){ (guint16) (run->site.x + (int) step.x), (guint16) (run->site.y + (int) step.y),
                       run->site.chip };
    }
  while (!sp_canvas_locate_site (run->canvas, next, &point.x, &point.y));

  run->site = next;
  run->canvas->pointer = sp_box_centre (sp_canvas_get_tile (run->canvas, next));
  sp_canvas_track_pointer (run->canvas);
}

static gboolean
input_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  Run *run = data;

  run->start = now ();
  if (run->step >= 0 && run->row->motion == DRAG)
    move_pointer (run);
  else if (run->step >= 0 && run->row->motion == PAN)
    sp_camera_pan (&run->canvas->camera, 24 * cos (run->step / 10.0), 24 * sin (run->step / 10.0));
  else if (run->step >= 0)
    sp_canvas_zoom_by (run->canvas, run->step / (N_STEPS / 6) % 2 == 0 ? 1.2 : 1 / 1.2);

  gtk_widget_queue_draw (widget);
  return G_SOURCE_REMOVE;
}

static void
after_paint_cb (Run *run)
{
  Time end;

  if (run->start.wall == 0)
    return;

  gdk_display_sync (gtk_widget_get_display (GTK_WIDGET (run->canvas)));
  end = now ();
  run->frame = (Time){ end.wall - run->start.wall, end.cpu - run->start.cpu };
  run->start.wall = 0;
  run->is_timed = TRUE;
}

static Time
time_frame (Run *run, int step)
{
  run->step = step;
  run->is_timed = FALSE;
  gtk_widget_add_tick_callback (GTK_WIDGET (run->canvas), input_cb, run, NULL);
  while (!run->is_timed)
    g_main_context_iteration (NULL, TRUE);

  return run->frame;
}

static double
finish_painting (Run *run)
{
  double total = 0;

  while (!run->canvas->is_painted)
    total += time_frame (run, -1).wall;

  return total;
}

static void
print_percentiles (const double *times)
{
  g_autoptr (GArray) values
      = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), times, N_STEPS);

  g_print ("   %6.1f %6.1f", sp_test_percentile (values, 50), sp_test_percentile (values, 95));
}

static void
set_up (Run *run)
{
  SpCanvas *canvas = run->canvas;
  const SpTarget *target = sp_document_get_target (canvas->document);

  run->site = (SpSite){ (guint16) (target->mesh_width / 2), (guint16) (target->mesh_height / 2),
                        (SpChipId) (target->stated.n_chips * 3 / 8) };
  sp_canvas_fit (canvas);
  if (run->row->scale > 0)
    {
      sp_canvas_zoom_by (canvas, run->row->scale / canvas->camera.scale);
      sp_camera_centre (&canvas->camera, sp_geometry_locate_site (canvas->scene->geometry, run->site));
    }

  if (run->row->motion == DRAG)
    {
      sp_canvas_pick_up (canvas, sp_canvas_get_task_at (canvas, run->site));
      canvas->gesture = SP_GESTURE_CARRY;
      canvas->has_pointer = TRUE;
      canvas->pointer = sp_box_centre (sp_canvas_get_tile (canvas, run->site));
    }

  time_frame (run, -1);
  finish_painting (run);
}

static void
run_row (SpCanvas *canvas, const Row *row)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (canvas));
  Run run = { canvas, row, .rand = rand };
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (after_paint_cb), &run);
  double times[3][N_STEPS];

  set_up (&run);
  for (int step = 0; step < N_STEPS; step++)
    {
      Time frame = time_frame (&run, step);

      times[0][step] = frame.wall;
      times[1][step] = frame.cpu;
      times[2][step] = frame.wall + finish_painting (&run);
    }

  g_print ("%-22s", row->name);
  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    print_percentiles (times[i]);
  g_print ("\n");

  g_signal_handler_disconnect (clock, handler);
  sp_canvas_cancel (canvas);
  sp_view_state_select (canvas->state, NULL, 0);
  canvas->has_pointer = FALSE;
}

/* All-reduces of 1 MiB, each with a member on all 32 chips. */
static SpPlacement *
fill_galaxy (gboolean is_shared)
{
  g_autoptr (SpTarget) target = sp_target_load ("galaxy", NULL);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  g_autoptr (GArray) sites = g_array_new (FALSE, FALSE, sizeof (SpSite));
  guint width = target->mesh_width;
  guint per_chip = is_shared ? 1 : width * target->mesh_height;
  guint n_chips = target->stated.n_chips;
  g_autofree SpTaskId *members = g_new (SpTaskId, n_chips);

  for (guint i = 0; i < n_chips * per_chip; i++)
    {
      g_autofree char *name = g_strdup_printf ("t%u", i);
      guint place = is_shared ? target->mesh_height / 2 * width + width / 2 : i % per_chip;
      SpSite site = { (guint16) (place % width), (guint16) (place / width), (SpChipId) (i / per_chip) };

      sp_workload_draft_add_task (draft, name, NULL);
      g_array_append_val (sites, site);
    }

  for (guint i = 0; i < N_COLLECTIVES; i++)
    {
      for (guint chip = 0; chip < n_chips; chip++)
        members[chip] = chip * per_chip + i % per_chip;
      sp_workload_draft_add_collective (draft, NULL, members, n_chips, 1 << 20)->kind
          = SP_COLLECTIVE_ALL_REDUCE;
    }

  return sp_placement_new_for_draft (target, draft, (const SpSite *) sites->data, NULL, NULL);
}

static SpPlacement *
make_placement (Machine machine)
{
  if (machine == RACK)
    return sp_test_rack (8, 4, 1);

  return machine == WAFER ? sp_test_wafer (922) : fill_galaxy (machine == SHARED_GALAXY);
}

static SpCanvas *
open_canvas (Machine machine)
{
  g_autoptr (SpPlacement) placement = make_placement (machine);
  g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);
  g_autoptr (SpViewState) state = sp_view_state_new (document);
  GtkWidget *canvas = sp_canvas_new (state);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *window
      = g_object_new (ADW_TYPE_WINDOW, "default-width", 1920, "default-height", 1080, "content", box, NULL);

  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (box), canvas);
  gtk_window_present (GTK_WINDOW (window));
  while (!SP_CANVAS (canvas)->is_painted)
    g_main_context_iteration (NULL, TRUE);

  return SP_CANVAS (canvas);
}

static void
run_rows (Machine machine, const char *words)
{
  SpCanvas *canvas = NULL;

  for (const Row *row = rows; row < rows + G_N_ELEMENTS (rows); row++)
    if (row->machine == machine && strstr (row->name, words) != NULL)
      {
        canvas = canvas != NULL ? canvas : open_canvas (machine);
        run_row (canvas, row);
      }

  if (canvas != NULL)
    gtk_window_destroy (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (canvas))));
}

int
main (int argc, char **argv)
{
  adw_init ();

  g_print ("%-22s   %13s   %13s   %13s\n", "ms", "frame", "its CPU time", "sharp");
  g_print ("%-22s   %13s   %13s   %13s\n", "", "median   95th", "median   95th", "median   95th");
  for (Machine machine = 0; machine < N_MACHINES; machine++)
    run_rows (machine, argc > 1 ? argv[1] : "");

  return 0;
}
