/* The judge is sp_check_placement(), on results that are put back under the file's own rules. */
#include "model/check/sp-check.h"
#include "model/constraints/sp-constraint.h"
#include "model/formats/placement/sp-core-sets.h"
#include "model/workload/sp-workload-edit.h"
#include "tests/constraints/sp-test-constraints.h"
#include "tests/placer/sp-test-graphs.h"
#include "tests/support/sp-test-data.h"
#include "tests/support/sp-test-workloads.h"

static guint
count_problems (const SpPlacement *placement)
{
  g_autoptr (GPtrArray) problems = sp_check_placement (placement);

  return problems->len;
}

static guint
count_ranges (const SpPlacement *placement)
{
  g_autoptr (GArray) sets = sp_core_sets_list (placement);
  guint count = 0;

  for (guint i = 0; i < sets->len; i++)
    count += g_array_index (sets, SpCoreSet, i).ranges->len;

  return count;
}

static SpPlacement *
place_grouped (const char *target, const char *tasks, const char *more, SpPlacerOptions options)
{
  g_autoptr (SpDocument) document = sp_test_open_grouped (target, tasks, more);

  options.moves = 5000;
  return sp_test_place (sp_document_get_placement (document), options);
}

/* Returns the share of the time that was saved. */
static double
place_trace (const char *path, const char *target)
{
  g_autoptr (SpPlacement) input = sp_test_open_placement (path, target);
  g_autoptr (SpPlacement) result
      = input != NULL ? sp_test_place (input, (SpPlacerOptions){ .moves = 1500 }) : NULL;

  if (input == NULL)
    return 0;

  g_test_message ("%s on %s", path, target);
  for (SpTaskId task = 0; task < input->n_tasks; task++)
    {
      g_assert_cmpuint (result->sites[task].chip, ==, input->sites[task].chip);
      g_assert_cmpuint (result->sites[task].y, <, 8);
    }
  g_assert_cmpuint (count_ranges (result), <=, count_ranges (input));
  g_assert_cmpuint (count_problems (result), <=, count_problems (input));
  g_assert_cmpfloat (sp_test_cost (result).cycles, <=, sp_test_cost (input).cycles);
  if (sp_test_cost (result).cycles == sp_test_cost (input).cycles && count_problems (input) == 0)
    g_assert_true (memcmp (result->sites, input->sites, input->n_tasks * sizeof (SpSite)) == 0);
  return 1 - sp_test_cost (result).cycles / sp_test_cost (input).cycles;
}

static void
test_traces (void)
{
  g_autofree char *folder = sp_test_data_path ("traces/wormhole");
  g_autoptr (GDir) listing = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  guint n_faster = 0;

  if (listing == NULL)
    return;

  for (const char *name; (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename ("traces/wormhole", name, NULL);

      if (g_str_has_suffix (name, ".json"))
        n_faster += place_trace (path, "n150") > 0.01;
    }

  place_trace ("traces/t3k/ring-4dev/all_gather_combined.json", "n300");
  g_assert_cmpuint (n_faster, >=, 5);
}

static void
test_implied (void)
{
  g_autofree char *path = sp_test_data_path ("traces/wormhole/2x2_BLOCK_TO_4x4_BLOCK.json");
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;
  g_autoptr (SpDocument) trace = file != NULL ? sp_test_open (file) : NULL;
  g_autoptr (SpDocument) saved = trace != NULL ? sp_test_reopen (trace) : NULL;

  if (saved == NULL)
    return;

  g_autoptr (SpPlacement) bound = sp_test_place (sp_document_get_placement (saved),
                                                 (SpPlacerOptions){ SP_OBJECTIVE_BYTE_HOPS, .moves = 3000 });
  g_autoptr (SpPlacement) loose
      = sp_test_place (sp_document_get_placement (saved),
                       (SpPlacerOptions){ SP_OBJECTIVE_BYTE_HOPS, .moves = 3000, .is_free = TRUE });
  g_autofree char *text = sp_test_export (saved, SP_FORMAT_DOCUMENT);

  sp_test_assert_contains (text, "\"siteplan\": 1");
  g_assert_cmpuint (count_ranges (bound), ==, 1);
  g_assert_cmpuint (count_ranges (loose), >, 1);

  sp_test_move (saved, 0, (SpSite){ 7, 7, 0 });
  g_autoptr (GPtrArray) problems = sp_document_check (saved);

  g_assert_cmpuint (sp_test_count_problems (saved, "ConstraintBroken"), ==, 1);
  g_assert_null (sp_problems_find_error (problems));

  /* What broke the shape is legal, so the placer may not make it worse. */
  g_autoptr (SpPlacement) again
      = sp_test_place (loose, (SpPlacerOptions){ SP_OBJECTIVE_BYTE_HOPS, .moves = 3000 });

  g_assert_cmpuint (sp_test_cost (again).totals[SP_TOTAL_BYTE_HOPS], <=,
                    sp_test_cost (loose).totals[SP_TOTAL_BYTE_HOPS]);
}

static void
test_smaller_machine (void)
{
  static const char implied[] = ",'constraints':[{'kind':'stay-on-chip','implied':true},"
                                "{'kind':'rectangle','fixed':true,'implied':true}]";
  g_autoptr (SpPlacement) narrow
      = place_grouped ("'mesh:2x2'", "a:0,0 a:1,0 a:2,0", implied, (SpPlacerOptions){ 0 });
  g_autoptr (SpPlacement) single
      = place_grouped ("'mesh:2x2'", "a:0,0 a:0,0,1", implied, (SpPlacerOptions){ 0 });

  g_assert_cmpuint (sp_test_cost (narrow).n_outside, ==, 0);
  g_assert_cmpuint (sp_test_cost (single).n_outside, ==, 0);
}

/* A group of @width by @height from @corner, on @n_chips chips, with some of the rules that it satisfies. */
static void
plant_group (SpWorkloadDraft *draft, GRand *rand, SpSite corner, guint width, guint height, guint n_chips)
{
  g_autofree char *name = g_strdup_printf ("g%u", draft->tasks->len);
  SpRule region = { SP_RULE_REGION, name, .start = corner,
                    .end = { (guint16) (corner.x + width - 1), (guint16) (corner.y + height), 0 } };
  SpRule rectangle = { SP_RULE_RECTANGLE, name };

  for (guint i = 0; i < width * height * n_chips; i++)
    {
      g_autofree char *task_name = g_strdup_printf ("%s.%u", name, i);
      SpTaskId task = sp_workload_draft_add_task (draft, task_name, NULL);

      sp_workload_draft_task (draft, task)->group = sp_workload_draft_intern (draft, name);
      if (task > 0)
        sp_workload_draft_add_flow (draft, (SpTaskId) g_rand_int_range (rand, 0, (gint32) task), &task, 1,
                                    1024);
    }

  if (g_rand_boolean (rand))
    rectangle = (SpRule){ SP_RULE_RECTANGLE, name, .is_fixed = TRUE, .width = (guint16) width,
                          .height = (guint16) height };
  if (g_rand_int_range (rand, 0, 4) > 0)
    sp_workload_draft_add_rule (draft, rectangle, NULL, 0);
  if (g_rand_int_range (rand, 0, 3) == 0)
    sp_workload_draft_add_rule (draft, region, NULL, 0);
  if (g_rand_boolean (rand))
    sp_workload_draft_add_rule (
        draft, (SpRule){ n_chips > 1 ? SP_RULE_SAME_ON_EVERY_CHIP : SP_RULE_ONE_CHIP, name }, NULL, 0);
}

/* Each quarter of two chips holds one group on both or one on each, so a solution exists. */
static SpPlacement *
plant_and_shuffle (GRand *rand)
{
  g_autoptr (SpTarget) target = sp_target_load ("mesh:6x6:2", NULL);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  SpSite sites[72];

  for (guint quarter = 0; quarter < 4; quarter++)
    for (guint n_chips = g_rand_boolean (rand) ? 2 : 1, done = 0; done < 2; done += n_chips)
      plant_group (draft, rand, (SpSite){ (guint16) (quarter % 2 * 3), (guint16) (quarter / 2 * 3), 0 },
                   (guint) g_rand_int_range (rand, 2, 4), (guint) g_rand_int_range (rand, 2, 4), n_chips);

  for (guint i = 0; i < G_N_ELEMENTS (sites); i++)
    {
      guint other = (guint) g_rand_int_range (rand, 0, (gint32) i + 1);

      sites[i] = other < i ? sites[other] : (SpSite){ 0 };
      sites[other] = sp_target_site_at (target, i);
    }

  return sp_placement_new_for_draft (target, draft, sites, NULL, NULL);
}

static void
test_mending (void)
{
  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (SpPlacement) input = plant_and_shuffle (rand);
      g_autoptr (SpPlacement) result
          = sp_test_place (input, (SpPlacerOptions){ .objective = seed % 2, .moves = 600 });

      g_test_message ("seed %u", seed);
      g_assert_cmpuint (count_problems (result), ==, 0);
    }
}

static SpPlacement *
add_random_rules (const SpPlacement *plain, GRand *rand)
{
  static const char *const names[] = { NULL, "a", "b", "c", "d", "e" };
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (plain->workload);

  for (SpTaskId task = 0; task < plain->n_tasks; task++)
    sp_workload_draft_task (draft, task)->group
        = sp_workload_draft_intern (draft, names[g_rand_int_range (rand, 0, 6)]);

  for (guint i = 0; i < 4; i++)
    {
      SpRule rule
          = { (SpRuleKind) g_rand_int_range (rand, 0, SP_N_RULE_KINDS), names[g_rand_int_range (rand, 0, 6)],
              .end = sp_test_random_site (rand, plain->target) };

      rule.is_fixed = rule.kind == SP_RULE_RECTANGLE && g_rand_boolean (rand);
      sp_workload_draft_add_rule (draft, rule, NULL, 0);
    }

  return sp_placement_with_draft (plain, draft, NULL);
}

/* Each is placed twice, since the rules that the first run mends are those that the second has to keep. */
static void
test_any_workload (void)
{
  for (guint32 seed = 0; seed < 150; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (SpPlacement) plain = sp_test_random_placement (rand);
      g_autoptr (SpPlacement) input = add_random_rules (plain, rand);
      SpPlacerOptions options = { seed % 4, .moves = 400, .seed = seed };

      for (SpTaskId task = 0; task < input->n_tasks; task++)
        input->pinned[task] = g_rand_int_range (rand, 0, 10) == 0;

      for (guint run = 0; run < 2; run++)
        {
          g_autoptr (SpPlacer) fitting = sp_placer_new (input, &options, NULL);
          g_autoptr (SpPlacement) before = g_steal_pointer (&input);

          input = fitting != NULL ? sp_test_place (before, options) : sp_placement_ref (before);
          g_assert_true (sp_constraints_survive (before, input));
          for (SpTaskId task = 0; task < input->n_tasks; task++)
            g_assert_true (!before->pinned[task] || sp_site_equal (before->sites[task], input->sites[task]));
        }
    }
}

static void
test_pins (void)
{
  g_autoptr (SpPlacement) result
      = place_grouped ("'mesh:4x4'", "a:0,0 a:3,0 a:0,3 a:2,2! :1,1", ",'constraints':[{'kind':'rectangle'}]",
                       (SpPlacerOptions){ 0 });

  g_assert_cmpuint (count_problems (result), ==, 0);
  g_assert_true (sp_site_equal (result->sites[3], (SpSite){ 2, 2, 0 }));
}

static void
test_keep (void)
{
  static const char flows[]
      = ",'flows':[{'from':'t0','to':['t4'],'bytes':4096},{'from':'t1','to':['t5'],'bytes':4096}]";
  SpPlacerOptions options
      = { SP_OBJECTIVE_BYTE_HOPS, .keep = 1U << SP_RULE_RECTANGLE | 1U << SP_RULE_ONE_CHIP };
  g_autoptr (SpPlacement) result
      = place_grouped ("'mesh:4x4:2'", "a:0,0 a:2,2,1 a:1,3 a:3,1 :0,0,1! :3,3!", flows, options);

  g_assert_cmpuint (count_ranges (result), ==, 1 + 2);
}

static void
test_reasons (void)
{
  static const char *const cases[][3] = {
    { "a:0,0 a:1,0 a:2,0 a:0,1 a:1,1", "'kind':'rectangle'", "No rectangle of 5 sites fits" },
    { "a:0,0 a:1,0 a:2,0", "'kind':'region','start':{'x':0,'y':0},'end':{'x':1,'y':0}",
      "room for only 2 of its 3" },
    { "a:0,0! a:2,2!", "'kind':'rectangle'", "“t0” is pinned" },
    { "a:4,0 a:5,0", "'kind':'region','start':{'x':4,'y':0},'end':{'x':5,'y':0}",
      "room for only 0 of its 2" },
    { "a:0,0 a:1,0 a:0,0,1 a:1,0,1", "'kind':'rectangle','fixed':true", "4, does not suit" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *more = g_strdup_printf (",'constraints':[{%s}]", cases[i][1]);
      g_autoptr (SpDocument) document = sp_test_open_grouped ("'mesh:3x3'", cases[i][0], more);
      g_autoptr (SpPlacer) placer = sp_placer_new (sp_document_get_placement (document),
                                                   &(SpPlacerOptions){ .moves = 100, .n_threads = 1 }, NULL);
      g_autofree char *unmet = NULL;

      sp_placer_run (placer, NULL);
      unmet = sp_placer_explain_unmet (placer, G_MAXUINT);
      sp_test_assert_contains (unmet, cases[i][2]);
    }
}

/* The pinned t3 and t4 pull the two receivers of the whole multicast apart. The other is broken for good. */
static void
test_whole_multicast (void)
{
  static const char flows[]
      = ",'flows':[{'from':'t0','to':['t1','t2'],'bytes':1},{'from':'t0','to':['t3','t4'],'bytes':1},"
        "{'from':'t1','to':['t3'],'bytes':9999},{'from':'t2','to':['t4'],'bytes':9999}]";
  g_autoptr (SpPlacement) result = place_grouped ("'mesh:6x6'", ":2,2 :3,2 :4,2 :0,0! :5,5!", flows,
                                                  (SpPlacerOptions){ SP_OBJECTIVE_BYTE_HOPS });

  g_assert_cmpuint (sp_test_cost (result).faults[SP_FAULT_BROKEN_MULTICAST], ==, 1);
}

/* The pinned t0 draws the others to the last row. */
static void
test_dispatch (void)
{
  static const char target[] = "{'mesh':{'x':2,'y':3},'dispatch':'last-row'}";
  static const char flows[]
      = ",'flows':[{'from':'t0','to':['t1'],'bytes':64},{'from':'t0','to':['t2'],'bytes':64},"
        "{'from':'t0','to':['t3'],'bytes':64}]";
  SpPlacerOptions options = { SP_OBJECTIVE_BYTE_HOPS };
  g_autoptr (SpPlacement) roomy = place_grouped (target, ":0,1! :0,2 :1,1 :0,0", flows, options);
  g_autoptr (SpPlacement) tight = place_grouped (target, ":0,1! :0,2 :1,1 :0,0 :1,2", flows, options);
  g_autoptr (SpPlacement) tall = place_grouped (
      target, "a:0,0 a:0,1 a:0,2", ",'constraints':[{'kind':'rectangle','fixed':true}]", options);

  g_assert_cmpuint (count_problems (roomy), ==, 0);
  g_assert_cmpuint (count_problems (tight), ==, 1);
  g_assert_cmpuint (count_problems (tall), ==, 1);
}

/* The tasks and flows of @grid once more, with a byte to a flow. */
static void
add_copy (SpWorkloadDraft *draft, const SpWorkload *grid, const char *group)
{
  SpTaskId first = draft->tasks->len;

  for (guint i = 0; i < grid->stated.tasks->len; i++)
    {
      g_autofree char *name = g_strdup_printf ("t%u", first + i);

      sp_workload_draft_task (draft, sp_workload_draft_add_task (draft, name, NULL))->group
          = sp_workload_draft_intern (draft, group);
    }

  for (guint i = 0; i < grid->stated.flows->len; i++)
    {
      const SpFlow *flow = sp_workload_flow (grid, i);
      SpTaskId to = first + sp_workload_destinations (grid, flow)->index;

      sp_workload_draft_add_flow (draft, first + flow->from.index, &to, 1, 1);
    }
}

/* A 6 × 6 grid has 60 edges, each of one hop at best. The budget is one that a single chip needs. */
static void
test_repeating (void)
{
  g_autoptr (SpPlacement) one = sp_test_grid ((SpTestGrid){ 6, 6 }, "mesh:6x6", 1);
  g_autoptr (SpTarget) target = sp_target_load ("mesh:6x6:32", NULL);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  g_autoptr (SpPlacement) input = NULL;
  g_autoptr (SpPlacement) result = NULL;

  for (guint chip = 0; chip < 32; chip++)
    add_copy (draft, one->workload, "all");

  sp_workload_draft_add_rule (draft, (SpRule){ SP_RULE_SAME_ON_EVERY_CHIP }, NULL, 0);
  input = sp_placement_new_for_draft (target, draft, NULL, NULL, NULL);
  result = sp_test_place (input, (SpPlacerOptions){ SP_OBJECTIVE_BYTE_HOPS, .moves = 200000 });
  g_assert_cmpuint (count_problems (result), ==, 0);
  g_assert_cmpuint (sp_test_cost (result).totals[SP_TOTAL_BYTE_HOPS], ==, 32UL * 60);
}

/* Each of two 20 × 20 grids has a region of its own size, so each of their edges can take one hop. */
static void
test_regions (void)
{
  g_autoptr (SpPlacement) plain = sp_test_grid ((SpTestGrid){ 20, 20 }, "mesh:42x22", 1);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  g_autoptr (SpPlacement) input = NULL;
  g_autoptr (SpPlacement) result = NULL;

  for (guint16 copy = 0; copy < 2; copy++)
    {
      const char *group = copy == 0 ? "left" : "right";
      SpSite corner = { (guint16) (22 * copy), (guint16) (2 * copy), 0 };

      add_copy (draft, plain->workload, group);
      sp_workload_draft_add_rule (draft,
                                  (SpRule){ SP_RULE_REGION, group, .start = corner,
                                            .end = { (guint16) (corner.x + 19), (guint16) (corner.y + 19) } },
                                  NULL, 0);
    }

  input = sp_placement_new_for_draft (plain->target, draft, NULL, NULL, NULL);
  result = sp_test_place (input, (SpPlacerOptions){ SP_OBJECTIVE_BYTE_HOPS, .moves = 400000 });
  g_assert_cmpuint (count_problems (result), ==, 0);
  g_assert_cmpuint (sp_test_cost (result).totals[SP_TOTAL_BYTE_HOPS], ==, 2UL * 2 * 20 * 19);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/placing/traces-stay-runnable", test_traces);
  g_test_add_func ("/placing/implied-constraints-bind-only-the-placer", test_implied);
  g_test_add_func ("/placing/they-yield-to-a-smaller-machine", test_smaller_machine);
  g_test_add_func ("/placing/a-pinned-member-anchors-its-rectangle", test_pins);
  g_test_add_func ("/placing/keep-binds-for-one-run", test_keep);
  g_test_add_func ("/placing/it-says-why-not", test_reasons);
  g_test_add_func ("/placing/a-whole-multicast-stays-whole", test_whole_multicast);
  g_test_add_func ("/placing/dispatch-sites-are-the-last-resort", test_dispatch);
  g_test_add_func ("/placing/one-chip-is-solved-and-repeated", test_repeating);
  g_test_add_func ("/placing/a-grid-is-laid-flat-in-its-region", test_regions);
  g_test_add_func ("/placing/what-holds-is-kept-in-any-workload", test_any_workload);
  g_test_add_func ("/placing/broken-constraints-are-mended", test_mending);

  return g_test_run ();
}
