#include "model/time/sp-time.h"

#include <glib/gi18n-lib.h>

#include "model/target/sp-resources.h"

char *
sp_bottleneck_describe (const SpBottleneck *self, const SpPlacement *placement)
{
  gboolean has_task
      = (self->limit == SP_LIMIT_ISSUE || self->limit == SP_LIMIT_COMPUTE) && self->task != SP_NO_TASK;
  g_autofree char *task = has_task ? sp_workload_describe_task (placement->workload, self->task) : NULL;

  switch (self->limit)
    {
    case SP_LIMIT_RESOURCE:
      return sp_resource_describe (placement->target, self->resource);
    case SP_LIMIT_ISSUE:
      if (task == NULL)
        return g_strdup (_ ("the rate at which transfers are issued"));

      /* Translators: follows "limited by"; %s is a task. */
      return g_strdup_printf (_ ("the rate at which %s issues transfers"), task);
    case SP_LIMIT_COMPUTE:
      if (self->is_shared)
        /* Translators: follows "limited by"; %s is a task. */
        return g_strdup_printf (_ ("the shared site of %s"), task);

      /* Translators: follows "limited by"; %s is a task. */
      return g_strdup_printf (_ ("the compute time of %s"), task);
    case SP_LIMIT_LATENCY:
      return g_strdup (_ ("the latency of the longest route"));
    case SP_LIMIT_COLLECTIVES:
      return g_strdup (_ ("the latency of the collectives"));
    case SP_LIMIT_OPERATIONS:
      return g_strdup (_ ("the launching of operations"));
    case SP_LIMIT_HOST:
      return g_strdup (_ ("the host’s time for each token"));
    case SP_LIMIT_NOTHING:
    default:
      return g_strdup (C_ ("limited by", "nothing"));
    }
}
