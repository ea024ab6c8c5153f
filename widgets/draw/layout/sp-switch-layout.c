#include "widgets/draw/layout/sp-switch-layout.h"

/* In gutters. A bar reaches under the gutter right of its chips, down which cables come from the upper rows.
 */
#define OVERHANG 0.85
#define FIRST_GAP 1.4
#define BAR_HEIGHT 1.0
#define ROW_HEIGHT 1.9

typedef struct
{
  gboolean has_span;
  gboolean is_placed;
  double left;
  double right;
  guint row; /* until it is placed, the first that it may take */
} Bar;

static void
widen (Bar *bar, double left, double right)
{
  bar->left = bar->has_span ? MIN (bar->left, left) : left;
  bar->right = bar->has_span ? MAX (bar->right, right) : right;
  bar->has_span = TRUE;
}

/* Tells the switches that are linked to @end, and not yet placed, that they must span it, and lie below it.
 */
static void
tell_neighbours (const SpGeometry *geometry, Bar *bars, guint end, const Bar *placed)
{
  guint n_chips = sp_target_get_n_chips (geometry->target);

  for (guint i = 0; i < 2 * sp_target_get_n_chip_links (geometry->target); i++)
    {
      const SpChipId *ends = sp_target_get_chip_link (geometry->target, i / 2)->chips;
      Bar *bar = ends[i % 2] == end && ends[1 - i % 2] >= n_chips ? &bars[ends[1 - i % 2] - n_chips] : NULL;

      if (bar != NULL && !bar->is_placed)
        {
          widen (bar, placed->left, placed->right);
          bar->row = MAX (bar->row, placed->row + 1);
        }
    }
}

static void
span_chips (const SpGeometry *geometry, Bar *bars)
{
  guint n_chips = sp_target_get_n_chips (geometry->target);

  for (guint i = 0; i < 2 * sp_target_get_n_chip_links (geometry->target); i++)
    {
      const SpChipId *ends = sp_target_get_chip_link (geometry->target, i / 2)->chips;

      if (ends[i % 2] < n_chips && ends[1 - i % 2] >= n_chips)
        widen (&bars[ends[1 - i % 2] - n_chips], geometry->frames[ends[i % 2]].x0,
               geometry->frames[ends[i % 2]].x1 + OVERHANG * geometry->gutter);
    }
}

/* Those nearest to the chips come first, and those that nothing leads to last. */
static guint
choose_next (const Bar *bars, guint n_bars)
{
  guint next = n_bars;

  for (guint i = 0; i < n_bars; i++)
    if (!bars[i].is_placed
        && (next == n_bars || (bars[i].has_span && (!bars[next].has_span || bars[i].row < bars[next].row))))
      next = i;

  return next;
}

static gboolean
has_room (const Bar *bars, guint n_bars, const Bar *bar)
{
  for (guint i = 0; i < n_bars; i++)
    if (bars[i].is_placed && bars[i].row == bar->row && bars[i].left < bar->right
        && bar->left < bars[i].right)
      return FALSE;

  return TRUE;
}

void
sp_switch_layout_place (SpGeometry *geometry)
{
  guint n_chips = sp_target_get_n_chips (geometry->target);
  guint n_bars = sp_target_get_n_switches (geometry->target);
  g_autofree Bar *bars = g_new0 (Bar, n_bars + 1);
  double bottom = 0;

  for (guint chip = 0; chip < n_chips; chip++)
    bottom = MAX (bottom, geometry->frames[chip].y1);

  span_chips (geometry, bars);
  for (guint n_placed = 0; n_placed < n_bars; n_placed++)
    {
      guint next = choose_next (bars, n_bars);
      Bar *bar = &bars[next];
      double top;

      if (!bar->has_span)
        widen (bar, geometry->frames[0].x0, geometry->frames[0].x1);
      while (!has_room (bars, n_bars, bar))
        bar->row++;

      bar->is_placed = TRUE;
      top = bottom + (FIRST_GAP + bar->row * ROW_HEIGHT) * geometry->gutter;
      geometry->frames[n_chips + next]
          = (SpBox){ bar->left, top, bar->right, top + BAR_HEIGHT * geometry->gutter };
      tell_neighbours (geometry, bars, n_chips + next, bar);
    }
}
