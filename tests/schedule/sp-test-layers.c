#include "tests/schedule/sp-test-layers.h"

#include <math.h>

#include "model/target/sp-target-draft.h"

static guint
draw (GRand *rand, guint least, guint most)
{
  return (guint) g_rand_int_range (rand, (gint32) least, (gint32) most + 1);
}

static SpTarget *
new_mesh (guint side, guint tasks_per_site)
{
  g_autoptr (SpTargetDraft) draft = sp_target_draft_new ();

  sp_target_draft_set_mesh (draft, side, side);
  draft->tasks_per_site = tasks_per_site;
  return sp_target_seal (draft, NULL);
}

SpPlacement *
sp_test_layers_scatter (SpTestLayers shape, guint32 seed)
{
  guint n_tasks = shape.n_layers * shape.width;
  guint room = MAX (shape.tasks_per_site, 1);
  guint side = (guint) ceil (sqrt ((double) n_tasks / room));
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (SpTarget) target = new_mesh (side, room);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  g_autofree SpSite *sites = g_new0 (SpSite, (gsize) side * side * room);

  for (guint i = 0; i < side * side * room; i++)
    {
      guint other = draw (rand, 0, i);

      sites[i] = sites[other];
      sites[other] = sp_target_site_at (target, i / room);
    }

  draft->schedule = SP_SCHEDULE_DATAFLOW;
  for (SpTaskId task = 0; task < n_tasks; task++)
    {
      g_autofree char *name = g_strdup_printf ("t%u", task);

      sp_workload_draft_add_task (draft, name, NULL);
      sp_workload_draft_task (draft, task)->compute_cycles = draw (rand, 0, shape.max_compute);
      for (guint i = 0; task >= shape.width && i < shape.fan_in; i++)
        {
          SpTaskId from = (task / shape.width - 1) * shape.width + draw (rand, 0, shape.width - 1);

          sp_workload_draft_add_flow (draft, from, &task, 1,
                                      draw (rand, shape.max_bytes / 32, shape.max_bytes));
        }
    }

  return sp_placement_new_for_draft (target, draft, sites, NULL, NULL);
}
