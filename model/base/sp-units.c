#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-units.h"

char *
sp_format_bytes (guint64 bytes)
{
  /* GLib would spell out "bytes", which is too wide for a column of figures. */
  if (bytes < 1024)
    return g_strdup_printf (_ ("%u B"), (guint) bytes);

  return g_format_size_full (bytes, G_FORMAT_SIZE_IEC_UNITS);
}

char *
sp_format_count (guint64 count)
{
  return g_strdup_printf ("%'" G_GUINT64_FORMAT, count);
}

char *
sp_format_total (const SpCost *cost, SpTotal total)
{
  gboolean is_count = total == SP_TOTAL_OPERAND_TILES || total == SP_TOTAL_COLLECTIVE_HOPS;

  return (is_count ? sp_format_count : sp_format_bytes) (sp_cost_get_total (cost, total));
}

char *
sp_format_time (double cycles, double clock_ghz)
{
  static const char *const units[] = { "ns", "µs", "ms", "s" };
  double time = cycles / clock_ghz;
  guint unit = 0;

  for (; time >= 999.5 && unit + 1 < G_N_ELEMENTS (units); unit++)
    time /= 1000;

  /* Three significant figures. */
  int decimals = time == 0 ? 0 : (time < 99.95) + (time < 9.995);

  return g_strdup_printf ("%.*f\u00a0%s", decimals, time, units[unit]);
}

char *
sp_format_change (double before, double after)
{
  if (after == before || isunordered (before, after))
    return g_strdup ("");
  if (before == 0)
    return g_strdup_printf ("▲\u00a0%s", _ ("from 0"));

  const char *direction = after < before ? "▼\u00a0−" : "▲\u00a0+";
  double percent = 100 * fabs (after - before) / before;

  if (percent >= 1000)
    return g_strdup_printf ("▲\u00a0×%.0f", after / before);
  if (percent < 0.05)
    return g_strdup_printf ("%s\u00a0<%.1f\u00a0%%", after < before ? "▼" : "▲", 0.1);

  return g_strdup_printf ("%s%.*f\u00a0%%", direction, percent < 9.95 ? 1 : 0, percent);
}

char *
sp_format_rate (double rate)
{
  return isnan (rate) ? g_strdup ("–")
                      : g_strdup_printf ("%'.*f", (rate < 99.95) + (rate < 9.995) + (rate < 0.9995), rate);
}
