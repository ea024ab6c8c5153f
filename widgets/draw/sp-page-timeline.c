/* The timeline of one pass, with a title and a key. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/base/sp-units.h"
#include "widgets/draw/chart/sp-cause-colours.h"
#include "widgets/draw/chart/sp-chart.h"
#include "widgets/draw/paint/sp-caption.h"
#include "widgets/draw/sp-page.h"

#define MAX_ROWS 160

/* In pixels */
#define WIDTH 1200
#define SWATCH 12

static const SpTextStyle title_style = { 22, TRUE, WIDTH, 3 };
static const SpTextStyle summary_style = { 13, FALSE, WIDTH, 4 };
static const SpTextStyle key_style = { 12, .anchor = { 0, 0.5 } };

typedef struct
{
  SpPage parent;
  SpTimeline *timeline;
  SpChart chart;
  char *title; /* or NULL */
  char *summary;
  double summary_top;
  double chart_top;
} Page;

static void
paint_key (const Page *page, SpPen *pen, SpPoint at)
{
  const GArray *bars = page->timeline->bars;
  guint causes = 0;

  for (const SpBar *bar = (const SpBar *) bars->data; bar < (const SpBar *) bars->data + bars->len; bar++)
    if (bar->kind != SP_BAR_PHASE && !sp_bar_is_recorded (bar))
      causes |= 1U << bar->cause;

  for (SpCause cause = 0; cause < SP_N_CAUSES; cause++)
    if (causes & 1U << cause)
      {
        sp_pen_fill_box (pen, sp_box_around ((SpPoint){ at.x + SWATCH / 2.0, at.y }, SWATCH / 2.0), 2,
                         sp_cause_get_colour (cause, pen->theme.dark));
        at.x += 1.5 * SWATCH;
        sp_pen_write (pen, sp_cause_get_label (cause), &key_style, at, sp_pen_ink (pen, SP_INK_TEXT));
        at.x += sp_pen_measure (pen, sp_cause_get_label (cause), &key_style).x + SP_PAGE_GAP;
      }
}

static void
paint_page (const SpPage *parent, SpPen *pen)
{
  const Page *page = (const Page *) parent;

  if (page->title != NULL)
    sp_pen_write (pen, page->title, &title_style, (SpPoint){ SP_PAGE_MARGIN, SP_PAGE_MARGIN },
                  sp_pen_ink (pen, SP_INK_TEXT));
  sp_pen_write (pen, page->summary, &summary_style, (SpPoint){ SP_PAGE_MARGIN, page->summary_top },
                sp_pen_ink (pen, SP_INK_FAINT_TEXT));
  paint_key (page, pen, (SpPoint){ SP_PAGE_MARGIN, parent->size.y - SP_PAGE_MARGIN - SWATCH / 2.0 });

  cairo_translate (pen->cr, SP_PAGE_MARGIN, page->chart_top);
  sp_chart_paint (&page->chart, pen);
}

static void
free_page (SpPage *parent)
{
  Page *page = (Page *) parent;

  sp_timeline_free (page->timeline);
  g_free (page->title);
  g_free (page->summary);
  g_free (page);
}

static char *
summarise (SpDocument *document, const SpTimeline *timeline)
{
  const SpCost *cost = sp_document_get_cost (document);
  double clock = sp_target_get_rates (sp_document_get_target (document))->clock_ghz;
  SpBottleneck limit = sp_evaluator_find_pass_limit (sp_document_get_evaluator (document));
  g_autofree char *cause = sp_bottleneck_describe (&limit, timeline->placement);
  g_autofree char *pass = sp_format_time (cost->pass_cycles, clock);
  guint n_hidden = timeline->rows->len - MIN (timeline->rows->len, MAX_ROWS);
  GString *text = g_string_new (NULL);

  if (sp_workload_is_traffic_unknown (sp_document_get_workload (document)))
    return g_string_free (g_string_append (text, _ ("No traffic in this file")), FALSE);

  g_string_printf (text, _ ("One pass takes %s, limited by %s. Pale bars do not set the time."), pass, cause);
  if (!sp_cost_is_complete (cost))
    g_string_append_printf (text, " %s", _ ("The figures are incomplete."));
  if (n_hidden > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u more row is left out.", "%u more rows are left out.", n_hidden),
                            n_hidden);

  return g_string_free (text, FALSE);
}

static void
measure (Page *page, SpPen *pen)
{
  SpChart *chart = &page->chart;

  page->summary_top = SP_PAGE_MARGIN;
  if (page->title != NULL)
    page->summary_top += sp_pen_measure (pen, page->title, &title_style).y + 5;
  page->chart_top = page->summary_top + sp_pen_measure (pen, page->summary, &summary_style).y + SP_PAGE_GAP;

  chart->size.y = sp_chart_locate_row (chart, MIN (page->timeline->rows->len, MAX_ROWS) - 1).y1 + 1;
  page->parent.size = (SpPoint){ WIDTH + 2 * SP_PAGE_MARGIN,
                                 page->chart_top + chart->size.y + SP_PAGE_GAP + SWATCH + SP_PAGE_MARGIN };
}

SpPage *
sp_page_new_timeline (SpDocument *document, const SpPictureOptions *options, SpPen *pen, GError **error)
{
  Page *page = g_new0 (Page, 1);
  SpTimelineExtract extract = options->extract;

  if (extract.length == 0)
    extract = (SpTimelineExtract){ sp_timeline_choose_scope (sp_document_get_workload (document)),
                                   .length = G_MAXDOUBLE };

  page->parent = (SpPage){ .paint = paint_page, .free = free_page };
  page->timeline = sp_timeline_new (sp_document_get_evaluator (document), extract.scope,
                                    extract.hides_recorded ? 0 : sp_document_get_measured_cycles (document));
  sp_timeline_finish (page->timeline);
  page->chart = (SpChart){
    .timeline = page->timeline,
    .size.x = WIDTH,
    .text_scale = 1,
    .selection = options->selection,
    .n_selected = options->n_selected,
    .focus = options->focus,
    .moment = SP_NO_MOMENT,
  };
  sp_chart_show (&page->chart, extract.start, extract.length);

  page->summary = summarise (document, page->timeline);
  if (!options->is_bare)
    page->title = options->title != NULL ? g_strdup (options->title) : sp_caption_name_document (document);

  measure (page, pen);
  return &page->parent;
}
