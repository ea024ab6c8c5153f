#include "model/time/sp-cause.h"

#include <glib/gi18n-lib.h>

#include "model/target/sp-resources.h"

const char *const sp_cause_keys[] = {
  "compute", "shared_sites", "links",       "ports",  "memory",     "cables",
  "issue",   "latency",      "collectives", "launch", "operations", "host",
};

const char *
sp_cause_get_label (SpCause cause)
{
  static const char *const labels[SP_N_CAUSES] = {
    N_ ("Compute"),
    N_ ("Shared sites"),
    N_ ("Links"),
    N_ ("Ports"),
    N_ ("Memory"),
    N_ ("Cables"),
    N_ ("Issuing calls"),
    N_ ("Latency"),
    N_ ("Collective latency"),
    N_ ("Launch"),
    N_ ("Launching operations"),
    N_ ("Host"),
  };

  return _ (labels[cause]);
}

SpCause
sp_cause_of_resource (const SpTarget *target, guint32 resource)
{
  const SpResourceLayout *layout = &target->resources;

  if (resource == SP_NO_RESOURCE)
    return SP_CAUSE_ISSUE;
  if (resource < layout->first_memory_port)
    return resource < layout->first_port ? SP_CAUSE_LINKS : SP_CAUSE_PORTS;

  return resource < layout->first_cable ? SP_CAUSE_MEMORY : SP_CAUSE_CABLES;
}

SpCause
sp_breakdown_find_largest (const SpBreakdown *self)
{
  SpCause largest = 0;

  for (SpCause cause = 1; cause < SP_N_CAUSES; cause++)
    if (self->of[cause] > self->of[largest])
      largest = cause;

  return largest;
}
