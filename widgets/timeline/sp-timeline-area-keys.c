/* The arrows walk the rows and their bars. Other keys pan, zoom and scrub. */
#include "widgets/timeline/sp-timeline-area-private.h"

/* As shares of the view */
#define PAN_STEP 0.1
#define SCRUB_STEP 0.01

static gboolean
precedes (const SpBar *a, const SpBar *b)
{
  return a->start < b->start || (a->start == b->start && a < b);
}

/* The bar of the cursor's row that starts next after its own, or last before it. With none, the first in
 * view. */
static const SpBar *
find_neighbour (SpTimelineArea *self, gboolean forward)
{
  const SpBar *from = self->cursor.bar;
  const SpBar *best = NULL;

  for (guint i = 0; i <= SP_MAX_LANES; i++)
    {
      const SpLane *lane = sp_chart_get_lane (&self->chart, self->cursor.row, i);

      for (guint j = 0; j < lane->count; j++)
        {
          const SpBar *bar = &lane->bars[j];
          gboolean is_beyond = from != NULL ? bar != from && precedes (from, bar) == forward
                                            : forward && bar->end > self->chart.start;

          if (is_beyond && (best == NULL || precedes (bar, best) == forward))
            best = bar;
        }
    }

  return best;
}

static void
reveal_time (SpTimelineArea *self, double start, double end)
{
  const SpChart *chart = &self->chart;

  if (end < chart->start || start > chart->start + chart->length)
    sp_timeline_area_show (self, start - chart->length / 2, chart->length);
}

static void
walk_bars (SpTimelineArea *self, gboolean forward)
{
  const SpBar *bar;

  if (self->cursor.row == SP_NO_ROW)
    self->cursor.row = 0;

  bar = find_neighbour (self, forward);
  if (bar == NULL && forward)
    return;

  sp_timeline_area_select (self, (SpChartHit){ self->cursor.row, bar }, FALSE);
  if (bar != NULL)
    reveal_time (self, bar->start, bar->end);
}

static void
walk_rows (SpTimelineArea *self, int n_rows)
{
  int row = self->cursor.row != SP_NO_ROW ? (int) self->cursor.row + n_rows : 0;

  sp_timeline_area_select (self, (SpChartHit){ CLAMP (row, 0, (int) self->timeline->rows->len - 1) }, FALSE);
  sp_timeline_area_reveal_row (self, self->cursor.row);
}

static void
step_moment (SpTimelineArea *self, int way)
{
  const SpChart *chart = &self->chart;

  if (chart->moment != SP_NO_MOMENT)
    sp_timeline_area_scrub (self, chart->moment + way * SCRUB_STEP * chart->length);
  else
    sp_timeline_area_scrub (self, self->cursor.bar != NULL
                                      ? (self->cursor.bar->start + self->cursor.bar->end) / 2
                                      : chart->start);

  reveal_time (self, chart->moment, chart->moment);
}

static gboolean
key_pressed_cb (SpTimelineArea *self, guint key, guint code, GdkModifierType modifiers)
{
  const SpChart *chart = &self->chart;
  int page = (int) (gtk_adjustment_get_page_size (self->rows) / sp_chart_get_row_height (chart));

  if (self->timeline == NULL || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return GDK_EVENT_PROPAGATE;

  switch (key)
    {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
      if (modifiers & GDK_SHIFT_MASK)
        sp_timeline_area_show (
            self, chart->start + (key == GDK_KEY_Left ? -PAN_STEP : PAN_STEP) * chart->length, chart->length);
      else
        walk_bars (self, key == GDK_KEY_Right);
      break;
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      walk_rows (self, key == GDK_KEY_Up ? -1 : 1);
      break;
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
      walk_rows (self, key == GDK_KEY_Page_Up ? -page : page);
      break;
    case GDK_KEY_comma:
    case GDK_KEY_period:
      step_moment (self, key == GDK_KEY_comma ? -1 : 1);
      break;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      sp_timeline_area_enlarge (self);
      break;
    case GDK_KEY_Escape:
      if (chart->moment != SP_NO_MOMENT)
        sp_view_state_set_moment (self->state, NULL);
      else
        sp_timeline_area_select (self, (SpChartHit){ SP_NO_ROW }, FALSE);
      break;
    default:
      return GDK_EVENT_PROPAGATE;
    }

  return GDK_EVENT_STOP;
}

void
sp_timeline_area_add_keys (SpTimelineArea *self)
{
  static const char *const actions[][2] = {
    { "plus|equal|KP_Add", "timeline.zoom-in" },
    { "minus|KP_Subtract", "timeline.zoom-out" },
    { "0|KP_0", "timeline.fit" },
  };
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (shortcuts),
                                          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (actions[i][0]),
                                                            gtk_named_action_new (actions[i][1])));

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), shortcuts);
}
