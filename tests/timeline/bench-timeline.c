/* Pans a timeline of 100,000 bars in a window, and times each frame until it has reached the display server.
 */
#include <adwaita.h>
#include <time.h>

#include "tests/schedule/sp-test-layers.h"
#include "tests/support/sp-test-percentile.h"
#include "widgets/timeline/sp-timeline-area.h"

#define N_FRAMES 40

/* In milliseconds: on the clock, and of this thread's CPU. */
typedef struct
{
  double wall;
  double cpu;
} Times;

static Times
read_clocks (void)
{
  struct timespec cpu;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &cpu);
  return (Times){ (double) g_get_monotonic_time () / 1e3,
                  1e3 * (double) cpu.tv_sec + (double) cpu.tv_nsec / 1e6 };
}

static void
before_paint_cb (GdkFrameClock *clock, Times *ends)
{
  ends[0] = read_clocks ();
}

static void
after_paint_cb (GdkFrameClock *clock, Times *ends)
{
  gdk_display_sync (gdk_display_get_default ());
  ends[1] = read_clocks ();
}

static Times
time_frame (GtkWidget *area)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (area);
  Times ends[2] = { { 0 } };

  g_signal_connect (clock, "before-paint", G_CALLBACK (before_paint_cb), ends);
  g_signal_connect (clock, "after-paint", G_CALLBACK (after_paint_cb), ends);
  gtk_widget_queue_draw (area);
  while (ends[1].wall == 0)
    g_main_context_iteration (NULL, TRUE);

  g_signal_handlers_disconnect_by_data (clock, ends);
  return (Times){ ends[1].wall - ends[0].wall, ends[1].cpu - ends[0].cpu };
}

static void
time_pans (SpTimelineArea *area, double span)
{
  for (int zoom = 2; zoom <= 2000; zoom *= 10)
    {
      g_autoptr (GArray) wall = g_array_new (FALSE, FALSE, sizeof (double));
      g_autoptr (GArray) cpu = g_array_new (FALSE, FALSE, sizeof (double));

      for (int i = 0; i < N_FRAMES; i++)
        {
          sp_timeline_area_show (area, span / 8 + 0.01 * i * span / zoom, span / zoom);

          Times frame = time_frame (GTK_WIDGET (area));

          g_array_append_val (wall, frame.wall);
          g_array_append_val (cpu, frame.cpu);
        }

      g_print ("  zoom %4d: median %5.1f ms, 95th percentile %5.1f ms, of which CPU %5.1f ms\n", zoom,
               sp_test_percentile (wall, 50), sp_test_percentile (wall, 95), sp_test_percentile (cpu, 95));
    }
}

static void
time_shape (SpTestLayers shape, int height)
{
  g_autoptr (SpPlacement) placement = sp_test_layers_scatter (shape, 1);
  g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);
  const SpEvaluator *evaluator = sp_document_get_evaluator (document);
  gint64 began = g_get_monotonic_time ();
  SpTimeline *timeline = sp_timeline_new (evaluator, SP_TIMELINE_BY_SITE, 0);
  gint64 taken = g_get_monotonic_time ();

  sp_timeline_finish (timeline);
  g_print ("%u bars in %u rows, at 1920 x %d: made in %.1f ms, and %.1f ms on a worker\n",
           timeline->bars->len, timeline->rows->len, height, (double) (taken - began) / 1000,
           (double) (g_get_monotonic_time () - taken) / 1000);

  g_autoptr (SpViewState) state = sp_view_state_new (document);
  SpTimelineArea *area = sp_timeline_area_new (state, gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", 1920,
                                    "default-height", height, "child", area, NULL);

  sp_timeline_area_set_timeline (area, timeline);
  gtk_window_present (window);
  while (sp_view_state_get_problems (state) == NULL)
    g_main_context_iteration (NULL, TRUE);

  time_frame (GTK_WIDGET (area));
  time_pans (area, timeline->span);
  gtk_window_destroy (window);
}

int
main (void)
{
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  adw_init ();

  /* On 16 sites every bar is in the rows on show. */
  time_shape ((SpTestLayers){ 2100, 16, 2, 2000, 16384, 2100 }, 220);
  time_shape ((SpTestLayers){ 2100, 16, 2, 2000, 16384, 2100 }, 420);
  time_shape ((SpTestLayers){ 1700, 20, 2, 2000, 16384 }, 420);
  return 0;
}
