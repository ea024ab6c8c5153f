#include "widgets/draw/report/sp-html-report.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/document/sp-remark-topic.h"
#include "widgets/draw/paint/sp-caption.h"
#include "widgets/draw/report/sp-report-sections.h"

/* A picture of tens of thousands of tasks is many times smaller as pixels. */
#define LARGEST_SVG_BYTES (4 << 20)

char *
sp_report_name_file (SpDocument *document)
{
  GFile *file = sp_document_get_info (document)->file;
  g_autofree char *name = file != NULL ? g_file_get_basename (file) : NULL;

  return name != NULL ? g_filename_display_name (name) : sp_caption_name_document (document);
}

gboolean
sp_report_add_picture (SpHtml *html,
                       SpDocument *document,
                       SpDocument *old,
                       SpPictureView view,
                       const char *description,
                       GError **error)
{
  SpPictureOptions options
      = { .view = view, .baseline = old, .overlay = SP_OVERLAY_DEFAULT, .is_bare = TRUE };
  g_autoptr (GBytes) svg = sp_picture_render (document, &options, error);
  g_autoptr (GBytes) png = NULL;

  if (svg == NULL)
    return FALSE;

  options.format = SP_PICTURE_PNG;
  if (g_bytes_get_size (svg) > LARGEST_SVG_BYTES)
    png = sp_picture_render (document, &options, NULL);

  if (png != NULL && g_bytes_get_size (png) < g_bytes_get_size (svg))
    sp_html_add_image (html, png, "image/png", description);
  else
    sp_html_add_image (html, svg, "image/svg+xml", description);
  return TRUE;
}

void
sp_report_add_problems (SpHtml *html, const GPtrArray *problems)
{
  sp_html_begin_table (html, "ttt", _ ("Severity"), _ ("Code"), _ ("Problem"));
  for (guint i = 0; i < MIN (problems->len, SP_HTML_MAX_ROWS); i++)
    {
      const SpProblem *problem = problems->pdata[i];

      sp_html_add_row (html, sp_problem_is_error (problem) ? _ ("Error") : _ ("Warning"), problem->code,
                       problem->message);
    }
  sp_html_end_table (html, problems->len);
}

static void
add_subtitle (SpHtml *html, SpDocument *document)
{
  const SpTarget *target = sp_document_get_target (document);
  guint n_tasks = sp_workload_get_n_tasks (sp_document_get_workload (document));
  guint n_chips = sp_target_get_n_chips (target);
  g_autofree char *file = sp_report_name_file (document);
  g_autofree char *count = sp_format_count (n_tasks);
  g_autofree char *tasks = g_strdup_printf (ngettext ("%s task", "%s tasks", n_tasks), count);
  g_autofree char *chips = g_strdup_printf (ngettext ("%u chip", "%u chips", n_chips), n_chips);

  sp_html_take (html, "p", "faint",
                g_strjoin (" · ", file, sp_target_get_label (target), chips, tasks, NULL));
}

static void
add_remarks (SpHtml *html, SpDocument *document)
{
  const GPtrArray *remarks = sp_document_get_remarks (document);

  if (remarks->len == 0)
    return;

  sp_html_add (html, "h2", NULL, _ ("Remarks"));
  sp_html_begin_table (html, "tt", _ ("Topic"), _ ("Remark"));
  for (guint i = 0; i < remarks->len; i++)
    {
      const SpRemark *remark = sp_remarks_get (remarks, i);
      g_autofree char *topic = sp_remark_describe_topic (remark, sp_document_get_placement (document));

      sp_html_add_row (html, topic, remark->text);
    }
  sp_html_end_table (html, remarks->len);
}

static void
add_problems (SpHtml *html, SpDocument *document)
{
  g_autoptr (GPtrArray) problems = sp_document_check (document);

  sp_html_add (html, "h2", NULL, _ ("Problems"));
  if (problems->len > 0)
    sp_report_add_problems (html, problems);
  else
    sp_html_add (html, "p", NULL, _ ("No problems."));
}

/* A build without Graphviz still makes the rest. */
static void
add_program (SpHtml *html, SpDocument *document)
{
  g_autoptr (GError) error = NULL;

  sp_html_add (html, "h2", NULL, _ ("Program"));
  if (!sp_report_add_picture (html, document, NULL, SP_VIEW_GRAPH, _ ("The tasks and their flows"), &error))
    sp_html_add (html, "p", "faint", error->message);
}

static void
add_assumptions (SpHtml *html, SpDocument *document)
{
  const SpDocumentInfo *info = sp_document_get_info (document);

  sp_html_add (html, "h2", NULL, _ ("Assumptions"));
  for (guint i = 0; i < info->assumptions->len; i++)
    sp_html_add (html, "p", NULL, info->assumptions->pdata[i]);
  for (guint i = 0; i < info->notices->len; i++)
    sp_html_add (html, "p", NULL, info->notices->pdata[i]);
  if (info->assumptions->len + info->notices->len == 0)
    sp_html_add (html, "p", NULL, _ ("Nothing had to be assumed to read this file."));
}

GBytes *
sp_html_report_render (SpDocument *document, SpDocument *old, GError **error)
{
  g_autofree char *title = sp_caption_name_document (document);
  g_autoptr (SpHtml) html = sp_html_new (title);

  add_subtitle (html, document);
  sp_report_add_figures (html, document);
  add_remarks (html, document);
  add_problems (html, document);
  if (old != NULL && !sp_report_add_change (html, old, document, error))
    return NULL;

  sp_html_add (html, "h2", NULL, _ ("Placement"));
  if (!sp_report_add_picture (html, document, NULL, SP_VIEW_PLACEMENT,
                              _ ("The tasks on their sites, and the load of each link"), error))
    return NULL;

  sp_report_add_busiest (html, document);
  add_program (html, document);
  add_assumptions (html, document);
  sp_html_take (html, "footer", "faint", g_strdup_printf (_ ("Made by Siteplan %s"), SP_VERSION));
  return sp_html_free_to_bytes (g_steal_pointer (&html));
}
