#include "widgets/parts/sp-refusal.h"

char *
sp_refusal_describe (const GError *error, const SpWorkload *workload)
{
  static const char flows[] = "flows[";
  const char *reason = error->message;
  guint64 flow
      = g_str_has_prefix (reason, flows) ? g_ascii_strtoull (reason + strlen (flows), NULL, 10) : G_MAXUINT64;
  g_autoptr (GString) text = NULL;

  while (g_regex_match_simple ("^[a-z][a-z0-9_.\\[\\]]*: .", reason, 0, 0))
    reason = strchr (reason, ' ') + 1;

  if (workload != NULL && flow < sp_workload_get_n_stated_flows (workload))
    {
      g_autofree char *ends = sp_workload_describe_flow (workload, sp_workload_flow (workload, (guint) flow));

      return g_strdup_printf ("%s: %s", ends, reason);
    }

  if (reason == error->message)
    return g_strdup (reason);

  text = g_string_new (g_utf8_next_char (reason));
  g_string_prepend_unichar (text, g_unichar_toupper (g_utf8_get_char (reason)));
  return g_strdup (text->str);
}
