/* Endpoints and flows in words. */

#include <glib/gi18n-lib.h>

#include "model/target/sp-target-private.h"
#include "model/workload/sp-workload-private.h"

#define MAX_NAMED_DESTINATIONS 3

static char *
describe_fixture (SpEndpoint endpoint)
{
  if (endpoint.kind == SP_ENDPOINT_MEMORY)
    return endpoint.index == SP_ALL_BANKS ? g_strdup (_ ("memory"))
                                          : g_strdup_printf (_ ("memory %u"), endpoint.index);

  switch (endpoint.port)
    {
    case SP_TILE_ETHERNET:
      return g_strdup_printf (_ ("Ethernet %u"), endpoint.index);
    case SP_TILE_PCIE:
      return g_strdup_printf (_ ("PCIe %u"), endpoint.index);
    default:
      return g_strdup_printf (_ ("management core %u"), endpoint.index);
    }
}

const char *
sp_workload_get_task_title (const SpWorkload *self, SpTaskId task)
{
  const SpTask *stated = sp_workload_task (self, task);

  return stated->title != NULL && stated->title[0] != '\0' ? stated->title : stated->name;
}

char *
sp_workload_describe_task (const SpWorkload *self, SpTaskId task)
{
  const char *name = sp_workload_task (self, task)->name;
  const char *title = sp_workload_get_task_title (self, task);

  return g_str_equal (title, name) ? g_strdup (name) : g_strdup_printf ("%s (%s)", title, name);
}

char *
sp_workload_describe_endpoint (const SpWorkload *self, SpEndpoint endpoint)
{
  if (endpoint.kind == SP_ENDPOINT_TASK)
    return g_strdup (sp_workload_task (self, endpoint.index)->name);

  g_autofree char *fixture = describe_fixture (endpoint);

  if (endpoint.chip == SP_LOCAL_CHIP)
    return g_steal_pointer (&fixture);

  /* Translators: as in "memory 2 on chip 1". */
  return g_strdup_printf (_ ("%s on chip %u"), fixture, endpoint.chip);
}

static char *
title_endpoint (const SpWorkload *self, SpEndpoint endpoint)
{
  return endpoint.kind == SP_ENDPOINT_TASK ? g_strdup (sp_workload_get_task_title (self, endpoint.index))
                                           : sp_workload_describe_endpoint (self, endpoint);
}

static char *
describe_flow (const SpWorkload *self, const SpFlow *flow, char *(*describe) (const SpWorkload *, SpEndpoint))
{
  g_autofree char *from = describe (self, flow->from);
  g_autoptr (GString) text = g_string_new (from);
  guint n_named
      = flow->n_destinations > MAX_NAMED_DESTINATIONS ? MAX_NAMED_DESTINATIONS - 1 : flow->n_destinations;
  guint n_more = flow->n_destinations - n_named;

  for (guint i = 0; i < n_named; i++)
    {
      g_autofree char *to = describe (self, sp_workload_destinations (self, flow)[i]);

      g_string_append_printf (text, "%s%s", i == 0 ? " → " : ", ", to);
    }

  if (n_more == 0)
    return g_strdup (text->str);

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s and %u more", "%s and %u more", n_more),
                          text->str, n_more);
}

char *
sp_workload_describe_flow (const SpWorkload *self, const SpFlow *flow)
{
  return describe_flow (self, flow, sp_workload_describe_endpoint);
}

char *
sp_workload_describe_flow_by_titles (const SpWorkload *self, const SpFlow *flow)
{
  return describe_flow (self, flow, title_endpoint);
}
