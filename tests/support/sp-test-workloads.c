#include "tests/support/sp-test-workloads.h"

#define CHIP_WIDTH 64
#define CHIP_HEIGHT 32
#define FLOWS_PER_CHIP 31250

static guint
below (GRand *rand, guint limit)
{
  return (guint) g_rand_int_range (rand, 0, (gint32) limit);
}

static SpPlacement *
place (SpTarget *target, SpWorkloadDraft *workload, const SpSite *sites)
{
  g_autoptr (GError) error = NULL;
  SpPlacement *placement = sp_placement_new_for_draft (target, workload, sites, NULL, &error);

  g_assert_no_error (error);
  return placement;
}

static SpTarget *
seal (SpTargetDraft *draft)
{
  g_autoptr (GError) error = NULL;
  SpTarget *target = sp_target_seal (draft, &error);

  g_assert_no_error (error);
  sp_target_draft_free (draft);
  return target;
}

static SpWorkloadDraft *
new_workload (guint n_tasks)
{
  SpWorkloadDraft *workload = sp_workload_draft_new ();

  for (guint i = 0; i < n_tasks; i++)
    {
      char name[16];

      g_snprintf (name, sizeof name, "t%u", i);
      sp_workload_draft_add_task (workload, name, NULL);
    }

  return workload;
}

static void
add_cable (SpTargetDraft *draft, guint from, guint to, SpRouter exit, SpRouter entry)
{
  SpChipLink link = { { (SpChipId) from, (SpChipId) to },
                      TRUE,
                      { exit, entry },
                      SP_DEFAULT_CHIP_LINK_BYTES_PER_CYCLE,
                      SP_DEFAULT_CHIP_LINK_LATENCY_CYCLES };

  g_array_append_val (draft->chip_links, link);
}

static SpTarget *
new_rack_target (guint chips_x, guint chips_y)
{
  SpTargetDraft *draft = sp_target_draft_new ();

  draft->name = g_strdup ("rack");
  draft->n_chips = chips_x * chips_y;
  sp_target_draft_set_mesh (draft, CHIP_WIDTH, CHIP_HEIGHT);
  for (guint chip = 0; chip < draft->n_chips; chip++)
    {
      if (chip % chips_x + 1 < chips_x)
        add_cable (draft, chip, chip + 1, (SpRouter){ CHIP_WIDTH - 1, CHIP_HEIGHT / 2 },
                   (SpRouter){ 0, CHIP_HEIGHT / 2 });
      if (chip + chips_x < draft->n_chips)
        add_cable (draft, chip, chip + chips_x, (SpRouter){ CHIP_WIDTH / 2, CHIP_HEIGHT - 1 },
                   (SpRouter){ CHIP_WIDTH / 2, 0 });
    }

  return seal (draft);
}

static guint16
near (GRand *rand, guint position, guint size)
{
  int moved = (int) position + g_rand_int_range (rand, -2, 3);

  return (guint16) CLAMP (moved, 0, (int) size - 1);
}

static void
add_rack_flow (SpWorkloadDraft *workload, const SpTarget *target, GRand *rand)
{
  SpTaskId from = below (rand, workload->tasks->len);
  SpSite site = sp_target_site_at (target, from);
  guint percentile = below (rand, 100);
  guint n_to = percentile < 2 ? 4 : 1;
  SpTaskId to[4];

  if (percentile < 89)
    site
        = (SpSite){ near (rand, site.x, CHIP_WIDTH - n_to + 1), near (rand, site.y, CHIP_HEIGHT), site.chip };
  else
    site = (SpSite){ (guint16) below (rand, CHIP_WIDTH), (guint16) below (rand, CHIP_HEIGHT), site.chip };
  if (percentile == 99 && target->stated.n_chips > 1)
    site.chip
        = (SpChipId) ((site.chip + 1 + below (rand, target->stated.n_chips - 1)) % target->stated.n_chips);

  for (guint i = 0; i < n_to; i++)
    to[i] = sp_target_site_index (target, site) + i;
  sp_workload_draft_add_flow (workload, from, to, n_to, 64 * (guint64) (1 + below (rand, 128)));
}

SpPlacement *
sp_test_rack (guint chips_x, guint chips_y, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (SpTarget) target = new_rack_target (chips_x, chips_y);
  g_autoptr (SpWorkloadDraft) workload = new_workload (sp_target_n_site_indices (target));

  for (guint i = 0; i < target->stated.n_chips * FLOWS_PER_CHIP; i++)
    add_rack_flow (workload, target, rand);

  return place (target, workload, NULL);
}

SpPlacement *
sp_test_wafer (guint side)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (side);
  g_autoptr (SpTarget) target = sp_target_new_mesh (side, side, 1, NULL);
  g_autoptr (SpWorkloadDraft) workload = new_workload (side * side);

  for (SpTaskId task = 0; task < side * side; task++)
    {
      const SpTaskId neighbours[] = { task - side, task - 1, task + 1, task + side };
      const gboolean exists[]
          = { task >= side, task % side > 0, task % side + 1 < side, task + side < side * side };

      for (guint i = 0; i < G_N_ELEMENTS (neighbours); i++)
        if (exists[i])
          sp_workload_draft_add_flow (workload, task, &neighbours[i], 1,
                                      64 * (guint64) (1 + below (rand, 128)));
    }

  return place (target, workload, NULL);
}

static SpRouter
random_router (GRand *rand, const SpTargetDraft *draft)
{
  return (SpRouter){ (guint16) below (rand, draft->grid_width), (guint16) below (rand, draft->grid_height) };
}

static void
add_random_fixtures (GRand *rand, SpTargetDraft *draft, guint n_banks)
{
  for (guint i = 0; i < n_banks; i++)
    {
      SpRouter ports[] = { random_router (rand, draft), random_router (rand, draft) };

      sp_target_draft_add_bank (draft, ports, below (rand, 4) > 0 ? 2 : 0, 20 + 10 * below (rand, 2));
    }

  guint n_ends = draft->n_chips + draft->n_switches;

  for (guint i = below (rand, 4 * n_ends); n_ends > 1 && i > 0; i--)
    {
      guint from = below (rand, n_ends);

      add_cable (draft, from, (from + 1 + below (rand, n_ends - 1)) % n_ends, random_router (rand, draft),
                 random_router (rand, draft));

      SpChipLink *link = &g_array_index (draft->chip_links, SpChipLink, draft->chip_links->len - 1);

      link->is_failed = below (rand, 8) == 0;
      link->has_ports = below (rand, 5) > 0;
      link->bytes_per_cycle *= 1 + below (rand, 3);
    }
}

static void
add_overheads (SpRates *rates)
{
  rates->flit_bytes = rates->reply_bytes = 32;
  rates->packet_bytes = 8192;
  rates->noc1_injection_bytes_per_cycle = 16;
  rates->issue_cycles = 22;
  rates->memory_read_cycles = 90;
  rates->reservation_cycles = 17;
  rates->crowding = 0.4;
  rates->fabric_packet_bytes = 4096;
  rates->fabric_header_bytes = 64;
  rates->fabric_packet_cycles = 100;
  rates->collective_step_cycles = 900;
  rates->collective_reduce_bytes_per_cycle = 70;
  rates->collective_copy_bytes_per_cycle = 6;
  rates->collective_ring_slowdown = 0.15;
}

SpTarget *
sp_test_random_target (GRand *rand, guint n_chips, guint n_banks)
{
  SpTargetDraft *draft = sp_target_draft_new ();

  draft->n_chips = n_chips;
  sp_target_draft_set_mesh (draft, 4 + below (rand, 9), 4 + below (rand, 9));
  draft->routing = below (rand, 2);
  draft->interconnect
      = g_rand_boolean (rand) ? SP_INTERCONNECT_MULTICAST_RECT : below (rand, 1 << SP_N_INTERCONNECTS);
  draft->network = below (rand, 2);
  draft->n_switches = n_chips > 1 ? below (rand, 2) : 0;
  draft->chip_routing = below (rand, G_N_ELEMENTS (sp_chip_routing_names));
  draft->chip_multicast = g_rand_boolean (rand);
  for (guint chip = 0; draft->chip_routing == SP_CHIP_ROUTING_DIMENSION && chip < n_chips; chip++)
    g_array_append_vals (draft->chip_positions, &(SpChipPosition){ (int) chip % 2, (int) chip / 2 }, 1);
  draft->tasks_per_site = 1 + below (rand, 2);
  draft->rates.memory_port_bytes_per_cycle = 23.2;
  draft->rates.order_weight = 0.3;
  draft->rates.hop_cycles = 2.5;

  if (g_rand_boolean (rand))
    g_array_remove_index (draft->columns, below (rand, draft->columns->len));
  if (g_rand_boolean (rand))
    g_array_append_vals (draft->harvested,
                         &(SpHarvestedLine){ (SpChipId) below (rand, n_chips), TRUE,
                                             (guint16) below (rand, draft->grid_height) },
                         1);

  add_random_fixtures (rand, draft, n_banks);
  if (draft->grid_width % 2 == 0)
    add_overheads (&draft->rates);
  return seal (draft);
}

SpSite
sp_test_random_site (GRand *rand, const SpTarget *target)
{
  guint beyond = below (rand, 10) == 0 ? 1 : 0;

  return (SpSite){ (guint16) below (rand, target->mesh_width + beyond),
                   (guint16) below (rand, target->mesh_height + beyond),
                   (SpChipId) below (rand, target->stated.n_chips + beyond) };
}

static SpEndpoint
random_memory (GRand *rand, const SpTarget *target)
{
  return sp_endpoint_memory (g_rand_boolean (rand) ? SP_ALL_BANKS : below (rand, target->stated.banks->len),
                             (guint8) below (rand, 2),
                             g_rand_boolean (rand) ? SP_LOCAL_CHIP
                                                   : (SpChipId) below (rand, target->stated.n_chips));
}

static void
add_random_flow (GRand *rand,
                 const SpTarget *target,
                 SpWorkloadDraft *workload,
                 guint n_phases,
                 gboolean is_ordered)
{
  guint n_tasks = workload->tasks->len;
  guint kind = below (rand, 6);
  guint n_to = kind <= 1 ? 1 + below (rand, 4) : 1;
  guint32 first_call = below (rand, 8);
  SpFlowDetail detail = { .is_ordered = TRUE,
                          .batch = below (rand, 2),
                          .first_call = first_call,
                          .last_call = first_call + below (rand, 8) };
  SpFlow flow = {
    .from = kind % 5 == 0 ? random_memory (rand, target) : sp_endpoint_task (below (rand, n_tasks)),
    .bytes = (guint64) below (rand, 1000) << below (rand, 30),
    .messages = 1 + below (rand, 4),
    .phase = 7 * below (rand, n_phases),
    .noc = (guint8) below (rand, 2),
    .recorded_on_chip = (guint8) is_ordered,
  };
  SpEndpoint to[4];

  flow.links = (guint16) (flow.messages == 2 ? 2 + below (rand, 2) : 0);
  flow.is_linked = flow.messages == 3;
  for (guint i = 0; i < n_to; i++)
    to[i] = kind == 2 ? random_memory (rand, target) : sp_endpoint_task (below (rand, n_tasks));

  /* Repeats are what a trace is made of. */
  for (guint i = below (rand, 2); i < 2; i++)
    sp_workload_draft_append_flow (workload, &flow, to, n_to, is_ordered ? &detail : NULL);
}

SpPlacement *
sp_test_random_placement (GRand *rand)
{
  g_autoptr (SpTarget) target = sp_test_random_target (rand, 1 + below (rand, 6), 1 + below (rand, 3));
  guint n_tasks = 6 + below (rand, 14);
  g_autoptr (SpWorkloadDraft) workload = new_workload (n_tasks);
  g_autofree SpSite *sites = g_new (SpSite, n_tasks);
  guint n_phases = 1 + below (rand, 3);
  gboolean is_ordered = g_rand_boolean (rand);

  for (guint i = 0; i < 2 * n_tasks; i++)
    add_random_flow (rand, target, workload, n_phases, is_ordered);

  for (guint i = below (rand, 5); i > 0; i--)
    {
      SpTaskId members[]
          = { below (rand, n_tasks), below (rand, n_tasks), below (rand, n_tasks), below (rand, n_tasks) };

      SpCollective *collective = sp_workload_draft_add_collective (
          workload, "sum", members, G_N_ELEMENTS (members), below (rand, 100000));

      collective->kind = below (rand, SP_N_COLLECTIVE_KINDS);
      collective->topology = below (rand, SP_N_COLLECTIVE_TOPOLOGIES);
      collective->links = (guint16) (2 * below (rand, 2));
      collective->phase = 7 * below (rand, n_phases);
    }

  if (g_rand_boolean (rand))
    {
      static const SpTaskId grid[] = { 0, 1, 2, 3, 4, 5 };
      SpMatmul matmul = { .mt = 1 + below (rand, 9),
                          .nt = 1 + below (rand, 9),
                          .kt = 3,
                          .tile_bytes = 2048,
                          .grid_x = 3,
                          .grid_y = 2,
                          .tasks = sp_workload_draft_append_members (workload, grid, G_N_ELEMENTS (grid)),
                          .sharing = below (rand, SP_N_SHARINGS) };

      g_array_append_val (workload->matmuls, matmul);
    }

  for (guint i = 0; i < n_tasks; i++)
    sites[i] = sp_test_random_site (rand, target);

  return place (target, workload, sites);
}
