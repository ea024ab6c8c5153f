/* Collectives against totals and bounds worked out by hand. */
#include "model/formats/sp-target-load.h"
#include "model/generators/sp-generate-matmul.h"
#include "model/route/sp-tour.h"
#include "model/target/sp-chip-graph.h"
#include "tests/machines/sp-test-machines.h"

#define LARGE (G_GUINT64_CONSTANT (1) << 28)
#define CABLE_RATE 12.5

static SpTarget *
load (const char *name)
{
  g_autoptr (GError) error = NULL;
  SpTarget *target = sp_target_load (name, &error);

  g_assert_no_error (error);
  return target;
}

/* @n_copies of @shape among tasks at @sites. */
static SpPlacement *
place (SpTarget *target, const SpSite *sites, guint n_sites, const SpCollective *shape, guint n_copies)
{
  g_autoptr (SpWorkloadDraft) workload = sp_workload_draft_new ();
  g_autofree SpTaskId *members = g_new (SpTaskId, n_sites);

  for (guint i = 0; i < n_sites; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);

      members[i] = sp_workload_draft_add_task (workload, name, NULL);
    }

  for (guint i = 0; i < n_copies; i++)
    {
      SpCollective *added = sp_workload_draft_add_collective (workload, NULL, members, n_sites, shape->bytes);

      added->kind = shape->kind;
      added->topology = shape->topology;
      added->links = shape->links;
      added->phase = i * shape->phase;
    }

  return sp_placement_new_for_draft (target, workload, sites, NULL, NULL);
}

static SpCost
cost_at (SpTarget *target, const SpSite *sites, guint n_sites, SpCollective shape, guint n_copies)
{
  g_autoptr (SpPlacement) placement = place (target, sites, n_sites, &shape, n_copies);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  return *sp_evaluator_get_cost (evaluator);
}

/* With @each members on every chip. */
static SpCost
cost_on_all (SpTarget *target, guint each, SpCollective shape)
{
  guint n_sites = each * target->stated.n_chips;
  g_autofree SpSite *sites = g_new (SpSite, n_sites);

  for (guint i = 0; i < n_sites; i++)
    sites[i] = (SpSite){ (guint16) (i % each), 0, (SpChipId) (i / each) };

  return cost_at (target, sites, n_sites, shape, 1);
}

static void
test_cables_carry_the_tensor (void)
{
  static const char *const names[]
      = { "t3k", "galaxy", "mesh:4x4:5", "mesh:4x4:grid:3x3", "mesh:4x4:torus:4x3" };

  for (guint i = 0; i < G_N_ELEMENTS (names) * SP_N_COLLECTIVE_TOPOLOGIES; i++)
    for (SpCollectiveKind kind = SP_COLLECTIVE_ALL_REDUCE; kind < SP_N_COLLECTIVE_KINDS; kind++)
      {
        g_autoptr (SpTarget) target = load (names[i / SP_N_COLLECTIVE_TOPOLOGIES]);
        SpCollective shape
            = { .kind = kind, .bytes = 100003, .topology = i % SP_N_COLLECTIVE_TOPOLOGIES, .links = i % 4 };
        SpCost cost = cost_on_all (target, 1 + i % 2, shape);

        g_assert_cmpuint (cost.totals[SP_TOTAL_BYTES], ==, 0);
        if (kind != SP_COLLECTIVE_ALL_TO_ALL)
          g_assert_cmpuint (cost.totals[SP_TOTAL_CHIP_LINK_BYTES], ==,
                            (target->stated.n_chips - 1) * shape.bytes
                                * (kind == SP_COLLECTIVE_ALL_REDUCE ? 2 : 1));
      }
}

static void
assert_near_bound (const char *name, SpCollectiveKind kind, SpCollectiveTopology topology, double tensors)
{
  g_autoptr (SpTarget) target = load (name);
  SpCost cost = cost_on_all (target, 1, (SpCollective){ .kind = kind, .bytes = LARGE, .topology = topology });

  g_assert_cmpfloat (cost.cycles, >=, tensors * LARGE / CABLE_RATE);
  g_assert_cmpfloat (cost.cycles, <, 1.01 * tensors * LARGE / CABLE_RATE);
}

/* The busiest cable of a line of eight, in tensors; a ring halves it. */
static void
test_large_collectives_meet_the_bound (void)
{
  static const double busiest[] = { [SP_COLLECTIVE_ALL_REDUCE] = 2 * 7 / 8.0,
                                    [SP_COLLECTIVE_ALL_GATHER] = 7 / 8.0,
                                    [SP_COLLECTIVE_REDUCE_SCATTER] = 7 / 8.0,
                                    [SP_COLLECTIVE_ALL_TO_ALL] = 4 * 4 / 8.0,
                                    [SP_COLLECTIVE_BROADCAST] = 1 };

  for (SpCollectiveKind kind = SP_COLLECTIVE_ALL_REDUCE; kind < SP_N_COLLECTIVE_KINDS; kind++)
    {
      assert_near_bound ("mesh:4x4:8", kind, SP_BY_QUICKER, busiest[kind]);
      assert_near_bound ("mesh:4x4:ring:8", kind, SP_BY_LINE, busiest[kind]);
      assert_near_bound ("mesh:4x4:ring:8", kind, SP_BY_QUICKER, busiest[kind] / 2);
    }

  assert_near_bound ("mesh:4x4:switch:8", SP_COLLECTIVE_ALL_REDUCE, SP_BY_QUICKER, 2 * 7 / 8.0);
  assert_near_bound ("mesh:4x4:switch:8", SP_COLLECTIVE_ALL_TO_ALL, SP_BY_QUICKER, 7 / 8.0);
}

static SpTarget *
renumber (const SpTarget *target, GRand *rand, SpChipId *ids)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit (target);

  for (guint chip = 0; chip < draft->n_chips; chip++)
    {
      guint other = (guint) g_rand_int_range (rand, 0, (gint32) chip + 1);

      ids[chip] = ids[other];
      ids[other] = (SpChipId) chip;
    }

  for (guint i = 0; i < 2 * draft->chip_links->len; i++)
    {
      SpChipId *end = &g_array_index (draft->chip_links, SpChipLink, i / 2).chips[i % 2];

      *end = *end < draft->n_chips ? ids[*end] : *end;
    }

  g_array_set_size (draft->chip_positions, 0);
  return sp_target_seal (draft, NULL);
}

static void
test_numbering_changes_no_time (void)
{
  static const char *const shapes[]
      = { "ring:7",     "grid:4x2",   "grid:3x3",  "grid:4x4",    "grid:40x2", "grid:3x20",
          "grid:15x15", "grid:20x16", "torus:3x5", "torus:16x16", "switch:9" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (15);

  for (guint i = 0; i < 4 * G_N_ELEMENTS (shapes); i++)
    {
      g_autofree char *name = g_strconcat ("mesh:4x4:", shapes[i / 4], NULL);
      g_autoptr (SpTarget) target = load (name);
      g_autofree SpChipId *ids = g_new0 (SpChipId, target->stated.n_chips);
      g_autoptr (SpTarget) shuffled = renumber (target, rand, ids);

      for (SpCollectiveKind kind = 0; kind < SP_N_COLLECTIVE_KINDS; kind++)
        {
          SpCollective shape = { .kind = kind,
                                 .bytes = i % 2 == 0 ? LARGE : 4096,
                                 .topology = i % 4 < 2 ? SP_BY_QUICKER : SP_BY_LINE };

          g_test_message ("%s, kind %u", name, kind);
          g_assert_cmpfloat_with_epsilon (
              cost_on_all (shuffled, 1, shape).cycles / cost_on_all (target, 1, shape).cycles, 1, 0.01);
        }
    }
}

/* On chip 0, on chip @last, and on about a third of those between. */
static guint
scatter (SpSite *sites, guint last, GRand *rand)
{
  guint n_sites = 0;

  for (guint chip = 0; chip <= last; chip++)
    if (chip == 0 || chip == last || g_rand_int_range (rand, 0, 3) == 0)
      sites[n_sites++] = (SpSite){ .chip = (SpChipId) chip };

  return n_sites;
}

static void
test_numbering_changes_no_time_of_scattered_chips (void)
{
  static const char *const names[]
      = { "mesh:4x4:ring:12", "mesh:4x4:grid:4x4", "mesh:4x4:grid:6x6", "mesh:4x4:torus:8x4" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (15);
  SpCollective shape = { .kind = SP_COLLECTIVE_ALL_REDUCE, .bytes = LARGE };

  for (guint i = 0; i < 100; i++)
    {
      SpChipId ids[36] = { 0 };
      SpSite sites[36];
      g_autoptr (SpTarget) target = load (names[i % G_N_ELEMENTS (names)]);
      g_autoptr (SpTarget) shuffled = renumber (target, rand, ids);
      guint n_sites = scatter (sites, target->stated.n_chips - 1, rand);
      double before = cost_at (target, sites, n_sites, shape, 1).cycles;

      for (guint j = 0; j < n_sites; j++)
        sites[j].chip = ids[sites[j].chip];
      g_assert_cmpfloat_with_epsilon (cost_at (shuffled, sites, n_sites, shape, 1).cycles / before, 1, 0.01);
    }
}

/* So a broadcast from one end crosses each cable once. */
static void
test_chips_along_a_line_are_taken_in_order (void)
{
  g_autoptr (SpTarget) line = load ("mesh:2x2:40");
  g_autoptr (GRand) rand = g_rand_new_with_seed (15);
  SpCollective shape = { .kind = SP_COLLECTIVE_BROADCAST, .bytes = 1000 };

  for (guint i = 0; i < 200; i++)
    {
      SpSite sites[40];
      guint last = 3 + i % 37;
      guint n_sites = scatter (sites, last, rand);

      g_assert_cmpuint (cost_at (line, sites, n_sites, shape, 1).totals[SP_TOTAL_CHIP_LINK_BYTES], ==,
                        last * shape.bytes);
    }
}

static void
test_a_stage_follows_the_cables (void)
{
  g_autoptr (SpTarget) t3k = load ("t3k");
  SpSite sites[8] = { 0 };
  gboolean is_ring;

  for (guint i = 0; i < 8; i++)
    sites[i].chip = (SpChipId) i;

  g_autoptr (SpPlacement) placement = place (t3k, sites, 8, &(SpCollective){ .bytes = 8192 }, 1);
  g_autoptr (GArray) leaders
      = sp_tour_list_leaders (placement, sp_workload_collective (placement->workload, 0), &is_ring);
  const SpTaskId edge[] = { 0, 2, 6, 7, 3, 1, 5, 4 };

  g_assert_true (is_ring);
  g_assert_cmpmem (leaders->data, (int) (leaders->len * sizeof (SpTaskId)), edge, sizeof edge);
  g_assert_cmpuint (cost_on_all (t3k, 1, (SpCollective){ .bytes = 8192 }).totals[SP_TOTAL_CHIP_LINK_BYTES],
                    ==, 14UL * 8192);
}

static void
test_a_ring_needs_its_last_cable (void)
{
  g_autoptr (SpTarget) ring = load ("mesh:4x4:ring:6");
  g_autoptr (SpTargetDraft) draft = sp_target_edit (ring);
  SpChipLink *link = &g_array_index (draft->chip_links, SpChipLink, 2);
  SpCollective shape = { .kind = SP_COLLECTIVE_ALL_GATHER, .bytes = 6000000, .topology = SP_BY_RING };

  link->bytes_per_cycle = 1;

  g_autoptr (SpTarget) slow = sp_target_seal (draft, NULL);

  link->is_failed = TRUE;

  g_autoptr (SpTarget) broken = sp_target_seal (draft, NULL);

  g_assert_cmpuint (cost_on_all (ring, 1, shape).faults[SP_FAULT_OPEN_RING], ==, 0);
  g_assert_cmpuint (cost_on_all (broken, 1, shape).faults[SP_FAULT_OPEN_RING], ==, 1);
  g_assert_cmpuint (cost_on_all (broken, 1, shape).totals[SP_TOTAL_BUSIEST_CHIP_LINK_BYTES], ==, 5000000);
  g_assert_cmpfloat (cost_on_all (slow, 1, shape).cycles, >, 2500000);

  shape.topology = SP_BY_QUICKER;
  g_assert_cmpfloat (cost_on_all (slow, 1, shape).cycles, ==, cost_on_all (broken, 1, shape).cycles);
}

/* A corner of a grid has two cables, and a ring needs both. It can do without any other one. */
static void
test_a_ring_goes_round_a_failed_cable (void)
{
  g_autoptr (SpTarget) grid = load ("mesh:2x2:grid:8x6");
  SpCollective shape = { .kind = SP_COLLECTIVE_ALL_GATHER, .bytes = 4800, .topology = SP_BY_RING };
  guint n_open = 0;

  for (guint i = 0; i < grid->stated.chip_links->len; i++)
    {
      g_autoptr (SpTargetDraft) draft = sp_target_edit (grid);

      g_array_index (draft->chip_links, SpChipLink, i).is_failed = TRUE;

      g_autoptr (SpTarget) broken = sp_target_seal (draft, NULL);
      SpCost cost = cost_on_all (broken, 1, shape);

      g_assert_cmpuint (cost.totals[SP_TOTAL_CHIP_LINK_BYTES], ==, 47 * shape.bytes);
      n_open += cost.faults[SP_FAULT_OPEN_RING];
    }

  g_assert_cmpuint (n_open, ==, 4 + 4);
}

/* Neighbours on a chip are joined both ways; a tree joins 0 to 2, and 2 to 1 and 3. */
static void
test_the_network_shapes_a_chip (void)
{
  g_autoptr (SpTarget) mesh = load ("mesh:4x4");
  g_autoptr (SpTargetDraft) draft = sp_target_edit (mesh);
  SpCollective shape = { .kind = SP_COLLECTIVE_ALL_REDUCE, .bytes = 1000 };

  draft->network = SP_NETWORK_TREE;

  g_autoptr (SpTarget) tree = sp_target_seal (draft, NULL);

  g_assert_cmpuint (cost_on_all (mesh, 4, shape).totals[SP_TOTAL_BYTE_HOPS], ==, 6000);
  g_assert_cmpuint (cost_on_all (tree, 4, shape).totals[SP_TOTAL_BYTE_HOPS], ==, 2000UL * (2 + 1 + 1));

  shape.kind = SP_COLLECTIVE_ALL_TO_ALL;
  g_assert_cmpuint (cost_on_all (mesh, 4, shape).totals[SP_TOTAL_BYTE_HOPS], ==,
                    2 * 250UL * (3 * 1 + 2 * 2 + 1 * 3));
}

/* Between the two ports: each sends 1,250 bytes, which is 100 cycles, and waits 600. */
static void
test_collectives_of_a_phase_overlap (void)
{
  g_autoptr (SpTarget) target = load ("mesh:4x4:2");
  const SpSite sites[] = { { 3, 2, 0 }, { 0, 2, 1 } };
  SpCollective gather = { .kind = SP_COLLECTIVE_ALL_GATHER, .bytes = 2500 };

  g_assert_cmpfloat (cost_at (target, sites, 2, gather, 4).cycles, ==, 4 * 100 + 600);
  g_assert_cmpfloat (cost_at (target, sites, 2, (SpCollective){ .bytes = 1250 }, 4).cycles, ==,
                     4 * (100 + 600));

  gather.phase = 1;
  g_assert_cmpfloat (cost_at (target, sites, 2, gather, 4).cycles, ==, 4 * (100 + 600));
}

static gboolean
is_vouched_for (const char *name, SpCollective shape, guint n_copies)
{
  g_autoptr (SpTarget) target = load (name);
  g_autoptr (SpPlacement) placement
      = place (target, (SpSite[]){ { 0, 0, 0 }, { 0, 0, 1 } }, 2, &shape, n_copies);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  return sp_target_get_accuracy (target, sp_evaluator_get_pattern (evaluator))->n_cases > 0;
}

static void
test_only_what_was_timed_states_an_error (void)
{
  SpCollective sum = { .kind = SP_COLLECTIVE_ALL_REDUCE, .bytes = 4096 };

  g_assert_true (is_vouched_for ("t3k", sum, 1));
  g_assert_false (is_vouched_for ("t3k", sum, 2));
  g_assert_false (is_vouched_for ("galaxy", sum, 1));
  g_assert_false (is_vouched_for ("t3k", (SpCollective){ .bytes = 4096 }, 1));
  g_assert_false (
      is_vouched_for ("t3k", (SpCollective){ .kind = SP_COLLECTIVE_BROADCAST, .bytes = 4096 }, 1));
}

static SpCost
cost_matmul (const char *name)
{
  g_autoptr (SpTarget) target = load (name);
  SpMatmul shape = { .mt = 32,
                     .nt = 32,
                     .kt = 64,
                     .tile_bytes = 2048,
                     .grid_x = 8,
                     .grid_y = 8,
                     .sharing = SP_SHARING_MULTICAST };
  g_autoptr (SpPlacement) placement = sp_matmul_generate (target, &shape, 8, NULL);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  return *sp_evaluator_get_cost (evaluator);
}

/* A ring of eight carries 7/8 of the output each way, on two cables or on four. */
static void
test_a_matmul_uses_a_ring_and_all_cables (void)
{
  SpCost t3k = cost_matmul ("t3k");
  SpCost galaxy = cost_matmul ("galaxy");

  g_assert_cmpuint (t3k.totals[SP_TOTAL_BUSIEST_CHIP_LINK_BYTES], ==, 32 * 32 * 2048 * 7 / 8 / 2);
  g_assert_cmpuint (galaxy.totals[SP_TOTAL_BUSIEST_CHIP_LINK_BYTES], ==, 32 * 32 * 2048 * 7 / 8 / 4);
  g_assert_cmpfloat (galaxy.cycles, <=, t3k.cycles);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/collectives/cables-carry-the-tensor", test_cables_carry_the_tensor);
  g_test_add_func ("/collectives/large-ones-meet-the-bandwidth-bound", test_large_collectives_meet_the_bound);
  g_test_add_func ("/collectives/numbering-changes-no-time", test_numbering_changes_no_time);
  g_test_add_func ("/collectives/numbering-changes-no-time-of-scattered-chips",
                   test_numbering_changes_no_time_of_scattered_chips);
  g_test_add_func ("/collectives/chips-along-a-line-are-taken-in-order",
                   test_chips_along_a_line_are_taken_in_order);
  g_test_add_func ("/collectives/a-stage-follows-the-cables", test_a_stage_follows_the_cables);
  g_test_add_func ("/collectives/a-ring-needs-its-last-cable", test_a_ring_needs_its_last_cable);
  g_test_add_func ("/collectives/a-ring-goes-round-a-failed-cable", test_a_ring_goes_round_a_failed_cable);
  g_test_add_func ("/collectives/the-network-shapes-a-chip", test_the_network_shapes_a_chip);
  g_test_add_func ("/collectives/those-of-a-phase-overlap", test_collectives_of_a_phase_overlap);
  g_test_add_func ("/collectives/a-matmul-uses-a-ring-and-all-cables",
                   test_a_matmul_uses_a_ring_and_all_cables);
  g_test_add_func ("/collectives/only-what-was-timed-states-an-error",
                   test_only_what_was_timed_states_an_error);
  return g_test_run ();
}
