/* What a report says of the cost. */
#include <glib/gi18n.h>

#include "model/api/sp-figures.h"
#include "model/base/sp-units.h"
#include "model/why/sp-why.h"
#include "widgets/draw/report/sp-report-sections.h"

#define N_BUSIEST 8

static void
add_totals (SpHtml *html, SpDocument *document)
{
  const SpCost *cost = sp_document_get_cost (document);
  g_auto (GStrv) times = sp_figures_list_times (document);

  sp_html_begin_table (html, "tnn", _ ("Figure"), _ ("Value"), _ ("In full"));
  for (char **row = times; *row != NULL; row += 3)
    sp_html_add_row (html, row[0], row[1], row[2]);

  for (SpTotal total = 0; total < SP_N_TOTALS; total++)
    {
      g_autofree char *value = sp_format_total (cost, total);
      g_autofree char *exact = sp_format_count (cost->totals[total]);

      if (cost->totals[total] > 0)
        sp_html_add_row (html, sp_total_get_label (total), value, exact);
    }
  sp_html_end_table (html, 0);
}

static void
add_trust (SpHtml *html, SpDocument *document)
{
  const SpCost *cost = sp_document_get_cost (document);
  const SpTarget *target = sp_document_get_target (document);
  SpPattern pattern = sp_evaluator_get_pattern (sp_document_get_evaluator (document));

  if (!sp_cost_is_comparable (cost) || cost->has_cycle)
    sp_html_add (html, "p", "caution", _ ("These figures are incomplete. The problems below say why."));
  if (cost->is_lower_bound)
    sp_html_add (html, "p", "caution",
                 _ ("These figures are a lower bound: the file lacks some of the traffic."));

  sp_html_take (
      html, "p", NULL,
      sp_accuracy_describe (sp_target_get_accuracy (target, pattern), pattern, sp_target_is_fitted (target)));
}

static void
add_reason (SpHtml *html, SpDocument *document)
{
  g_autoptr (SpWhy) why = sp_why_new_for_document (document);
  double clock_ghz = sp_target_get_rates (sp_document_get_target (document))->clock_ghz;

  sp_html_take (html, "p", "lead", g_strconcat (why->limit, " ", why->lifted, NULL));
  sp_html_begin_table (html, "tnn", _ ("Cause"), _ ("Time"), _ ("Share"));
  for (SpCause cause = 0; cause < SP_N_CAUSES; cause++)
    if (why->parts.of[cause] > 0)
      {
        g_autofree char *time = sp_format_time (why->parts.of[cause], clock_ghz);
        g_autofree char *share = g_strdup_printf (_ ("%.0f %%"), 100 * why->parts.of[cause] / why->cycles);

        sp_html_add_row (html, sp_cause_get_label (cause), time, share);
      }
  sp_html_end_table (html, 0);

  if (why->verdict != NULL)
    sp_html_add (html, "p", NULL, why->verdict);
  if (why->advice->len == 0)
    return;

  sp_html_begin_table (html, "tnc", _ ("What would help"), _ ("Time"), _ ("Change"));
  for (guint i = 0; i < why->advice->len; i++)
    {
      const SpAdvice *advice = &g_array_index (why->advice, SpAdvice, i);
      g_autofree char *time = sp_format_time (advice->cycles, clock_ghz);
      g_autofree char *change = sp_format_change (why->cycles, advice->cycles);

      sp_html_add_row (html, advice->description, time, change);
    }
  sp_html_end_table (html, 0);
}

void
sp_report_add_figures (SpHtml *html, SpDocument *document)
{
  sp_html_add (html, "h2", NULL, _ ("Cost"));
  if (sp_workload_is_traffic_unknown (sp_document_get_workload (document)))
    {
      sp_html_add (html, "p", NULL, _ ("The file says nothing of traffic, so there is no cost."));
      return;
    }

  add_totals (html, document);
  add_trust (html, document);
  sp_html_add (html, "h2", NULL, _ ("The reason for the time"));
  add_reason (html, document);
}

typedef struct
{
  guint32 resource;
  double utilisation;
} Load;

/* Returns how many of @busiest it fills. */
static guint
find_busiest (const SpEvaluator *evaluator, guint32 n_resources, Load busiest[N_BUSIEST + 1])
{
  const guint64 *loads = sp_evaluator_get_loads (evaluator, SP_ALL_PHASES);
  guint n_found = 0;

  for (guint32 resource = 0; resource < n_resources; resource++)
    {
      guint place = n_found;

      if (loads[resource] == 0)
        continue;

      Load load = { resource, sp_evaluator_get_utilisation (evaluator, SP_ALL_PHASES, resource) };

      for (; place > 0 && busiest[place - 1].utilisation < load.utilisation; place--)
        busiest[place] = busiest[place - 1];
      busiest[place] = load;
      n_found = MIN (n_found + 1, N_BUSIEST);
    }

  return n_found;
}

void
sp_report_add_busiest (SpHtml *html, SpDocument *document)
{
  const SpEvaluator *evaluator = sp_document_get_evaluator (document);
  const SpTarget *target = sp_document_get_target (document);
  Load busiest[N_BUSIEST + 1];
  guint n_found = find_busiest (evaluator, sp_target_get_resources (target)->count, busiest);

  if (n_found == 0)
    return;

  sp_html_begin_table (html, "tnn", _ ("Busiest links, ports and banks"), _ ("Bytes"), _ ("Utilisation"));
  for (guint i = 0; i < n_found; i++)
    {
      g_autofree char *name = sp_resource_describe (target, busiest[i].resource);
      g_autofree char *bytes
          = sp_format_bytes (sp_evaluator_get_loads (evaluator, SP_ALL_PHASES)[busiest[i].resource]);
      g_autofree char *share = g_strdup_printf ("%.0f %%", 100 * busiest[i].utilisation);

      sp_html_add_row (html, name, bytes, share);
    }
  sp_html_end_table (html, 0);
}
