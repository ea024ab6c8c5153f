#include "widgets/draw/paint/sp-legend.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"

#define TEXT_SIZE 12
#define RAMP_WIDTH 91
#define SIGN_WIDTH 14
#define WORD_GAP 6
#define ENTRY_GAP 18
#define MAX_GROUPS 10
#define LONGEST_GROUP_NAME 160

typedef enum
{
  PIECE_TITLE,
  PIECE_TEXT,
  PIECE_RAMP,
  PIECE_SWATCH,
  PIECE_ARROW,
  PIECE_DASHED_ARROW,
  PIECE_DOTTED_ARROW,
  PIECE_RING,
  PIECE_DASHED_RING,
  PIECE_RECTANGLE,
  PIECE_DASHED_SQUARE,
  PIECE_STAR,
  PIECE_BUBBLE,
  PIECE_CROSS,
} PieceKind;

/* An entry is a few pieces that stay in one row. */
typedef struct
{
  PieceKind kind;
  guint32 value; /* an SpColour or an SpRamp */
  char *text;
  SpPoint at; /* the middle of its left edge */
} Piece;

struct _SpLegend
{
  GArray *pieces;
  SpPoint size;

  /* While it is being filled */
  SpPen *pen;
  double width;
  guint rows_left;
  guint entry; /* its first piece */
  SpPoint next;
};

static void
clear_piece (gpointer piece)
{
  g_free (((Piece *) piece)->text);
}

double
sp_legend_get_row_height (const SpPen *pen)
{
  return round (1.75 * TEXT_SIZE * pen->theme.text_scale);
}

static SpTextStyle
get_style (const SpPen *pen, const Piece *piece)
{
  double scale = pen->theme.text_scale;

  return (
      SpTextStyle){ TEXT_SIZE * scale, FALSE, piece->value != 0 ? piece->value * scale : 0, 1, { 0, 0.5 } };
}

/* For text, @value is the most pixels that it may take, or 0. */
static void
add (SpLegend *self, PieceKind kind, guint32 value, const char *text)
{
  Piece piece = { kind, value, g_strdup (text), self->next };
  SpTextStyle style = get_style (self->pen, &piece);
  double width = kind == PIECE_RAMP ? RAMP_WIDTH : SIGN_WIDTH;

  self->next.x += (text != NULL ? sp_pen_measure (self->pen, text, &style).x : width) + WORD_GAP;
  g_array_append_val (self->pieces, piece);
}

/* Ends the legend with an ellipsis, in the gap before @start, and leaves no room for more. */
static void
cut_short (SpLegend *self, double start)
{
  g_array_set_size (self->pieces, self->entry);
  if (self->width > 0)
    {
      self->next.x = start - ENTRY_GAP + WORD_GAP;
      add (self, PIECE_TEXT, 0, "…");
      self->size.x = fmax (self->size.x, self->next.x - WORD_GAP);
      self->entry = self->pieces->len;
    }

  self->next.x = start;
  self->width = 0;
}

/* Moves the entry to the next row if it is too long for this one, or else drops it. */
static void
end_entry (SpLegend *self)
{
  double start = g_array_index (self->pieces, Piece, self->entry).at.x;
  double row = sp_legend_get_row_height (self->pen);

  if (self->next.x - WORD_GAP > self->width && start > 0)
    {
      if (self->rows_left == 0)
        {
          cut_short (self, start);
          return;
        }

      self->rows_left--;
      self->next = (SpPoint){ self->next.x - start, self->next.y + row };
      for (guint i = self->entry; i < self->pieces->len; i++)
        {
          Piece *piece = &g_array_index (self->pieces, Piece, i);

          piece->at = (SpPoint){ piece->at.x - start, self->next.y };
        }
    }

  self->size = (SpPoint){ fmax (self->size.x, self->next.x - WORD_GAP), self->next.y + row / 2 };
  self->next.x += ENTRY_GAP - WORD_GAP;
  self->entry = self->pieces->len;
}

static void
add_sign (SpLegend *self, PieceKind kind, SpInk ink, const char *text)
{
  add (self, kind, sp_pen_ink (self->pen, ink), NULL);
  add (self, PIECE_TITLE, 0, text);
  end_entry (self);
}

static void
add_scale (SpLegend *self, const char *title, const char *low, SpRamp ramp, const char *high)
{
  add (self, PIECE_TITLE, 0, title);
  add (self, PIECE_TEXT, 0, low);
  add (self, PIECE_RAMP, ramp, NULL);
  add (self, PIECE_TEXT, 0, high);
  end_entry (self);
}

static void
add_loads (SpLegend *self, const SpScene *scene)
{
  const SpLoadMap *loads = scene->loads;
  g_autofree char *bytes = sp_format_bytes ((guint64) fmin (loads->top, 0x1p63));
  g_autofree char *less = g_strconcat ("−", bytes, NULL);
  g_autofree char *more = g_strconcat ("+", bytes, NULL);
  g_autofree char *share = g_strdup_printf ("%g %%", 100 * loads->top);

  if (scene->empty != NULL)
    {
      add (self, PIECE_TITLE, (guint32) (self->width / self->pen->theme.text_scale), scene->empty);
      end_entry (self);
    }
  else if (loads->measure == SP_MEASURE_CHANGE)
    add_scale (self, _ ("Change in load"), less, SP_RAMP_CHANGE, more);
  else if (loads->measure == SP_MEASURE_BYTES)
    add_scale (self, _ ("Load"), "0", SP_RAMP_LOAD, bytes);
  else
    add_scale (self, _ ("Utilisation"), "0", SP_RAMP_LOAD, share);
}

static void
add_remark (SpLegend *self, const char *text)
{
  add (self, PIECE_TITLE, 0, text);
  end_entry (self);
}

/* Or a filter that was forgotten would pass for all the traffic. */
static void
add_filters (SpLegend *self, const SpScene *scene)
{
  const SpOverlay *overlay = &scene->loads->overlay;

  if (scene->loads->is_of_moment)
    {
      g_autofree char *time
          = sp_format_time (scene->loads->moment, sp_target_get_rates (scene->loads->target)->clock_ghz);
      g_autofree char *moment = g_strdup_printf (_ ("At %s"), time);

      add_remark (self, moment);
    }

  if (overlay->phase != SP_ALL_PHASES)
    {
      g_autofree char *name
          = sp_workload_describe_phase (sp_placement_get_workload (scene->placement), overlay->phase);
      /* Translators: %s is the name of a phase, or "Phase 2". */
      g_autofree char *phase = g_strdup_printf (_ ("%s only"), name);

      add_remark (self, phase);
    }

  if (overlay->noc != SP_ALL_NOCS)
    {
      g_autofree char *noc = g_strdup_printf (_ ("NoC %u only"), overlay->noc);

      add_remark (self, noc);
    }

  if (overlay->traffic != SP_TRAFFIC_ALL)
    add_remark (self, _ ("Some traffic is hidden"));
  if (scene->shows & SP_SHOWS_PART)
    add_remark (self, _ ("Part of the machine"));
}

static void
add_signs (SpLegend *self, SpShows shows)
{
  static const struct
  {
    SpShows when;
    PieceKind kind;
    SpInk ink;
    const char *text;
  } signs[] = {
    { SP_SHOWS_BOTTLENECK, PIECE_RING, SP_INK_ERROR, N_ ("Bottleneck") },
    { SP_SHOWS_BUSIEST, PIECE_DASHED_RING, SP_INK_ERROR, N_ ("Busiest") },
    { SP_SHOWS_MOVES, PIECE_DOTTED_ARROW, SP_INK_MOVED, N_ ("Moved") },
    { SP_SHOWS_NO_ROUTE, PIECE_DASHED_ARROW, SP_INK_ERROR, N_ ("No route") },
    { SP_SHOWS_INBOUND, PIECE_ARROW, SP_INK_INBOUND, N_ ("Inbound") },
    { SP_SHOWS_OUTBOUND, PIECE_ARROW, SP_INK_OUTBOUND, N_ ("Outbound") },
    { SP_SHOWS_COLLECTIVE, PIECE_ARROW, SP_INK_OUTBOUND, N_ ("Way out") },
    { SP_SHOWS_COLLECTIVE, PIECE_DASHED_ARROW, SP_INK_INBOUND, N_ ("Way back") },
    { SP_SHOWS_RING, PIECE_ARROW, SP_INK_MULTICAST, N_ ("Ring") },
    { SP_SHOWS_LINE, PIECE_ARROW, SP_INK_MULTICAST, N_ ("Line") },
    { SP_SHOWS_MULTICAST, PIECE_RECTANGLE, SP_INK_MULTICAST, N_ ("Multicast") },
    { SP_SHOWS_CONSTRAINT, PIECE_RECTANGLE, SP_INK_FAINT_TEXT, N_ ("Constraint") },
    { SP_SHOWS_REGION, PIECE_DASHED_SQUARE, SP_INK_ACCENT, N_ ("Region") },
    { SP_SHOWS_DISPATCH, PIECE_DASHED_SQUARE, SP_INK_FAINT_TEXT, N_ ("Dispatch") },
    { SP_SHOWS_REMARKS, PIECE_BUBBLE, SP_INK_ACCENT, N_ ("Remark") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (shows & signs[i].when)
      add_sign (self, signs[i].kind, signs[i].ink, _ (signs[i].text));
}

static void
add_tasks (SpLegend *self, const SpTaskShades *shades)
{
  g_autofree char *top = sp_format_bytes (shades->top);
  gboolean is_memory = shades->mode == SP_TASK_COLOURS_MEMORY;
  const char *ungrouped = shades->groups->len > 1 ? _ ("No group") : _ ("Task");

  for (guint i = 0; i < MIN (shades->groups->len, MAX_GROUPS); i++)
    {
      const char *name = shades->groups->pdata[i];

      add (self, PIECE_SWATCH, sp_theme_get_group (&self->pen->theme, i), NULL);
      add (self, PIECE_TITLE, LONGEST_GROUP_NAME, name != NULL ? name : ungrouped);
      end_entry (self);
    }

  if (shades->groups->len > MAX_GROUPS)
    add_remark (self, "…");
  if (shades->mode == SP_TASK_COLOURS_GROUP)
    return;

  if (shades->top > 0)
    add_scale (self, is_memory ? _ ("Task memory") : _ ("Task traffic"), "0", SP_RAMP_TASK, top);
  else
    add_remark (self, is_memory ? _ ("No task states its memory") : _ ("No task has any traffic"));
}

static gboolean
has_failed_cable (const SpTarget *target)
{
  for (guint i = 0; i < sp_target_get_n_chip_links (target); i++)
    if (sp_target_get_chip_link (target, i)->is_failed)
      return TRUE;

  return FALSE;
}

SpLegend *
sp_legend_new (SpPen *pen, const SpScene *scene, double width, guint max_rows)
{
  SpLegend *self = g_new0 (SpLegend, 1);

  *self = (SpLegend){ .pieces = g_array_new (FALSE, FALSE, sizeof (Piece)),
                      .pen = pen,
                      .width = fmax (width, 1),
                      .rows_left = max_rows - 1,
                      .next = { 0, sp_legend_get_row_height (pen) / 2 } };
  g_array_set_clear_func (self->pieces, clear_piece);

  add_loads (self, scene);
  add_filters (self, scene);

  if (scene->tint != NULL)
    add_scale (self, _ ("Drop"), _ ("better"), SP_RAMP_TINT, _ ("worse"));
  if (scene->tint != NULL && scene->tint->has_best)
    add_sign (self, PIECE_STAR, SP_INK_BETTER, _ ("Best"));

  add_signs (self, scene->shows);
  if (has_failed_cable (scene->geometry->target))
    add_sign (self, PIECE_CROSS, SP_INK_ERROR, _ ("Failed cable"));
  if (scene->tint == NULL)
    add_tasks (self, scene->shades);

  return self;
}

void
sp_legend_free (SpLegend *self)
{
  g_array_unref (self->pieces);
  g_free (self);
}

gboolean
sp_legend_equal (const SpLegend *a, const SpLegend *b)
{
  for (guint i = 0; i < MIN (a->pieces->len, b->pieces->len); i++)
    {
      const Piece *first = &g_array_index (a->pieces, Piece, i);
      const Piece *second = &g_array_index (b->pieces, Piece, i);

      if (first->kind != second->kind || first->value != second->value || first->at.y != second->at.y
          || g_strcmp0 (first->text, second->text) != 0)
        return FALSE;
    }

  return a->pieces->len == b->pieces->len;
}

SpPoint
sp_legend_get_size (const SpLegend *self)
{
  return self->size;
}

static void
paint_ramp (SpPen *pen, SpRamp ramp, SpPoint at)
{
  cairo_pattern_t *gradient = cairo_pattern_create_linear (at.x, 0, at.x + RAMP_WIDTH, 0);

  for (int step = 0; step < SP_RAMP_STEPS; step += 8)
    {
      SpColour colour = pen->theme.ramps[ramp][step];

      cairo_pattern_add_color_stop_rgb (gradient, step / (SP_RAMP_STEPS - 1.0), (colour >> 16) / 255.0,
                                        (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0);
    }

  cairo_set_source (pen->cr, gradient);
  sp_pen_trace_box (pen, (SpBox){ at.x, at.y - 4, at.x + RAMP_WIDTH, at.y + 4 }, 2);
  cairo_fill (pen->cr);
  cairo_pattern_destroy (gradient);
}

static void
paint_arrow (SpPen *pen, const Piece *piece, SpPoint at)
{
  sp_pen_set_colour (pen, piece->value, 1);
  cairo_set_dash (pen->cr, (const double[]){ piece->kind == PIECE_DOTTED_ARROW ? 2 : 5, 2 },
                  piece->kind == PIECE_ARROW ? 0 : 2, 0);
  cairo_set_line_width (pen->cr, 2);
  cairo_move_to (pen->cr, at.x - 2, at.y);
  cairo_line_to (pen->cr, at.x + SIGN_WIDTH - 4, at.y);
  cairo_stroke (pen->cr);
  cairo_set_dash (pen->cr, NULL, 0, 0);
  sp_pen_fill_arrowhead (pen, (SpPoint){ at.x + SIGN_WIDTH + 2, at.y }, (SpPoint){ 1, 0 }, 7, piece->value);
}

static void
paint_piece (SpPen *pen, const Piece *piece, SpPoint at)
{
  SpBox square = sp_box_around ((SpPoint){ at.x + SIGN_WIDTH / 2.0, at.y }, 6);
  SpTextStyle style = get_style (pen, piece);

  switch (piece->kind)
    {
    case PIECE_TITLE:
    case PIECE_TEXT:
      sp_pen_write (pen, piece->text, &style, at,
                    sp_pen_ink (pen, piece->kind == PIECE_TITLE ? SP_INK_TEXT : SP_INK_FAINT_TEXT));
      break;
    case PIECE_RAMP:
      paint_ramp (pen, piece->value, at);
      break;
    case PIECE_SWATCH:
      sp_pen_frame_box (pen, square, 3, piece->value,
                        sp_colour_mix (piece->value, sp_pen_ink (pen, SP_INK_TEXT), 0.2), 1);
      break;
    case PIECE_ARROW:
    case PIECE_DASHED_ARROW:
    case PIECE_DOTTED_ARROW:
      paint_arrow (pen, piece, at);
      break;
    case PIECE_RING:
    case PIECE_DASHED_RING:
      cairo_set_dash (pen->cr, (const double[]){ 4, 2.3 }, piece->kind == PIECE_DASHED_RING ? 2 : 0, 0);
      sp_pen_outline_box (pen, sp_box_grow (square, 1), 7, piece->value, 2);
      cairo_set_dash (pen->cr, NULL, 0, 0);
      break;
    case PIECE_RECTANGLE:
      sp_pen_outline_box (pen, (SpBox){ at.x, at.y - 5, at.x + SIGN_WIDTH, at.y + 5 }, 3, piece->value, 1);
      break;
    case PIECE_DASHED_SQUARE:
      cairo_set_dash (pen->cr, (const double[]){ 2, 2 }, 2, 0);
      sp_pen_outline_box (pen, square, 2, piece->value, 1);
      cairo_set_dash (pen->cr, NULL, 0, 0);
      break;
    case PIECE_CROSS:
      sp_pen_stroke_cross (pen, sp_box_centre (square), 5, piece->value);
      break;
    case PIECE_BUBBLE:
      sp_pen_fill_bubble (pen, sp_box_centre (square), 7);
      break;
    case PIECE_STAR:
      sp_pen_fill_star (pen, sp_box_centre (square), 7);
      break;
    }
}

void
sp_legend_paint (const SpLegend *self, SpPen *pen, SpPoint corner)
{
  for (guint i = 0; i < self->pieces->len; i++)
    {
      const Piece *piece = &g_array_index (self->pieces, Piece, i);

      paint_piece (pen, piece, (SpPoint){ round (corner.x + piece->at.x), round (corner.y + piece->at.y) });
    }
}
