#include "model/place/sp-survey.h"
#include "model/placement/sp-arrange.h"
#include "tests/support/sp-test-workloads.h"

/* A picture is rows of one-letter tasks and dots, as in "ab./.c.". Tasks take their ids from the alphabet. */
static SpPlacement *
draw (const char *picture, guint64 bytes_from_a_to_b)
{
  g_auto (GStrv) rows = g_strsplit (picture, "/", 0);
  g_autoptr (SpTarget) target = sp_target_new_mesh ((guint) strlen (rows[0]), g_strv_length (rows), 1, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  SpSite sites[26];

  for (char name[] = "a"; strchr (picture, *name) != NULL; (*name)++)
    {
      guint index = (guint) (strchr (picture, *name) - picture);
      guint stride = target->mesh_width + 1;

      sites[sp_workload_add_task (workload, name, NULL)]
          = (SpSite){ (guint16) (index % stride), (guint16) (index / stride) };
    }

  sp_workload_add_flow (workload, 0, (SpTaskId[]){ 1 }, 1, bytes_from_a_to_b);
  return sp_placement_new (target, workload, sites, NULL, NULL);
}

/* Takes @moves. */
static void
assert_gives (const SpPlacement *before, GArray *moves, const char *picture)
{
  g_autoptr (SpPlacement) after = sp_placement_copy (before);
  g_autoptr (SpPlacement) expected = draw (picture, 0);

  sp_placement_exchange (after, (SpMove *) moves->data, moves->len);
  g_assert_cmpmem (after->sites, (int) (after->n_tasks * sizeof (SpSite)), expected->sites,
                   (int) (expected->n_tasks * sizeof (SpSite)));
  g_array_unref (moves);
}

static const SpTaskId first_tasks[] = { 0, 1, 2, 3 };

static void
test_displaced_tasks_take_the_sites_left (void)
{
  g_autoptr (SpPlacement) row = draw ("abcd.", 0);

  assert_gives (row, sp_arrange_with_swaps (row, &(SpMove){ 0, { 3, 0 } }, 1), "dbca.");
  assert_gives (row, sp_arrange_with_swaps (row, &(SpMove){ 0, { 4, 0 } }, 1), ".bcda");
  assert_gives (row, sp_arrange_translate (row, first_tasks, 3, (SpSite){ 0, 0 }, (SpSite){ 1, 0 }), "dabc.");
  assert_gives (row, sp_arrange_translate (row, first_tasks, 2, (SpSite){ 0, 0 }, (SpSite){ 2, 0 }), "cdab.");
  g_assert_null (sp_arrange_translate (row, first_tasks, 2, (SpSite){ 1, 0 }, (SpSite){ 0, 0 }));
}

static void
test_transforms (void)
{
  g_autoptr (SpPlacement) corner = draw ("..../abc./d...", 0);

  assert_gives (corner, sp_arrange_transform (corner, first_tasks, 4, SP_TRANSFORM_MIRROR_X),
                "..../cba./..d.");
  assert_gives (corner, sp_arrange_transform (corner, first_tasks, 4, SP_TRANSFORM_MIRROR_Y),
                "..../d.../abc.");
  assert_gives (corner, sp_arrange_transform (corner, first_tasks, 4, SP_TRANSFORM_TRANSPOSE),
                "ad../b.../c...");
  assert_gives (corner, sp_arrange_transform (corner, first_tasks, 4, SP_TRANSFORM_ROTATE), "da../.b../.c..");
  assert_gives (corner, sp_arrange_rectangle (corner, first_tasks, 4, (SpSite){ 2, 0 }, 2), "..ab/..cd/....");
}

static void
test_swaps_never_overfill (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (guint i = 0; i < 300; i++)
    {
      g_autoptr (SpPlacement) scattered = sp_test_random_placement (rand);
      g_autoptr (SpPlacement) packed
          = sp_placement_new (scattered->target, scattered->workload, NULL, NULL, NULL);

      if (packed == NULL)
        continue;

      SpSite corner = sp_test_random_site (rand, packed->target);
      g_autoptr (GArray) moves
          = sp_arrange_rectangle (packed, first_tasks, 4, (SpSite){ corner.x / 2, corner.y / 3 }, 2);

      sp_placement_exchange (packed, (SpMove *) moves->data, moves->len);
      for (SpTaskId task = 0; task < packed->n_tasks; task++)
        g_assert_cmpuint (sp_placement_count_at (packed, packed->sites[task]), <=,
                          packed->target->stated.tasks_per_site);
    }
}

static void
test_survey_visits_every_site_once (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (6);

  for (guint i = 0; i < 40; i++)
    {
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      const SpTarget *target = placement->target;
      g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
      g_autoptr (SpDropSurvey) survey = sp_drop_survey_new (evaluator, first_tasks, 1, placement->sites[0]);
      g_autofree guint *visits = g_new0 (guint, sp_target_n_site_indices (target));
      SpDrop drop;

      while (sp_drop_survey_next (survey, &drop))
        visits[sp_target_site_index (target, drop.site)]++;

      for (guint site = 0; site < sp_target_n_site_indices (target); site++)
        g_assert_cmpuint (visits[site], ==, sp_target_has_site (target, sp_target_site_at (target, site)));
    }
}

static void
test_survey_costs_each_drop (void)
{
  g_autoptr (SpPlacement) placement = draw ("ac...b", 160);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
  g_autoptr (SpDropSurvey) survey = sp_drop_survey_new (evaluator, first_tasks, 1, placement->sites[0]);
  SpDrop drop;

  /* 5 cycles of bytes and 5 hops; each step nearer saves a tenth, and a swap with b nothing. */
  const double changes[] = { 0, 0, -0.2, -0.3, -0.4, 0 };

  placement->pinned[2] = TRUE;
  for (guint x = 0; x < G_N_ELEMENTS (changes); x++)
    {
      g_assert_true (sp_drop_survey_next (survey, &drop));
      g_assert_cmpuint (drop.site.x, ==, x);
      g_assert_cmpint (drop.is_legal, ==, x != 1);
      g_assert_cmpfloat_with_epsilon (drop.change, changes[x], 1e-6);
    }
}

static void
test_shapes_are_ranked (void)
{
  g_autoptr (SpPlacement) placement = draw ("a../c../..b", 160);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
  g_autoptr (GArray) shapes = sp_survey_shapes (evaluator, (SpTaskId[]){ 0, 2 }, 2, 100, NULL, NULL);

  /* Six positions lying down and six upright; a is two steps from b at best, since c would displace b from
   * any nearer one, and four at worst. */
  g_assert_cmpuint (shapes->len, ==, 12);
  g_assert_cmpuint (g_array_index (shapes, SpShape, 0).cost.totals[SP_TOTAL_BYTE_HOPS], ==, 320);
  g_assert_cmpuint (g_array_index (shapes, SpShape, 11).cost.totals[SP_TOTAL_BYTE_HOPS], ==, 640);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/arrange/displaced-tasks-take-the-sites-that-were-left",
                   test_displaced_tasks_take_the_sites_left);
  g_test_add_func ("/arrange/a-selection-mirrors-turns-and-reshapes", test_transforms);
  g_test_add_func ("/arrange/swaps-never-overfill-a-site", test_swaps_never_overfill);
  g_test_add_func ("/survey/every-site-is-visited-once", test_survey_visits_every_site_once);
  g_test_add_func ("/survey/each-drop-is-costed-nearest-first", test_survey_costs_each_drop);
  g_test_add_func ("/survey/shapes-are-ranked-by-cost", test_shapes_are_ranked);
  return g_test_run ();
}
