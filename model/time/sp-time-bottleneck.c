#include "model/time/sp-time.h"

#include <glib/gi18n-lib.h>

#include "model/target/sp-resources.h"

char *
sp_bottleneck_describe (const SpBottleneck *self, const SpPlacement *placement)
{
  switch (self->limit)
    {
    case SP_LIMIT_RESOURCE:
      return sp_resource_describe (placement->target, self->resource);
    case SP_LIMIT_ISSUE:
      if (self->task == SP_NO_TASK)
        return g_strdup (_ ("the rate at which transfers are issued"));

      /* Translators: follows "limited by"; %s is a task. */
      return g_strdup_printf (_ ("the rate at which %s issues transfers"),
                              sp_workload_task (placement->workload, self->task)->name);
    case SP_LIMIT_COMPUTE:
      /* Translators: follows "limited by"; %s is a task. */
      return g_strdup_printf (_ ("the compute time of %s"),
                              sp_workload_task (placement->workload, self->task)->name);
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
