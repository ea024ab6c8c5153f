#include "model/placement/sp-arrange.h"

#define NO_MOVE G_MAXUINT

/* One end of a wanted move. */
typedef struct
{
  guint64 site_key;
  SpTaskId task;
  guint move;
} End;

/* An arriving task takes the place of one that leaves, or else free room, or else displaces one that
 * stays. That one follows the chain of arrivals back to the place that nobody took. */
typedef struct
{
  const SpPlacement *placement;
  GArray *moves;
  guint *successor;  /* by move: the move that takes the place which it leaves */
  GArray *displaced; /* End: a task, and the move that displaces it */
  GArray *staying;   /* SpTaskId */
} Swapper;

static int
compare_ends (gconstpointer a, gconstpointer b)
{
  const End *left = a;
  const End *right = b;

  if (left->site_key != right->site_key)
    return left->site_key < right->site_key ? -1 : 1;

  return (left->task > right->task) - (left->task < right->task);
}

/* Pinned tasks last; otherwise by id, so that the result does not depend on the order of earlier moves. */
static int
compare_staying (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const guint8 *pinned = user_data;
  SpTaskId left = *(const SpTaskId *) a;
  SpTaskId right = *(const SpTaskId *) b;

  return pinned[left] != pinned[right] ? pinned[left] - pinned[right] : (left > right) - (left < right);
}

static void
settle_site (Swapper *swapper, const End *arriving, guint n_arriving, const End *leaving, guint n_leaving)
{
  const SpPlacement *placement = swapper->placement;
  SpSite site = g_array_index (swapper->moves, SpMove, arriving->move).site;
  GArray *staying = swapper->staying;

  for (guint i = 0; i < MIN (n_arriving, n_leaving); i++)
    swapper->successor[leaving[i].move] = arriving[i].move;
  if (n_arriving <= n_leaving)
    return;

  g_array_set_size (staying, 0);
  for (SpTaskId task = sp_placement_first_at (placement, site); task != SP_NO_TASK;
       task = sp_placement_next_at (placement, task))
    if (bsearch (&(End){ arriving->site_key, task }, leaving, n_leaving, sizeof (End), compare_ends) == NULL)
      g_array_append_val (staying, task);
  g_array_sort_with_data (staying, compare_staying, placement->pinned);

  guint capacity = placement->target->stated.tasks_per_site;
  guint first_without_room = MAX (capacity - MIN (staying->len, capacity), n_leaving);

  for (guint i = first_without_room; i < n_arriving && i - first_without_room < staying->len; i++)
    {
      End displaced
          = { .task = g_array_index (staying, SpTaskId, i - first_without_room), .move = arriving[i].move };

      g_array_append_val (swapper->displaced, displaced);
    }
}

static guint
count_ends_at (const End *ends, const End *limit, guint64 site_key)
{
  guint count = 0;

  while (ends + count < limit && ends[count].site_key == site_key)
    count++;

  return count;
}

static void
settle_sites (Swapper *swapper)
{
  guint n_moves = swapper->moves->len;
  g_autofree End *arrivals = g_new (End, 2 * n_moves + 1);
  End *departures = arrivals + n_moves;
  const End *leaving = departures;

  for (guint i = 0; i < n_moves; i++)
    {
      SpMove move = g_array_index (swapper->moves, SpMove, i);

      arrivals[i] = (End){ sp_site_key (move.site), move.task, i };
      departures[i] = (End){ sp_site_key (swapper->placement->sites[move.task]), move.task, i };
      swapper->successor[i] = NO_MOVE;
    }

  qsort (arrivals, n_moves, sizeof (End), compare_ends);
  qsort (departures, n_moves, sizeof (End), compare_ends);

  for (const End *arriving = arrivals; arriving < departures;)
    {
      guint n_arriving = count_ends_at (arriving, departures, arriving->site_key);

      while (leaving < departures + n_moves && leaving->site_key < arriving->site_key)
        leaving++;

      settle_site (swapper, arriving, n_arriving, leaving,
                   count_ends_at (leaving, departures + n_moves, arriving->site_key));
      arriving += n_arriving;
    }
}

/* Takes @moves. */
static GArray *
add_swaps (const SpPlacement *placement, GArray *moves)
{
  g_autofree guint *successor = g_new (guint, moves->len + 1);
  g_autoptr (GArray) displaced = g_array_new (FALSE, FALSE, sizeof (End));
  g_autoptr (GArray) staying = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  settle_sites (&(Swapper){ placement, moves, successor, displaced, staying });

  for (guint i = 0; i < displaced->len; i++)
    {
      const End *end = &g_array_index (displaced, End, i);
      guint last = end->move;

      while (successor[last] != NO_MOVE)
        last = successor[last];

      SpMove move = { end->task, placement->sites[g_array_index (moves, SpMove, last).task] };

      g_array_append_val (moves, move);
    }

  return moves;
}

static GArray *
new_moves (gsize n_tasks)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (SpMove), (guint) n_tasks + 1);
}

static gboolean
add_move (GArray *moves, SpTaskId task, gint64 x, gint64 y, gint64 chip)
{
  if (MIN (MIN (x, y), chip) < 0 || MAX (MAX (x, y), chip) > G_MAXUINT16)
    return FALSE;

  g_array_append_vals (moves, &(SpMove){ task, { (guint16) x, (guint16) y, (SpChipId) chip } }, 1);
  return TRUE;
}

GArray *
sp_arrange_with_swaps (const SpPlacement *placement, const SpMove *wanted, gsize n_wanted)
{
  return add_swaps (placement, g_array_append_vals (new_moves (n_wanted), wanted, (guint) n_wanted));
}

GArray *
sp_arrange_translate (const SpPlacement *placement,
                      const SpTaskId *tasks,
                      gsize n_tasks,
                      SpSite from,
                      SpSite to)
{
  g_autoptr (GArray) moves = new_moves (n_tasks);

  for (gsize i = 0; i < n_tasks; i++)
    {
      SpSite site = placement->sites[tasks[i]];

      if (!add_move (moves, tasks[i], site.x + to.x - from.x, site.y + to.y - from.y,
                     site.chip + to.chip - from.chip))
        return NULL;
    }

  return add_swaps (placement, g_steal_pointer (&moves));
}

typedef struct
{
  gboolean used;
  int left;
  int top;
  int right;
  int bottom;
} Box;

static Box *
bound_on_each_chip (const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks)
{
  Box *boxes = g_new0 (Box, placement->target->stated.n_chips);

  for (gsize i = 0; i < n_tasks; i++)
    {
      SpSite site = placement->sites[tasks[i]];

      if (!sp_target_has_site (placement->target, site))
        continue;

      Box old = boxes[site.chip].used ? boxes[site.chip] : (Box){ TRUE, site.x, site.y, site.x, site.y };

      boxes[site.chip] = (Box){ TRUE, MIN (old.left, site.x), MIN (old.top, site.y), MAX (old.right, site.x),
                                MAX (old.bottom, site.y) };
    }

  return boxes;
}

static SpSite
transform_site (SpSite site, const Box *box, const SpChip *chip, SpTransform transform)
{
  gboolean turns = transform == SP_TRANSFORM_ROTATE || transform == SP_TRANSFORM_TRANSPOSE;
  int last_x = turns ? box->bottom - box->top : box->right - box->left;
  int last_y = turns ? box->right - box->left : box->bottom - box->top;
  int x = turns ? site.y - box->top : site.x - box->left;
  int y = turns ? site.x - box->left : site.y - box->top;

  /* A quarter turn is a transposition, mirrored. */
  if (transform == SP_TRANSFORM_MIRROR_X || transform == SP_TRANSFORM_ROTATE)
    x = last_x - x;
  if (transform == SP_TRANSFORM_MIRROR_Y)
    y = last_y - y;

  x += MAX (0, MIN (box->left, (int) chip->width - 1 - last_x));
  y += MAX (0, MIN (box->top, (int) chip->height - 1 - last_y));
  return (SpSite){ (guint16) x, (guint16) y, site.chip };
}

GArray *
sp_arrange_transform (const SpPlacement *placement,
                      const SpTaskId *tasks,
                      gsize n_tasks,
                      SpTransform transform)
{
  g_autofree Box *boxes = bound_on_each_chip (placement, tasks, n_tasks);
  GArray *moves = new_moves (n_tasks);

  for (gsize i = 0; i < n_tasks; i++)
    {
      SpMove move = { tasks[i], placement->sites[tasks[i]] };

      if (sp_target_has_site (placement->target, move.site))
        move.site = transform_site (move.site, &boxes[move.site.chip],
                                    &placement->target->chips[move.site.chip], transform);
      g_array_append_val (moves, move);
    }

  return add_swaps (placement, moves);
}

GArray *
sp_arrange_swap_chips (const SpPlacement *placement, SpChipId a, SpChipId b)
{
  GArray *moves = new_moves (0);

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      SpSite site = placement->sites[task];

      if (site.chip == a || site.chip == b)
        add_move (moves, task, site.x, site.y, site.chip == a ? b : a);
    }

  return moves;
}

GArray *
sp_arrange_rectangle (const SpPlacement *placement,
                      const SpTaskId *tasks,
                      gsize n_tasks,
                      SpSite corner,
                      guint width)
{
  g_return_val_if_fail (width > 0, NULL);

  g_autoptr (GArray) moves = new_moves (n_tasks);

  for (guint i = 0; i < n_tasks; i++)
    if (!add_move (moves, tasks[i], corner.x + i % width, corner.y + i / width, corner.chip))
      return NULL;

  return add_swaps (placement, g_steal_pointer (&moves));
}

GArray *
sp_arrange_columns (const SpPlacement *placement,
                    const SpTaskId *tasks,
                    gsize n_tasks,
                    SpSite corner,
                    guint height)
{
  g_return_val_if_fail (height > 0, NULL);

  g_autoptr (GArray) moves = new_moves (n_tasks);

  for (guint i = 0; i < n_tasks; i++)
    if (!add_move (moves, tasks[i], corner.x + i / height, corner.y + i % height, corner.chip))
      return NULL;

  return add_swaps (placement, g_steal_pointer (&moves));
}

GArray *
sp_arrange_repeat (const SpPlacement *placement, const SpTaskId *twins, const GArray *moves)
{
  g_autoptr (GHashTable) moved = g_hash_table_new (NULL, NULL);
  GArray *all = g_array_append_vals (new_moves (moves->len), moves->data, moves->len);

  for (guint i = 0; i < moves->len; i++)
    g_hash_table_add (moved, GUINT_TO_POINTER (sp_moves_get (moves)[i].task));

  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = sp_moves_get (moves)[i];

      if (move.site.chip != placement->sites[move.task].chip)
        continue;

      /* A twin that moves already takes care of those that follow it. */
      for (SpTaskId twin = twins[move.task]; g_hash_table_add (moved, GUINT_TO_POINTER (twin));
           twin = twins[twin])
        add_move (all, twin, move.site.x, move.site.y, placement->sites[twin].chip);
    }

  return all->len > moves->len ? add_swaps (placement, all) : all;
}
