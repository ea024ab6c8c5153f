#include "model/place/refine/sp-mover.h"

#include "model/placement/sp-arrange.h"

/* A move of more tasks than this is drawn less often in proportion, so that no kind takes all the time. */
#define CHEAP_SIZE 24.0

static SpTaskId
draw_task (const SpMover *self)
{
  const GArray *movable = self->model->mobility->movable;
  const GArray *tasks
      = self->culprits->len > 0 && sp_random_chance (self->random, 0.5) ? self->culprits : movable;

  return g_array_index (tasks, SpTaskId, sp_random_below (self->random, tasks->len));
}

static SpSite
draw_near (const SpMover *self, SpSite site, guint reach)
{
  /* What wraps below zero is off the target, and is refused with the rest. */
  site.x = (guint16) (site.x + sp_random_offset (self->random, reach));
  site.y = (guint16) (site.y + sp_random_offset (self->random, reach));
  return site;
}

static SpSite
draw_anywhere (const SpMover *self, SpTaskId task)
{
  const SpTarget *target = self->model->target;
  SpSite site = sp_target_site_at (target, sp_random_below (self->random, sp_target_n_site_indices (target)));

  if (self->model->mobility->home[task] != SP_NO_CHIP || sp_random_chance (self->random, 0.5))
    site.chip = self->placement->sites[task].chip;

  return site;
}

static SpSite
draw_destination (const SpMover *self, SpTaskId task)
{
  guint n_pairs;
  const SpPair *pairs = sp_pair_graph_get (self->model->graph, task, &n_pairs);
  guint32 partner = n_pairs > 0 ? pairs[sp_random_below (self->random, n_pairs)].node : task;
  guint kind = sp_random_below (self->random, 8);

  if (kind < 4)
    return draw_near (self, self->placement->sites[task], kind == 0 ? 2 : 1);
  if (kind < 7 && partner < self->placement->n_tasks)
    return draw_near (self, self->placement->sites[partner], 1);

  return draw_anywhere (self, task);
}

static void
add_move (GArray *moves, SpTaskId task, SpSite site)
{
  SpMove move = { task, site };

  g_array_append_val (moves, move);
}

/* Whether a neighbour of @task shares its rectangle, so that it cannot move alone. */
static gboolean
is_built_in (const SpMover *self, SpTaskId task)
{
  const SpPlacement *placement = self->placement;

  for (guint side = 0; side < 4 && (self->model->mobility->ties[task] & SP_TIE_RECTANGLE); side++)
    {
      SpSite site = placement->sites[task];
      guint16 *line = side < 2 ? &site.x : &site.y;
      SpTaskId other;

      *line = (guint16) (side % 2 == 0 ? *line + 1 : *line - 1);
      other = sp_target_has_site (placement->target, site) ? sp_placement_first_at (placement, site)
                                                           : SP_NO_TASK;
      if (other != SP_NO_TASK
          && sp_workload_task (placement->workload, other)->group
                 == sp_workload_task (placement->workload, task)->group)
        return TRUE;
    }

  return FALSE;
}

static GArray *
draw_single (const SpMover *self)
{
  const SpPlacement *placement = self->placement;
  SpTaskId task = draw_task (self);
  SpSite site = draw_destination (self, task);
  SpTaskId other;
  GArray *moves;
  guint count;

  if (!sp_mobility_allow (self->model->mobility, task, site) || sp_site_equal (site, placement->sites[task]))
    return NULL;

  /* On a site with room, joining the others is as likely as swapping with any one. */
  count = sp_placement_count_at (placement, site);
  other = sp_placement_first_at (placement, site);
  for (guint skip
       = sp_random_below (self->random, count + (count < placement->target->stated.tasks_per_site));
       skip > 0; skip--)
    other = sp_placement_next_at (placement, other);

  if (is_built_in (self, task) || (other != SP_NO_TASK && is_built_in (self, other)))
    return NULL;

  moves = g_array_sized_new (FALSE, FALSE, sizeof (SpMove), 2);
  add_move (moves, task, site);
  if (other != SP_NO_TASK)
    add_move (moves, other, placement->sites[task]);

  return moves;
}

static guint16 *
coordinate (SpSite *site, guint axis)
{
  return axis == 0 ? &site->x : &site->y;
}

/* Among @tasks, those in the row or column of one swap with those in the row or column of another. */
static GArray *
swap_bundle_lines (const SpMover *self, const SpTaskId *tasks, guint n_tasks)
{
  g_autoptr (GArray) wanted = g_array_new (FALSE, FALSE, sizeof (SpMove));
  guint axis = sp_random_below (self->random, 2);
  SpSite first = self->placement->sites[tasks[sp_random_below (self->random, n_tasks)]];
  SpSite second = self->placement->sites[tasks[sp_random_below (self->random, n_tasks)]];
  guint16 a = *coordinate (&first, axis);
  guint16 b = *coordinate (&second, axis);

  for (guint i = 0; i < n_tasks && a != b; i++)
    {
      SpSite site = self->placement->sites[tasks[i]];
      guint16 *line = coordinate (&site, axis);

      if (*line == a || *line == b)
        {
          *line = *line == a ? b : a;
          add_move (wanted, tasks[i], site);
        }
    }

  return sp_arrange_with_swaps (self->placement, (const SpMove *) wanted->data, wanted->len);
}

static GArray *
reshape_bundle (const SpMover *self, const SpBundle *bundle, const SpTaskId *tasks)
{
  guint n_tasks = bundle->members.count;
  SpSite corner = draw_destination (self, tasks[0]);
  guint width = bundle->width;
  guint height;
  const SpChip *chip;

  if (corner.chip >= self->model->target->stated.n_chips)
    return NULL;

  chip = &self->model->target->chips[corner.chip];
  for (guint i = 0; i < 8 && (width == 0 || n_tasks % width != 0 || n_tasks / width > chip->height); i++)
    width = 1 + sp_random_below (self->random, MIN (n_tasks, chip->width));

  height = (n_tasks + width - 1) / width;
  if (width > chip->width || height > chip->height)
    return NULL;

  corner.x = (guint16) MIN (corner.x, chip->width - width);
  corner.y = (guint16) MIN (corner.y, chip->height - height);
  if (bundle->group != NULL && sp_random_chance (self->random, 0.5))
    return sp_arrange_columns (self->placement, tasks, n_tasks, corner, height);

  return sp_arrange_rectangle (self->placement, tasks, n_tasks, corner, width);
}

/* Two groups of one size trade places, task for task. On a full machine neither could go anywhere else. */
static GArray *
exchange_bundle (const SpMover *self, const SpBundle *bundle, const SpTaskId *tasks)
{
  const GArray *bundles = self->bundles->bundles;

  for (guint attempt = 0; attempt < 8; attempt++)
    {
      const SpBundle *other
          = &g_array_index (bundles, SpBundle, sp_random_below (self->random, bundles->len));
      const SpTaskId *others = &g_array_index (self->bundles->tasks, SpTaskId, other->members.first);
      GArray *moves;

      if (other->group == NULL || other->group == bundle->group
          || other->members.count != bundle->members.count)
        continue;

      moves = sp_moves_new ();
      for (guint i = 0; i < bundle->members.count; i++)
        {
          add_move (moves, tasks[i], self->placement->sites[others[i]]);
          add_move (moves, others[i], self->placement->sites[tasks[i]]);
        }
      return moves;
    }

  return NULL;
}

static GArray *
draw_bundle_move (const SpMover *self)
{
  const GArray *bundles = self->bundles->bundles;
  const SpBundle *bundle = &g_array_index (bundles, SpBundle, sp_random_below (self->random, bundles->len));
  const SpTaskId *tasks = &g_array_index (self->bundles->tasks, SpTaskId, bundle->members.first);
  guint n_tasks = bundle->members.count;
  SpTaskId handle = tasks[sp_random_below (self->random, n_tasks)];

  if (!sp_random_chance (self->random, CHEAP_SIZE / n_tasks))
    return NULL;

  switch (sp_random_below (self->random, 5))
    {
    case 0:
      return bundle->group != NULL ? exchange_bundle (self, bundle, tasks)
                                   : swap_bundle_lines (self, tasks, n_tasks);
    case 1:
      return reshape_bundle (self, bundle, tasks);
    case 2:
      return sp_arrange_transform (self->placement, tasks, n_tasks,
                                   sp_random_below (self->random, SP_TRANSFORM_TRANSPOSE + 1));
    default:
      return sp_arrange_translate (self->placement, tasks, n_tasks, self->placement->sites[handle],
                                   draw_destination (self, handle));
    }
}

static void
add_site_moves (GArray *moves, const SpPlacement *placement, SpSite from, SpSite to)
{
  for (SpTaskId task = sp_placement_first_at (placement, from); task != SP_NO_TASK;
       task = sp_placement_next_at (placement, task))
    add_move (moves, task, to);
}

/* Swaps two whole rows or columns of a chip. */
static GArray *
draw_line_swap (const SpMover *self)
{
  SpTaskId task = draw_task (self);
  SpSite first = self->placement->sites[task];
  SpSite second = draw_destination (self, task);
  guint axis = sp_random_below (self->random, 2);
  guint length = axis == 0 ? self->model->target->mesh_width : self->model->target->mesh_height;
  GArray *moves;

  second.chip = first.chip;
  if (!sp_target_has_site (self->model->target, first) || !sp_target_has_site (self->model->target, second)
      || *coordinate (&first, 1 - axis) == *coordinate (&second, 1 - axis)
      || !sp_random_chance (self->random, CHEAP_SIZE / length))
    return NULL;

  moves = g_array_new (FALSE, FALSE, sizeof (SpMove));
  for (guint i = 0; i < length; i++)
    {
      *coordinate (&first, axis) = *coordinate (&second, axis) = (guint16) i;
      add_site_moves (moves, self->placement, first, second);
      add_site_moves (moves, self->placement, second, first);
    }

  return moves;
}

/* Swaps the tasks of two chips, or mirrors or turns those of one, which brings others to its ports. */
static GArray *
draw_chip_move (const SpMover *self)
{
  const SpTarget *target = self->model->target;
  SpChipId chip = self->placement->sites[draw_task (self)].chip;
  SpChipId other = (SpChipId) sp_random_below (self->random, target->stated.n_chips);
  g_autoptr (GArray) tasks = NULL;

  if (chip >= target->stated.n_chips
      || !sp_random_chance (self->random, CHEAP_SIZE / self->placement->n_tasks))
    return NULL;
  if (other != chip && sp_random_chance (self->random, 0.5))
    return sp_arrange_swap_chips (self->placement, chip, other);

  tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  for (SpTaskId task = 0; task < self->placement->n_tasks; task++)
    if (self->placement->sites[task].chip == chip && self->model->mobility->is_movable[task])
      g_array_append_val (tasks, task);

  return sp_arrange_transform (self->placement, (const SpTaskId *) tasks->data, tasks->len,
                               sp_random_below (self->random, SP_TRANSFORM_TRANSPOSE + 1));
}

static GArray *
draw_any (const SpMover *self)
{
  guint kind = sp_random_below (self->random, 256);
  guint n_movable = self->model->mobility->movable->len;
  /* Tasks that the pair model holds still can hardly move but in bundles. */
  guint n_bundle_kinds = 24 + 128 * (n_movable - self->model->n_free) / n_movable;

  if (kind == 0)
    return draw_chip_move (self);
  if (kind < 4)
    return draw_line_swap (self);
  if (kind < 4 + n_bundle_kinds && self->bundles->bundles->len > 0)
    return draw_bundle_move (self);

  return draw_single (self);
}

/* Takes @drawn, which may be NULL. */
static GArray *
sift (const SpMover *self, GArray *drawn)
{
  g_autoptr (GArray) moves = drawn;
  guint n_kept = 0;

  for (guint i = 0; moves != NULL && i < moves->len; i++)
    {
      SpMove move = g_array_index (moves, SpMove, i);

      if (sp_site_equal (move.site, self->placement->sites[move.task]))
        continue;
      if (!sp_mobility_allow (self->model->mobility, move.task, move.site))
        return NULL;
      g_array_index (moves, SpMove, n_kept++) = move;
    }

  return n_kept > 0 ? g_array_set_size (g_steal_pointer (&moves), n_kept) : NULL;
}

GArray *
sp_mover_draw (const SpMover *self)
{
  const SpTaskId *twins = self->model->mobility->twins;
  g_autoptr (GArray) moves = sift (self, draw_any (self));

  if (moves == NULL || twins == NULL)
    return g_steal_pointer (&moves);

  return sift (self, sp_arrange_repeat (self->placement, twins, moves));
}
