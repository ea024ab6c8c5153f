#include <glib/gi18n.h>
#include <math.h>

#include "widgets/draw/sp-page.h"
#include "widgets/draw/sweep/sp-plot-private.h"

#define TEXT_SIZE 13
#define TITLE_SIZE 20
#define GAP 8
#define MARK_RADIUS 5
#define SAMPLE_WIDTH 28
#define PAGE_WIDTH 880
#define PAGE_HEIGHT 560

static const SpInk line_inks[]
    = { SP_INK_ACCENT, SP_INK_WORSE, SP_INK_BETTER, SP_INK_MULTICAST, SP_INK_TEXT };

/* Of a line's marks; 0 is a circle. There is one fewer than there are inks, so that twenty lines differ. */
static const int line_corners[] = { 0, 4, 3, 5 };

static SpTextStyle
make_style (const SpPen *pen, double anchor_x, double anchor_y)
{
  return (SpTextStyle){ .size = TEXT_SIZE * pen->theme.text_scale, .anchor = { anchor_x, anchor_y } };
}

static double
get_line_height (const SpPen *pen)
{
  return 1.4 * TEXT_SIZE * pen->theme.text_scale;
}

static SpColour
get_colour (const SpPen *pen, guint line)
{
  return sp_pen_ink (pen, line_inks[line % G_N_ELEMENTS (line_inks)]);
}

static void
stroke (SpPen *pen, SpPoint from, SpPoint to, SpColour colour, double width)
{
  cairo_move_to (pen->cr, from.x, from.y);
  cairo_line_to (pen->cr, to.x, to.y);
  sp_pen_set_colour (pen, colour, 1);
  cairo_set_line_width (pen->cr, width);
  cairo_stroke (pen->cr);
}

static void
paint_mark (SpPen *pen, SpPoint centre, guint line, gboolean is_hollow)
{
  int n_corners = line_corners[line % G_N_ELEMENTS (line_corners)];

  if (n_corners == 0)
    cairo_arc (pen->cr, centre.x, centre.y, 0.8 * MARK_RADIUS, 0, 2 * G_PI);
  for (int i = 0; i < n_corners; i++)
    cairo_line_to (pen->cr, centre.x + MARK_RADIUS * sin (2 * G_PI * i / n_corners),
                   centre.y - MARK_RADIUS * cos (2 * G_PI * i / n_corners));

  cairo_close_path (pen->cr);
  sp_pen_set_colour (pen, is_hollow ? sp_pen_ink (pen, SP_INK_BACKGROUND) : get_colour (pen, line), 1);
  cairo_fill_preserve (pen->cr);
  sp_pen_set_colour (pen, get_colour (pen, line), 1);
  cairo_set_line_width (pen->cr, 1.5);
  cairo_stroke (pen->cr);
}

/* A row with no point leaves a gap. */
static void
paint_line (const SpPlot *self, SpPen *pen, guint line)
{
  for (guint i = 1; i < self->n_values; i++)
    {
      SpPoint from = sp_plot_locate (self, sp_plot_get_row (self, line, self->order[i - 1]));
      SpPoint to = sp_plot_locate (self, sp_plot_get_row (self, line, self->order[i]));

      if (!isnan (from.y) && !isnan (to.y))
        stroke (pen, from, to, get_colour (pen, line), 2);
    }

  for (guint value = 0; value < self->n_values; value++)
    {
      guint row = sp_plot_get_row (self, line, value);

      if (!isnan (self->figures[row]))
        paint_mark (pen, sp_plot_locate (self, row), line, sp_sweep_get_error (self->sweep, row) != NULL);
    }
}

/* The values of the keys that do not run across; or with SP_NO_ROW, those keys. */
static char *
name_row (const SpPlot *self, guint row)
{
  GString *text = g_string_new (NULL);

  for (guint key = 0; key < sp_sweep_get_n_keys (self->sweep); key++)
    if (key != self->key)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "",
                              row != SP_NO_ROW ? sp_sweep_get_value (self->sweep, row, key)
                                               : sp_sweep_get_key (self->sweep, key));

  return g_string_free (text, FALSE);
}

enum
{
  VALIDATED = 1 << 0,
  UNVALIDATED = 1 << 1,
};

/* 0 if it has no point. */
static guint
get_standing (const SpPlot *self, guint row)
{
  if (isnan (self->figures[row]))
    return 0;

  return sp_sweep_get_figure (self->sweep, row, "held_out_error.cases") != NULL ? VALIDATED : UNVALIDATED;
}

/* The values of @key whose points are unvalidated; or NULL if one has points of both kinds. */
static char *
list_unvalidated (const SpPlot *self, guint key)
{
  const char *const *values = sp_sweep_get_values (self->sweep, key);
  g_autofree guint *standings = g_new0 (guint, g_strv_length ((char **) values));
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint row = 0; row < sp_sweep_get_n_rows (self->sweep); row++)
    standings[sp_sweep_get_choice (self->sweep, row, key)] |= get_standing (self, row);

  for (guint i = 0; values[i] != NULL; i++)
    if (standings[i] == (VALIDATED | UNVALIDATED))
      return NULL;
    else if (standings[i] == UNVALIDATED)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", values[i]);

  return g_str_equal (sp_sweep_get_key (self->sweep, key), SP_SWEEP_TARGET_KEY)
             ? g_strdup (names->str)
             : g_strdup_printf ("%s = %s", sp_sweep_get_key (self->sweep, key), names->str);
}

/* Or NULL. */
static char *
note_unvalidated (const SpPlot *self)
{
  guint all = 0;

  for (guint row = 0; row < sp_sweep_get_n_rows (self->sweep); row++)
    all |= get_standing (self, row);

  if (all != (VALIDATED | UNVALIDATED))
    return all == UNVALIDATED ? g_strdup (_ ("None of these was compared with hardware.")) : NULL;

  for (guint key = 0; key < sp_sweep_get_n_keys (self->sweep); key++)
    {
      g_autofree char *names = list_unvalidated (self, key);

      if (names != NULL)
        return g_strdup_printf (_ ("Never compared with hardware: %s."), names);
    }

  return g_strdup (_ ("Some of these were never compared with hardware; the table says which."));
}

/* These take their room from @box. */

static void
paint_note (SpPen *pen, SpBox *box, const char *text)
{
  SpTextStyle style = make_style (pen, 0, 1);

  style.width = sp_box_width (*box);
  style.max_lines = 2;
  sp_pen_write (pen, text, &style, (SpPoint){ box->x0, box->y1 }, sp_pen_ink (pen, SP_INK_FAINT_TEXT));
  box->y1 -= sp_pen_measure (pen, text, &style).y + GAP / 2.0;
}

static void
paint_notes (const SpPlot *self, SpPen *pen, SpBox *box)
{
  g_autofree char *missing
      = g_strdup_printf (ngettext ("%u combination has no point; the table says why.",
                                   "%u combinations have no point; the table says why.", self->n_missing),
                         self->n_missing);
  g_autofree char *unvalidated = note_unvalidated (self);
  gboolean has_hollow = FALSE;

  for (guint row = 0; row < sp_sweep_get_n_rows (self->sweep); row++)
    has_hollow |= !isnan (self->figures[row]) && sp_sweep_get_error (self->sweep, row) != NULL;

  if (self->n_missing > 0)
    paint_note (pen, box, missing);
  if (has_hollow)
    paint_note (pen, box, _ ("A hollow point has an error, which the table gives."));
  if (unvalidated != NULL)
    paint_note (pen, box, unvalidated);
}

static void
paint_legend (const SpPlot *self, SpPen *pen, SpBox *box)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *heading = name_row (self, SP_NO_ROW);
  double step = get_line_height (pen);
  SpTextStyle heading_style = { TEXT_SIZE * pen->theme.text_scale, TRUE, 0.34 * sp_box_width (*box), 3 };
  SpTextStyle style = { heading_style.size, FALSE, heading_style.width - SAMPLE_WIDTH - GAP, 1 };
  SpPoint size = sp_pen_measure (pen, heading, &heading_style);
  guint room = (guint) CLAMP ((sp_box_height (*box) - size.y) / step, 2, 21);
  guint n_named = self->n_lines < room ? self->n_lines : room - 2;
  double x;

  for (guint line = 0; line < n_named; line++)
    g_ptr_array_add (names, name_row (self, sp_plot_get_row (self, line, 0)));
  if (n_named < self->n_lines)
    g_ptr_array_add (names, g_strdup_printf (ngettext ("and %u more", "and %u more", self->n_lines - n_named),
                                             self->n_lines - n_named));
  for (guint i = 0; i < names->len; i++)
    size.x = fmax (size.x, SAMPLE_WIDTH + GAP + sp_pen_measure (pen, names->pdata[i], &style).x);

  x = box->x1 - size.x;
  style.anchor.y = 0.5;
  sp_pen_write (pen, heading, &heading_style, (SpPoint){ x, box->y0 }, sp_pen_ink (pen, SP_INK_TEXT));
  for (guint i = 0; i < names->len; i++)
    {
      double y = round (box->y0 + size.y + (i + 0.75) * step);

      sp_pen_write (pen, names->pdata[i], &style, (SpPoint){ x + SAMPLE_WIDTH + GAP, y },
                    sp_pen_ink (pen, SP_INK_TEXT));
      if (i == n_named)
        break;

      stroke (pen, (SpPoint){ x, y }, (SpPoint){ x + SAMPLE_WIDTH, y }, get_colour (pen, i), 2);
      paint_mark (pen, (SpPoint){ x + SAMPLE_WIDTH / 2.0, y }, i, FALSE);
    }

  box->x1 = x - 2 * GAP;
}

static void
paint_y_axis (SpPlot *self, SpPen *pen, SpBox box)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  SpTextStyle style = make_style (pen, 1, 0.5);
  SpTextStyle name_style = { style.size, TRUE, sp_box_width (box), 1 };
  double step = get_line_height (pen);
  double widest = 0;

  for (guint i = 0; i <= self->n_ticks; i++)
    {
      g_ptr_array_add (labels, g_strdup_printf ("%.10g", i * self->tick));
      widest = fmax (widest, sp_pen_measure (pen, labels->pdata[i], &style).x);
    }

  self->area = (SpBox){ round (box.x0 + widest + GAP), round (box.y0 + 2 * step), box.x1,
                        round (box.y1 - 2 * step - 2 * GAP) };
  sp_pen_write (pen, self->y_label, &name_style, (SpPoint){ box.x0, box.y0 }, sp_pen_ink (pen, SP_INK_TEXT));
  for (guint i = 0; i <= self->n_ticks; i++)
    {
      double y = round (self->area.y1 - sp_box_height (self->area) * i / self->n_ticks) + 0.5;

      stroke (pen, (SpPoint){ self->area.x0, y }, (SpPoint){ self->area.x1, y },
              sp_pen_ink (pen, i == 0 ? SP_INK_FAINT_TEXT : SP_INK_WIRE), 1);
      if (sp_box_height (self->area) >= step * self->n_ticks || i == 0 || i == self->n_ticks)
        sp_pen_write (pen, labels->pdata[i], &style, (SpPoint){ self->area.x0 - GAP, y },
                      sp_pen_ink (pen, SP_INK_FAINT_TEXT));
    }
}

/* A value that would overlap the one before it gets only its tick. */
static void
paint_x_axis (const SpPlot *self, SpPen *pen, SpBox box)
{
  const char *const *values = sp_sweep_get_values (self->sweep, self->key);
  SpColour faint = sp_pen_ink (pen, SP_INK_FAINT_TEXT);
  SpTextStyle style = make_style (pen, 0.5, 0);
  SpTextStyle name_style = { style.size, TRUE, sp_box_width (self->area), 1, { 0.5, 1 } };
  double taken = -INFINITY;

  style.width = fmax (sp_box_width (self->area) / self->n_values - GAP, 6 * style.size);
  style.max_lines = 1;
  for (guint i = 0; i < self->n_values; i++)
    {
      guint value = self->order[i];
      double x = round (self->area.x0 + self->across[value] * sp_box_width (self->area)) + 0.5;
      double reach = sp_pen_measure (pen, values[value], &style).x / 2;
      double centre = fmin (x, box.x1 + GAP - reach);

      stroke (pen, (SpPoint){ x, self->area.y1 }, (SpPoint){ x, self->area.y1 + 5 }, faint, 1);
      if (centre - reach < taken)
        continue;

      sp_pen_write (pen, values[value], &style, (SpPoint){ centre, self->area.y1 + GAP }, faint);
      taken = centre + reach + GAP / 2.0;
    }

  sp_pen_write (pen, self->x_label, &name_style,
                (SpPoint){ sp_box_centre (self->area).x, box.y1 - GAP / 2.0 }, sp_pen_ink (pen, SP_INK_TEXT));
}

void
sp_plot_paint (SpPlot *self, SpPen *pen, SpBox box, guint marked)
{
  paint_notes (self, pen, &box);
  if (sp_sweep_get_n_keys (self->sweep) > 1)
    paint_legend (self, pen, &box);
  paint_y_axis (self, pen, box);
  paint_x_axis (self, pen, box);

  for (guint line = 0; line < self->n_lines; line++)
    paint_line (self, pen, line);

  if (marked != SP_NO_ROW && !isnan (self->figures[marked]))
    sp_pen_outline_box (pen, sp_box_around (sp_plot_locate (self, marked), 2 * MARK_RADIUS + 1),
                        2 * MARK_RADIUS + 1, sp_pen_ink (pen, SP_INK_TEXT), 2);
}

typedef struct
{
  SpPage page;
  SpPlot *plot;
} PlotPage;

static void
paint_page (const SpPage *page, SpPen *pen)
{
  SpPlot *plot = ((const PlotPage *) page)->plot;
  const char *title = sp_sweep_get_title (plot->sweep);
  SpBox box = sp_box_grow ((SpBox){ 0, 0, page->size.x, page->size.y }, -SP_PAGE_MARGIN);

  if (title != NULL)
    {
      sp_pen_write (pen, title, &(SpTextStyle){ TITLE_SIZE, TRUE, sp_box_width (box), 1 },
                    (SpPoint){ box.x0, box.y0 }, sp_pen_ink (pen, SP_INK_TEXT));
      box.y0 += TITLE_SIZE + SP_PAGE_GAP;
    }

  sp_plot_paint (plot, pen, box, SP_NO_ROW);
}

GBytes *
sp_plot_render (SpSweep *sweep, SpPictureFormat format, gboolean dark, GError **error)
{
  g_autoptr (SpPlot) plot = sp_plot_new (sweep);
  g_autoptr (SpPen) pen = NULL;
  PlotPage page = { { { PAGE_WIDTH, PAGE_HEIGHT }, paint_page }, plot };
  SpTheme theme;

  sp_theme_init (&theme, dark, FALSE, 1);
  pen = sp_pen_new (&theme, NULL);
  return sp_page_write (&page.page, pen, format, error);
}
