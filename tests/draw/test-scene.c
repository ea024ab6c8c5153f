#include <math.h>

#include "model/cost/sp-traffic.h"
#include "model/include/sp-attributes.h"
#include "tests/draw/sp-test-pen.h"
#include "tests/support/sp-test-workloads.h"
#include "widgets/draw/paint/sp-paint.h"
#include "widgets/draw/scene/sp-scene-places.h"

/* cairo shades the edge of a curve a little differently under another clip. */
#define EDGE_TOLERANCE 48

typedef struct
{
  SpScene *scene;
  SpPen *pen;
  double scale;
  SpBox area;
} Easel;

static void
paint (const Easel *easel, cairo_surface_t *image, SpBox clip)
{
  easel->pen->cr = cairo_create (image);
  cairo_translate (easel->pen->cr, -easel->area.x0, -easel->area.y0);
  sp_paint_scene (easel->pen, easel->scene, easel->scale, sp_detail_for_scale (easel->scale), clip);
  g_assert_cmpint (cairo_status (easel->pen->cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (easel->pen->cr);
}

static cairo_surface_t *
paint_afresh (const Easel *easel)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) sp_box_width (easel->area),
                                                       (int) sp_box_height (easel->area));

  paint (easel, image, easel->area);
  return image;
}

static const guint32 *
get_pixels (cairo_surface_t *image, int *n_pixels)
{
  *n_pixels = cairo_image_surface_get_width (image) * cairo_image_surface_get_height (image);
  cairo_surface_flush (image);
  return (const guint32 *) cairo_image_surface_get_data (image);
}

static void
assert_is_up_to_date (const Easel *easel, cairo_surface_t *image)
{
  cairo_surface_t *fresh = paint_afresh (easel);
  int n_pixels;
  const guint32 *expected = get_pixels (fresh, &n_pixels);
  const guint32 *found = get_pixels (image, &n_pixels);
  int width = cairo_image_surface_get_width (image);

  for (int i = 0; i < n_pixels; i++)
    for (int shift = 0; shift < 24 && found[i] != expected[i]; shift += 8)
      if (abs ((int) (found[i] >> shift & 0xff) - (int) (expected[i] >> shift & 0xff)) > EDGE_TOLERANCE)
        g_error ("pixel %d, %d is %06x, not %06x", i % width, i / width, found[i], expected[i]);

  cairo_surface_destroy (fresh);
}

/* Returns whether that was less than everything. */
static gboolean
repaint_damage (const Easel *easel, cairo_surface_t *image)
{
  SpDamage *damage = &easel->scene->damage;
  gboolean is_partial = !damage->is_total;

  if (damage->is_total)
    paint (easel, image, easel->area);
  for (guint i = 0; is_partial && i < damage->boxes->len; i++)
    paint (easel, image, sp_damage_get_pixels (damage, i, easel->scale));

  sp_damage_reset (damage);
  return is_partial;
}

static void
change_something (SpScene *scene, GRand *rand)
{
  SpTaskId task = (SpTaskId) g_rand_int_range (rand, 0, (int) scene->placement->n_tasks);
  SpSite site = sp_test_random_site (rand, scene->placement->target);
  SpAttention attention = { &task, 1, SP_NO_TASK, .dims_the_rest = scene->attention.dims_the_rest };
  g_autoptr (GPtrArray) problems = NULL;

  sp_document_propose_move (scene->document, task, &site);
  if (g_rand_boolean (rand))
    g_assert_true (sp_document_commit (scene->document, NULL, NULL));

  problems = sp_document_check (scene->document);
  sp_scene_set_attention (scene, &attention);
  sp_scene_update (scene);
  sp_scene_set_problems (scene, problems, NULL);
}

static void
test_damage (void)
{
  static const double scales[] = { G_PI, 7, 14, 30, 44 };
  g_autoptr (SpPen) pen = sp_test_pen_new ();
  guint n_partial = 0;

  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);
      g_autoptr (SpDocument) baseline = seed % 7 == 0 ? sp_document_snapshot (document) : NULL;
      g_autoptr (SpScene) scene = sp_scene_new (document, baseline, &SP_OVERLAY_DEFAULT);
      double scale = scales[seed % G_N_ELEMENTS (scales)];
      SpBox area = sp_box_scale (sp_box_grow (scene->geometry->bounds, 2.5), scale);
      Easel easel
          = { scene, pen, scale, { floor (area.x0), floor (area.y0), ceil (area.x1), ceil (area.y1) } };
      cairo_surface_t *image = paint_afresh (&easel);

      g_test_message ("seed %u", seed);
      scene->attention.dims_the_rest = seed % 2 == 0;
      for (int step = 0; step < 6; step++)
        {
          change_something (scene, rand);
          n_partial += repaint_damage (&easel, image);
          assert_is_up_to_date (&easel, image);
        }

      cairo_surface_destroy (image);
    }

  g_assert_cmpuint (n_partial, >, 40);
}

static void
test_filtered_loads (void)
{
  for (guint32 seed = 0; seed < 60; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);
      SpOverlay overlay
          = { .phase = seed % 2 == 0 ? 0 : SP_ALL_PHASES, .noc = SP_ALL_NOCS, .traffic = 1 << seed % 5 };
      g_autoptr (SpScene) scene = sp_scene_new (document, NULL, &overlay);
      int size = (int) (placement->target->resources.count * sizeof (guint64));
      g_autofree guint64 *recount = NULL;

      for (int step = 0; step < 10; step++)
        change_something (scene, rand);

      recount = sp_traffic_count_loads (sp_document_get_placement (document), overlay.phase, overlay.traffic);
      g_assert_cmpmem (scene->loads->bytes, size, recount, size);
    }
}

/* Task 0 sends @bytes to task 1. */
static SpDocument *
make_pair (guint side, SpSite from, SpSite to, guint64 bytes)
{
  g_autoptr (SpTarget) target = sp_target_new_mesh (side, side, 1, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  g_autoptr (SpPlacement) placement = NULL;
  SpTaskId sender = sp_workload_add_task (workload, "a", NULL);
  SpTaskId receiver = sp_workload_add_task (workload, "b", NULL);

  if (bytes > 0)
    sp_workload_add_flow (workload, sender, &receiver, 1, bytes);

  placement = sp_placement_new (target, workload, (SpSite[]){ from, to }, NULL, NULL);
  return sp_document_new_for_placement (placement, NULL);
}

static guint
count_pixels (const Easel *easel, SpColour colour)
{
  cairo_surface_t *image = paint_afresh (easel);
  int n_pixels;
  const guint32 *pixels = get_pixels (image, &n_pixels);
  guint count = 0;

  for (int i = 0; i < n_pixels; i++)
    count += (pixels[i] & 0xffffff) == colour;

  cairo_surface_destroy (image);
  return count;
}

static void
test_heat (void)
{
  g_autoptr (SpPen) pen = sp_test_pen_new ();
  g_autoptr (SpDocument) document = make_pair (400, (SpSite){ 201, 133 }, (SpSite){ 202, 133 }, 1 << 20);
  g_autoptr (SpScene) scene = sp_scene_new (document, NULL, &SP_OVERLAY_DEFAULT);

  sp_scene_update (scene);
  for (int tenths = 1; tenths <= 12; tenths++)
    {
      Easel easel = { scene, pen, tenths / 10.0, { 0, 0, 500, 500 } };

      g_assert_cmpuint (count_pixels (&easel, sp_theme_get_shade (&pen->theme, SP_RAMP_LOAD, 1)), >, 0);
      g_assert_cmpuint (count_pixels (&easel, sp_pen_ink (pen, SP_INK_ERROR)), >, 10);
    }
}

static void
test_picking (void)
{
  g_autoptr (SpDocument) document = make_pair (4, (SpSite){ 0, 1 }, (SpSite){ 2, 1 }, 64);
  g_autoptr (SpScene) scene = sp_scene_new (document, NULL, &SP_OVERLAY_DEFAULT);
  SpPoint sender = sp_geometry_locate_site (scene->geometry, (SpSite){ 0, 1 });
  guint32 link = sp_resource_link (scene->geometry->target, 0, (SpRouter){ 0, 1 }, SP_EAST);

  g_assert_cmpuint (sp_scene_pick (scene, sender, 50).task, ==, 0);
  g_assert_cmpuint (sp_scene_pick (scene, (SpPoint){ sender.x + 0.4, sender.y + 0.05 }, 50).resource, ==,
                    link);
  g_assert_cmpuint (sp_scene_pick (scene, (SpPoint){ sender.x + 0.6, sender.y - 0.05 }, 50).resource, ==,
                    link);
  g_assert_cmpuint (sp_scene_pick (scene, (SpPoint){ sender.x, sender.y + 0.45 }, 50).resource, ==,
                    SP_NO_RESOURCE);

  /* From afar, the whole cell is the task. */
  g_assert_cmpuint (sp_scene_pick (scene, (SpPoint){ sender.x + 0.4, sender.y }, 8).task, ==, 0);
}

static void
test_tray (void)
{
  g_autoptr (SpDocument) document = make_pair (4, (SpSite){ 0, 1 }, (SpSite){ 9, 9, 3 }, 64);
  g_autoptr (SpScene) scene = sp_scene_new (document, NULL, &SP_OVERLAY_DEFAULT);
  SpPoint point;

  g_assert_true (sp_scene_locate_task (scene, 1, &point));
  g_assert_cmpfloat (point.y, >, scene->geometry->bounds.y1);
  g_assert_cmpuint (sp_scene_pick (scene, point, 50).task, ==, 1);

  sp_document_propose_move (document, 1, &(SpSite){ 3, 3 });
  sp_scene_update (scene);
  g_assert_cmpuint (scene->tray->len, ==, 0);
}

static void
test_lights (void)
{
  g_autoptr (SpDocument) document = make_pair (4, (SpSite){ 0, 1 }, (SpSite){ 2, 1 }, 64);
  g_autoptr (SpScene) scene = sp_scene_new (document, NULL, &SP_OVERLAY_DEFAULT);
  guint32 link = sp_resource_link (scene->geometry->target, 0, (SpRouter){ 1, 1 }, SP_EAST);
  const SpTaskId hovered[] = { 0, 1, SP_NO_TASK };
  const guint expected[] = { SP_LIT_OUTBOUND, SP_LIT_INBOUND, 0 };

  for (guint i = 0; i < G_N_ELEMENTS (hovered); i++)
    {
      sp_scene_set_attention (scene, &(SpAttention){ .hovered = hovered[i], .dims_the_rest = TRUE });
      sp_scene_update (scene);
      g_assert_cmpuint (scene->lights[link], ==, expected[i]);
      g_assert_cmpint (scene->is_dim, ==, expected[i] != 0);
    }
}

/* An all-reduce in phase 3, of a task on each of six chips. */
static SpDocument *
make_all_reduce (const char *target_name)
{
  static const SpTaskId members[] = { 0, 1, 2, 3, 4, 5 };
  g_autoptr (SpTarget) target = sp_target_load (target_name, NULL);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  g_autoptr (SpPlacement) placement = NULL;
  SpSite sites[G_N_ELEMENTS (members)];
  SpCollective *collective;

  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    sites[sp_workload_draft_add_task (draft, (char[]){ (char) ('a' + i), '\0' }, NULL)]
        = (SpSite){ 1, 1, (SpChipId) i };

  collective = sp_workload_draft_add_collective (draft, NULL, members, G_N_ELEMENTS (members), 1 << 20);
  collective->kind = SP_COLLECTIVE_ALL_REDUCE;
  collective->phase = 3;
  placement = sp_placement_new_for_draft (target, draft, sites, NULL, NULL);
  return sp_document_new_for_placement (placement, NULL);
}

/* Each must join two chips that stand side by side. */
static guint
count_arrows (const SpScene *scene, SpPoint through, guint *n_through)
{
  guint n_arrows = 0;

  for (guint i = 0; i < scene->notes->len; i++)
    {
      const SpNote *note = &g_array_index (scene->notes, SpNote, i);
      const SpChipPosition *positions = scene->geometry->positions;
      SpChipId from;
      SpChipId to;

      if (note->shape != SP_NOTE_ARC)
        continue;

      g_assert_true (sp_geometry_find_chip (scene->geometry, note->from, &from));
      g_assert_true (sp_geometry_find_chip (scene->geometry, note->to, &to));
      g_assert_cmpint (abs (positions[from].x - positions[to].x) + abs (positions[from].y - positions[to].y),
                       ==, 1);
      *n_through += note->to.x == through.x && note->to.y == through.y;
      n_arrows++;
    }

  return n_arrows;
}

static void
test_tours (void)
{
  for (guint is_ring = 0; is_ring < 2; is_ring++)
    {
      g_autoptr (SpDocument) document = make_all_reduce (is_ring ? "mesh:4x4:grid:3x2" : "mesh:4x4:6");
      SpOverlay overlay = { .phase = sp_workload_get_n_phases (sp_document_get_workload (document)) - 1,
                            .noc = SP_ALL_NOCS,
                            .traffic = SP_TRAFFIC_COLLECTIVE };
      g_autoptr (SpScene) scene = sp_scene_new (document, NULL, &overlay);
      int size = (int) (scene->geometry->target->resources.count * sizeof (guint64));
      SpSite site = { 3, 0, 4 };
      guint n_through = 0;

      sp_scene_set_attention (scene,
                              &(SpAttention){ .hovered = SP_NO_TASK, .focus = { SP_FOCUS_COLLECTIVE, 0 } });
      sp_scene_update (scene);
      sp_document_propose_move (document, 4, &site);
      sp_scene_update (scene);

      g_assert_cmpuint (count_arrows (scene, sp_geometry_locate_site (scene->geometry, site), &n_through), ==,
                        5 + is_ring);
      g_assert_cmpuint (n_through, ==, 1);
      g_assert_true (scene->shows & (is_ring ? SP_SHOWS_RING : SP_SHOWS_LINE));
      g_assert_cmpmem (scene->loads->bytes, size,
                       sp_evaluator_get_loads (sp_document_get_evaluator (document), SP_ALL_PHASES), size);
    }
}

static const SpNote *
find_only_note (const SpScene *scene, SpNoteShape shape, SpInk ink)
{
  const SpNote *found = NULL;

  for (guint i = 0; i < scene->notes->len; i++)
    {
      const SpNote *note = &g_array_index (scene->notes, SpNote, i);

      if (note->shape == shape && note->ink == ink)
        {
          g_assert_null (found);
          found = note;
        }
    }

  g_assert_nonnull (found);
  return found;
}

static void
test_bank_ring (void)
{
  GVariant *value = g_variant_new_parsed (
      "{'siteplan': <1>, 'target': <'wormhole'>, 'tasks': <[{'name': <'a'>}]>,"
      " 'flows': <[{'from': <{'memory': <0>, 'port': <2>}>, 'to': <['a']>, 'bytes': <4096>}]>}");
  g_autoptr (SpDocument) document = sp_document_new_from_value (value, NULL);
  g_autoptr (SpScene) scene = sp_scene_new (document, NULL, &SP_OVERLAY_DEFAULT);
  const SpTarget *target = scene->geometry->target;
  SpFocus bank = { SP_FOCUS_RESOURCE, sp_resource_bank (target, 0, 0) };
  const SpNote *ring;

  sp_scene_set_attention (scene, &(SpAttention){ .hovered = SP_NO_TASK, .focus = bank });
  sp_scene_update (scene);
  ring = find_only_note (scene, SP_NOTE_RING, SP_INK_ACCENT);

  for (guint port = 0; port < 3; port++)
    {
      SpPoint tile = sp_geometry_locate_router (scene->geometry, 0, sp_target_get_bank_port (target, port));

      g_assert_cmpint (sp_box_contains (sp_box_between (ring->from, ring->to), tile), ==, port == 2);
    }
}

/* The port shares router 1-1 with an empty site, which has nothing to do with it. */
static void
test_memory_tab (void)
{
  GVariant *value = g_variant_new_parsed (
      "{'target': <{'mesh': <{'x': 3, 'y': 3}>, 'memories': <[{'ports': <[[1, 1]]>}]>}>,"
      " 'tasks': <[{'name': <'a'>}]>, 'flows': <[{'from': <{'memory': 0}>, 'to': <['a']>, 'bytes': "
      "<4096>}]>}");
  g_autoptr (SpDocument) document = sp_document_new_from_value (value, NULL);
  g_autoptr (SpScene) scene = sp_scene_new (document, NULL, &SP_OVERLAY_DEFAULT);
  const SpTarget *target = scene->geometry->target;
  const guint32 resources[] = { sp_resource_bank (target, 0, 0), sp_resource_memory_port (target, 0, 0, 0) };
  SpPoint site = sp_geometry_locate_site (scene->geometry, (SpSite){ 1, 1 });
  SpPoint tab = { site.x - SP_TILE_REACH, site.y + SP_TILE_REACH };

  for (guint i = 0; i < G_N_ELEMENTS (resources); i++)
    {
      const SpNote *ring;

      sp_scene_set_attention (
          scene, &(SpAttention){ .hovered = SP_NO_TASK, .focus = { SP_FOCUS_RESOURCE, resources[i] } });
      sp_scene_update (scene);
      ring = find_only_note (scene, SP_NOTE_RING, SP_INK_ACCENT);
      g_assert_cmpfloat_with_epsilon ((ring->from.x + ring->to.x) / 2, tab.x, 1e-9);
      g_assert_cmpfloat_with_epsilon ((ring->from.y + ring->to.y) / 2, tab.y, 1e-9);
    }

  g_assert_cmpuint (sp_scene_pick (scene, tab, 50).resource, ==, resources[0]);
}

static void
test_moved (void)
{
  g_autoptr (SpDocument) document = make_pair (4, (SpSite){ 0, 1 }, (SpSite){ 2, 1 }, 64);
  g_autoptr (SpDocument) baseline = sp_document_snapshot (document);
  g_autoptr (SpScene) scene = sp_scene_new (document, baseline, &SP_OVERLAY_DEFAULT);
  g_autoptr (SpPen) pen = sp_test_pen_new ();
  Easel easel = { scene, pen, 56, { 0, 0, 300, 300 } };
  SpColour moved = sp_pen_ink (pen, SP_INK_MOVED);

  sp_scene_set_attention (scene, &(SpAttention){ .hovered = 0 });
  sp_scene_update (scene);
  g_assert_cmpuint (count_pixels (&easel, moved), ==, 0);

  sp_document_propose_move (document, 1, &(SpSite){ 3, 3 });
  sp_scene_update (scene);
  g_assert_cmpuint (count_pixels (&easel, moved), >, 10);
}

static void
test_emptiness (void)
{
  g_autoptr (SpDocument) silent = make_pair (4, (SpSite){ 0, 1 }, (SpSite){ 2, 1 }, 0);
  g_autoptr (SpDocument) document = make_pair (4, (SpSite){ 0, 1 }, (SpSite){ 2, 1 }, 64);
  g_autoptr (SpScene) silent_scene = sp_scene_new (silent, NULL, &SP_OVERLAY_DEFAULT);
  g_autoptr (SpScene) scene = sp_scene_new (document, NULL, &SP_OVERLAY_DEFAULT);
  SpOverlay overlay = SP_OVERLAY_DEFAULT;

  g_assert_cmpstr (silent_scene->empty, ==, "There are no flows between the tasks");
  g_assert_null (scene->empty);

  sp_scene_set_overlay (scene, document, &overlay);
  g_assert_cmpstr (scene->empty, ==, "No link’s load has changed");

  overlay.traffic = SP_TRAFFIC_MEMORY;
  sp_scene_set_overlay (scene, NULL, &overlay);
  g_assert_cmpstr (scene->empty, ==, "No traffic of the chosen phase, NoC and kind crosses a link");
}

static double
lightness (SpColour colour)
{
  return 0.2126 * pow ((colour >> 16) / 255.0, 2.2) + 0.7152 * pow ((colour >> 8 & 0xff) / 255.0, 2.2)
         + 0.0722 * pow ((colour & 0xff) / 255.0, 2.2);
}

static void
test_ramps (void)
{
  for (int variant = 0; variant < 4; variant++)
    {
      SpTheme theme;

      sp_theme_init (&theme, variant & 1, variant & 2, 1);
      for (int step = 4; step < SP_RAMP_STEPS; step++)
        {
          double rise
              = lightness (theme.ramps[SP_RAMP_LOAD][step]) - lightness (theme.ramps[SP_RAMP_LOAD][step - 4]);

          g_assert_cmpfloat (theme.dark ? rise : -rise, >, 0);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/scene/repainting-the-damage-equals-painting-afresh", test_damage);
  g_test_add_func ("/scene/filtered-loads-equal-a-recount-after-moves", test_filtered_loads);
  g_test_add_func ("/scene/the-heat-image-never-hides-one-hot-link", test_heat);
  g_test_add_func ("/scene/a-point-finds-its-task-or-loaded-link", test_picking);
  g_test_add_func ("/scene/a-task-off-the-target-waits-in-the-tray", test_tray);
  g_test_add_func ("/scene/a-route-is-outbound-from-one-end-and-inbound-to-the-other", test_lights);
  g_test_add_func ("/scene/a-selected-collective-shows-its-ring-or-line-through-a-move", test_tours);
  g_test_add_func ("/scene/a-bank-is-ringed-at-the-tile-that-its-traffic-uses", test_bank_ring);
  g_test_add_func ("/scene/a-memory-port-on-a-site-is-ringed-and-picked-at-its-tab", test_memory_tab);
  g_test_add_func ("/scene/a-move-has-a-colour-that-no-route-has", test_moved);
  g_test_add_func ("/scene/an-empty-overlay-says-why", test_emptiness);
  g_test_add_func ("/scene/the-load-scale-reads-in-grey", test_ramps);

  return g_test_run ();
}
