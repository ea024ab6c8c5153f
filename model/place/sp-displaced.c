#include "model/place/sp-displaced.h"

GArray *
sp_displaced_list (const SpPlacement *placement)
{
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    if (!sp_target_is_available (placement->target, placement->sites[task]))
      g_array_append_val (tasks, task);

  return tasks;
}

SpPlacer *
sp_displaced_new_placer (const SpPlacement *placement, SpPlacerOptions options, GError **error)
{
  g_autoptr (SpPlacement) copy = sp_placement_copy (placement);
  g_autoptr (GArray) tasks = sp_displaced_list (placement);

  /* Pins, as an empty list of tasks would mean all of them. */
  memset (copy->pinned, TRUE, copy->n_tasks);
  for (guint i = 0; i < tasks->len; i++)
    copy->pinned[g_array_index (tasks, SpTaskId, i)] = FALSE;

  /* The shapes that a recording implies cannot survive the move of a part. */
  options.is_free = TRUE;
  options.tasks = NULL;
  return sp_placer_new (copy, &options, error);
}
