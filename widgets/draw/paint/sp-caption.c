#include "widgets/draw/paint/sp-caption.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"

#define FIGURE_GAP 30
#define FIGURE_HEIGHT 46

typedef struct
{
  char *text;
  SpTextStyle style;
  SpInk ink;
  SpPoint at;
} Line;

struct _SpCaption
{
  GArray *lines;
  double height;

  /* While it is being filled */
  SpPen *pen;
  double width;
  double x;
};

static void
clear_line (gpointer line)
{
  g_free (((Line *) line)->text);
}

/* Returns its size. */
static SpPoint
add_line (SpCaption *self, const char *text, SpTextStyle style, SpInk ink, SpPoint at)
{
  Line line = { g_strdup (text), style, ink, at };

  g_array_append_val (self->lines, line);
  return sp_pen_measure (self->pen, text, &style);
}

static void
add_paragraph (SpCaption *self, const char *text, double size, gboolean is_title)
{
  SpTextStyle style = { size, is_title, self->width, 3 };

  self->height += 5
                  + add_line (self, text, style, is_title ? SP_INK_TEXT : SP_INK_FAINT_TEXT,
                              (SpPoint){ 0, self->height })
                        .y;
}

static void
add_figure (SpCaption *self,
            const char *label,
            const char *value,
            double before,
            double after,
            gboolean more_is_better)
{
  static const SpTextStyle small = { 12 };
  static const SpTextStyle large = { 17, TRUE };
  g_autofree char *change = sp_format_change (before, after);
  double value_width = sp_pen_measure (self->pen, value, &large).x + 8;
  double width = fmax (sp_pen_measure (self->pen, label, &small).x,
                       value_width + sp_pen_measure (self->pen, change, &small).x);
  double top;

  if (self->x == 0 || self->x + width > self->width)
    {
      self->x = 0;
      self->height += FIGURE_HEIGHT;
    }

  top = self->height - FIGURE_HEIGHT + 8;
  add_line (self, label, small, SP_INK_FAINT_TEXT, (SpPoint){ self->x, top });
  add_line (self, value, large, SP_INK_TEXT, (SpPoint){ self->x, top + 16 });
  add_line (self, change, small, (after > before) == more_is_better ? SP_INK_BETTER : SP_INK_WORSE,
            (SpPoint){ self->x + value_width, top + 21 });
  self->x += width + FIGURE_GAP;
}

static void
add_tokens (SpCaption *self, const SpScene *scene)
{
  SpTokenRates after = sp_evaluator_get_token_rates (sp_document_get_evaluator (scene->document));
  SpTokenRates before = scene->baseline != NULL
                            ? sp_evaluator_get_token_rates (sp_document_get_evaluator (scene->baseline))
                            : after;
  g_autofree char *per_user = sp_format_rate (after.per_user);
  g_autofree char *in_all = sp_format_rate (after.in_all);

  if (isnan (after.per_user))
    return;

  add_figure (self, _ ("Tokens per second per user"), per_user, before.per_user, after.per_user, TRUE);
  add_figure (self, _ ("Tokens per second in all"), in_all, before.in_all, after.in_all, TRUE);
}

static void
add_figures (SpCaption *self, const SpScene *scene)
{
  const SpCost *after = sp_document_get_cost (scene->document);
  const SpCost *before = scene->baseline != NULL ? sp_document_get_cost (scene->baseline) : after;
  double clock = sp_target_get_rates (scene->geometry->target)->clock_ghz;
  double old_clock = clock;
  g_autofree char *time = sp_format_time (after->cycles, clock);

  /* Figures that leave tasks out are no saving. */
  if (!sp_cost_is_comparable (before) || !sp_cost_is_comparable (after))
    before = after;
  else if (scene->baseline != NULL)
    old_clock = sp_target_get_rates (sp_document_get_target (scene->baseline))->clock_ghz;

  add_tokens (self, scene);
  add_figure (self, _ ("Estimated time"), time, before->cycles / old_clock, after->cycles / clock, FALSE);

  for (SpTotal total = SP_TOTAL_BYTE_HOPS; total < SP_N_TOTALS; total++)
    {
      g_autofree char *value = sp_format_total (after, total);

      if (after->totals[total] > 0 || before->totals[total] > 0)
        add_figure (self, sp_total_get_label (total), value, (double) before->totals[total],
                    (double) after->totals[total], FALSE);
    }
}

char *
sp_caption_name_document (SpDocument *document)
{
  const SpDocumentInfo *info = sp_document_get_info (document);
  g_autofree char *file_name = info->file != NULL ? g_file_get_basename (info->file) : NULL;

  if (info->name != NULL)
    return g_strdup (info->name);

  return file_name != NULL ? g_filename_display_name (file_name) : g_strdup (_ ("Placement"));
}

static char *
summarise (const SpScene *scene)
{
  const SpTarget *target = scene->geometry->target;
  const SpWorkload *workload = sp_placement_get_workload (scene->placement);
  const SpCost *cost = sp_document_get_cost (scene->document);
  g_autofree char *bottleneck = sp_document_describe_bottleneck (scene->document);
  g_autofree char *n_tasks = sp_format_count (sp_workload_get_n_tasks (workload));
  GString *text = g_string_new (sp_target_get_label (target));

  g_string_append (text, " · ");
  g_string_append_printf (text, ngettext ("%u chip", "%u chips", sp_target_get_n_chips (target)),
                          sp_target_get_n_chips (target));
  g_string_append (text, " · ");
  g_string_append_printf (text, ngettext ("%s task", "%s tasks", sp_workload_get_n_tasks (workload)),
                          n_tasks);

  if (scene->loads->overlay.phase != SP_ALL_PHASES)
    {
      g_autofree char *phase = sp_workload_describe_phase (workload, scene->loads->overlay.phase);

      g_string_append_printf (g_string_append (text, " · "), _ ("loads of %s"), phase);
    }
  if (scene->loads->overlay.noc != SP_ALL_NOCS)
    g_string_append_printf (g_string_append (text, " · "), _ ("loads of NoC %u"), scene->loads->overlay.noc);

  if (!sp_cost_is_comparable (cost) || cost->has_cycle)
    g_string_append (g_string_append (text, " · "), _ ("the figures are incomplete"));
  else if (cost->cycles > 0 && !sp_workload_is_traffic_unknown (workload))
    g_string_append_printf (g_string_append (text, " · "), _ ("limited by %s"), bottleneck);

  return g_string_free (text, FALSE);
}

SpCaption *
sp_caption_new (SpPen *pen, const SpScene *scene, const char *title, double width)
{
  SpCaption *self = g_new0 (SpCaption, 1);
  g_autofree char *name = sp_caption_name_document (scene->document);
  g_autofree char *summary = summarise (scene);

  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->pen = pen;
  self->width = width;
  g_array_set_clear_func (self->lines, clear_line);

  add_paragraph (self, title != NULL ? title : name, 22, TRUE);
  add_paragraph (self, summary, 13, FALSE);
  if (!sp_workload_is_traffic_unknown (sp_placement_get_workload (scene->placement)))
    add_figures (self, scene);

  return self;
}

void
sp_caption_free (SpCaption *self)
{
  g_array_unref (self->lines);
  g_free (self);
}

double
sp_caption_get_height (const SpCaption *self)
{
  return self->height;
}

void
sp_caption_paint (const SpCaption *self, SpPen *pen, SpPoint corner)
{
  for (guint i = 0; i < self->lines->len; i++)
    {
      const Line *line = &g_array_index (self->lines, Line, i);

      if (line->text[0] != '\0')
        sp_pen_write (pen, line->text, &line->style,
                      (SpPoint){ corner.x + line->at.x, corner.y + line->at.y }, sp_pen_ink (pen, line->ink));
    }
}
