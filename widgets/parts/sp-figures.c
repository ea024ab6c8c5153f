#include "widgets/parts/sp-figures.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/sp-units.h"

gboolean
sp_figure_applies (SpTotal total, const SpPlacement *placement)
{
  const SpTarget *target = sp_placement_get_target (placement);
  const SpWorkload *workload = sp_placement_get_workload (placement);

  switch (total)
    {
    case SP_TOTAL_BYTE_HOPS:
      return sp_target_is_routed (target) || sp_target_get_transport (target) == SP_INTERCONNECT_CROSSBAR;
    case SP_TOTAL_BUSIEST_LINK_BYTES:
      return sp_target_is_routed (target);
    case SP_TOTAL_CHIP_LINK_BYTES:
    case SP_TOTAL_BUSIEST_CHIP_LINK_BYTES:
      return sp_target_get_n_chip_links (target) > 0;
    case SP_TOTAL_MEMORY_BYTES:
      return sp_workload_get_memory_bytes (workload) > 0
             || sp_target_get_transport (target) == SP_INTERCONNECT_GLOBAL_MEMORY;
    case SP_TOTAL_OPERAND_TILES:
      return sp_workload_get_n_matmuls (workload) > 0;
    case SP_TOTAL_COLLECTIVE_HOPS:
      return sp_workload_get_n_collectives (workload) > 0;
    default:
      return TRUE;
    }
}

char *
sp_figure_format (guint figure, const SpTimedCost *cost)
{
  if (figure == SP_FIGURE_TIME)
    return cost->cost.is_pending ? g_strdup (_ ("pending"))
                                 : sp_format_time (cost->cost.cycles, cost->clock_ghz);

  return sp_format_total (&cost->cost, figure);
}

GtkInscription *
sp_figure_new (guint n_chars)
{
  GtkInscription *figure = GTK_INSCRIPTION (gtk_inscription_new (NULL));

  gtk_inscription_set_min_chars (figure, n_chars);
  gtk_inscription_set_xalign (figure, 1);
  gtk_inscription_set_text_overflow (figure, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  gtk_widget_add_css_class (GTK_WIDGET (figure), "numeric");

  return figure;
}

void
sp_figure_set_text (GtkInscription *figure, const char *text)
{
  if (g_strcmp0 (text, gtk_inscription_get_text (figure)) == 0)
    return;

  gtk_inscription_set_text (figure, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (figure), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

void
sp_figure_take_text (GtkInscription *figure, char *text)
{
  sp_figure_set_text (figure, text);
  g_free (text);
}

static gboolean
show_whole_text_cb (GtkLabel *label, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));
  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

void
sp_label_explain_ellipsis (GtkWidget *label)
{
  gtk_widget_set_has_tooltip (label, TRUE);
  g_signal_connect (label, "query-tooltip", G_CALLBACK (show_whole_text_cb), NULL);
}

/* @style is one of libadwaita's three verdicts, or NULL. */
static void
set_verdict (GtkInscription *label, const char *style)
{
  static const char *const styles[] = { "success", "warning", "error" };

  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if (g_strcmp0 (style, styles[i]) == 0)
      gtk_widget_add_css_class (GTK_WIDGET (label), styles[i]);
    else
      gtk_widget_remove_css_class (GTK_WIDGET (label), styles[i]);
}

void
sp_figure_show_difference (GtkInscription *label, double before, double after)
{
  sp_figure_take_text (label, sp_format_change (before, after));
  set_verdict (label, after < before ? "success" : "error");
}

static double
get_value (guint figure, const SpTimedCost *cost)
{
  return figure == SP_FIGURE_TIME ? cost->cost.cycles / cost->clock_ghz : (double) cost->cost.totals[figure];
}

static gboolean
has_whole_time (const SpCost *cost)
{
  return sp_cost_is_comparable (cost) && !cost->has_cycle && !cost->is_pending;
}

gboolean
sp_figure_times_compare (const SpCost *a, const SpCost *b)
{
  return has_whole_time (a) && has_whole_time (b);
}

char *
sp_figure_describe_time (const SpCost *before, const SpTimedCost *after)
{
  g_autofree char *time = sp_figure_format (SP_FIGURE_TIME, after);
  g_autofree char *change = sp_format_change (before->cycles, after->cost.cycles);

  if (!sp_cost_is_comparable (&after->cost) || after->cost.has_cycle)
    return g_strdup (_ ("The figures are incomplete"));
  if (after->cost.is_pending)
    return g_strdup (_ ("Time pending…"));
  if (!has_whole_time (before))
    return g_steal_pointer (&time);

  return change[0] != '\0' ? g_strjoin ("  ", time, change, NULL)
                           : g_strdup_printf (_ ("%s  no change"), time);
}

void
sp_figure_show_change (GtkInscription *label,
                       guint figure,
                       const SpTimedCost *before,
                       const SpTimedCost *after)
{
  gboolean is_time = figure == SP_FIGURE_TIME;

  if (!sp_cost_is_comparable (&after->cost) || (is_time && after->cost.has_cycle))
    {
      sp_figure_set_text (label, is_time ? _ ("incomplete") : "");
      set_verdict (label, "warning");
    }
  else if (!sp_cost_is_comparable (&before->cost)
           || (is_time && !sp_figure_times_compare (&before->cost, &after->cost)))
    sp_figure_set_text (label, "");
  else
    sp_figure_show_difference (label, get_value (figure, before), get_value (figure, after));
}

char *
sp_figure_format_cycles (double cycles)
{
  guint64 whole = (guint64) round (MIN (cycles, 0x1p63));
  g_autofree char *count = sp_format_count (whole);

  return g_strdup_printf (ngettext ("%s cycle", "%s cycles", whole), count);
}

char *
sp_figure_format_share (double share)
{
  /* Translators: a percentage. */
  return g_strdup_printf (_ ("%.*f %%"), share > 0 && share < 0.0995 ? 1 : 0, 100 * share);
}
