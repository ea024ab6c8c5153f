#include "model/document/sp-remark-topic.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/target/sp-resource-ids.h"

GArray *
sp_remark_list_tasks (const SpRemark *self, const SpWorkload *workload, guint limit)
{
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  SpTaskId named = self->topic == SP_TOPIC_TASK ? sp_workload_find_task (workload, self->name) : SP_NO_TASK;

  if (named != SP_NO_TASK)
    g_array_append_val (tasks, named);

  for (SpTaskId task = 0;
       self->topic == SP_TOPIC_GROUP && task < sp_workload_get_n_tasks (workload) && tasks->len < limit;
       task++)
    if (g_strcmp0 (sp_workload_task (workload, task)->group, self->name) == 0)
      g_array_append_val (tasks, task);

  return tasks;
}

guint32
sp_remark_find_resource (const SpRemark *self, const SpTarget *target)
{
  return self->topic == SP_TOPIC_LINK ? sp_resource_from_id (target, self->name) : SP_NO_RESOURCE;
}

char *
sp_remark_describe_topic (const SpRemark *self, const SpPlacement *placement)
{
  g_autoptr (GArray) tasks = sp_remark_list_tasks (self, placement->workload, 1);
  guint32 resource = sp_remark_find_resource (self, placement->target);
  g_autofree char *name = sp_spelling_quote (self->name);

  if (self->topic == SP_TOPIC_WHOLE)
    return g_strdup (_ ("The whole placement"));
  if (resource != SP_NO_RESOURCE)
    return sp_resource_describe (placement->target, resource);
  if (self->topic == SP_TOPIC_LINK)
    return g_strdup_printf (_ ("Link %s (not on this target)"), name);
  if (self->topic == SP_TOPIC_GROUP)
    return g_strdup_printf (tasks->len > 0 ? _ ("Group %s") : _ ("Group %s (no longer there)"), name);
  if (tasks->len == 0)
    return g_strdup_printf (_ ("Task %s (no longer there)"), name);

  g_autofree char *titled
      = sp_workload_describe_task (placement->workload, g_array_index (tasks, SpTaskId, 0));
  g_autofree char *quoted = sp_spelling_quote (titled);

  return g_strdup_printf (_ ("Task %s"), quoted);
}
