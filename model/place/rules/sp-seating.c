#include "model/place/rules/sp-seating.h"

#include "model/constraints/sp-rules.h"

/* Tasks that go to @n_chips chips, @length to each, at the same x and y on all. */
typedef struct
{
  const SpDemands *demands;
  const SpTaskId *tasks;
  guint length;
  const SpChipId *chips;
  guint n_chips;
} Part;

typedef struct
{
  guint x;
  guint y;
  guint width;
  guint height;
  gboolean by_columns;
} Rectangle;

static void
seat (SpSeating *self, SpTaskId task, SpSite site)
{
  if (self->is_seated[task])
    return;

  self->is_seated[task] = TRUE;
  self->sites[task] = site;
  if (sp_target_has_site (self->target, site))
    self->n_seated[sp_target_site_index (self->target, site)]++;
}

static void
release (SpSeating *self, const SpTaskId *tasks, guint n_tasks)
{
  for (guint i = 0; i < n_tasks; i++)
    if (self->is_seated[tasks[i]] && self->mobility->is_movable[tasks[i]])
      {
        self->is_seated[tasks[i]] = FALSE;
        self->n_seated[sp_target_site_index (self->target, self->sites[tasks[i]])]--;
        self->sites[tasks[i]] = self->mobility->input->sites[tasks[i]];
      }
}

static gboolean
has_room (const SpSeating *self, SpSite site)
{
  return sp_target_is_available (self->target, site)
         && self->n_seated[sp_target_site_index (self->target, site)] < self->target->stated.tasks_per_site;
}

static gboolean
may_sit (const SpSeating *self, SpTaskId task, SpSite site)
{
  if (self->is_seated[task])
    return sp_site_equal (self->sites[task], site);

  return has_room (self, site) && sp_mobility_allow (self->mobility, task, site);
}

SpSeating *
sp_seating_new (const SpMobility *mobility, SpRandom *random, gint64 *effort)
{
  const SpPlacement *input = mobility->input;
  SpSeating *self = g_new0 (SpSeating, 1);

  self->mobility = mobility;
  self->target = input->target;
  self->sites = g_memdup2 (input->sites, (input->n_tasks + 1) * sizeof (SpSite));
  self->homes = g_new0 (SpSite, input->n_tasks + 1);
  self->is_seated = g_new0 (guint8, input->n_tasks + 1);
  self->n_seated = g_new0 (guint, sp_target_n_site_indices (input->target));
  self->random = random;
  self->effort = effort;
  *effort -= input->n_tasks + sp_target_n_site_indices (input->target);

  for (SpTaskId task = 0; task < input->n_tasks; task++)
    if (!mobility->is_movable[task])
      seat (self, task, input->sites[task]);

  return self;
}

void
sp_seating_free (SpSeating *self)
{
  g_free (self->sites);
  g_free (self->homes);
  g_free (self->is_seated);
  g_free (self->n_seated);
  g_free (self);
}

gboolean
sp_seating_keep (SpSeating *self, SpTaskId task)
{
  if (may_sit (self, task, self->sites[task]))
    seat (self, task, self->sites[task]);

  return self->is_seated[task];
}

/* Whether the task at @rank of every chip may sit at @x, @y. */
static gboolean
may_all_sit (const SpSeating *self, const Part *part, guint rank, guint x, guint y)
{
  for (guint i = 0; i < part->n_chips; i++)
    {
      SpTaskId task = part->tasks[i * part->length + rank];
      SpSite site = { (guint16) x, (guint16) y, part->chips[i] };

      if (--*self->effort < 0 || !may_sit (self, task, site) || !sp_demands_admit (part->demands, task, site))
        return FALSE;
    }

  return TRUE;
}

static void
seat_all (SpSeating *self, const Part *part, guint rank, guint x, guint y)
{
  for (guint i = 0; i < part->n_chips; i++)
    seat (self, part->tasks[i * part->length + rank], (SpSite){ (guint16) x, (guint16) y, part->chips[i] });
}

/* At the x and y of one of them, if any will do. */
static gboolean
keep_rank (SpSeating *self, const Part *part, guint rank)
{
  for (guint i = 0; i < part->n_chips; i++)
    {
      SpSite site = self->sites[part->tasks[i * part->length + rank]];

      if (may_all_sit (self, part, rank, site.x, site.y))
        {
          seat_all (self, part, rank, site.x, site.y);
          return TRUE;
        }
    }

  return FALSE;
}

static gboolean
seat_loosely (SpSeating *self, const Part *part)
{
  const SpChip *chip = &self->target->chips[part->chips[0]];
  g_autofree guint8 *is_kept = g_new0 (guint8, part->length);
  guint next = 0;

  for (guint rank = 0; rank < part->length; rank++)
    is_kept[rank] = keep_rank (self, part, rank) != FALSE;

  for (guint rank = 0; rank < part->length; rank++)
    {
      if (is_kept[rank])
        continue;

      while (!may_all_sit (self, part, rank, next % chip->width, next / chip->width))
        if (++next == chip->width * chip->height)
          return FALSE;
      seat_all (self, part, rank, next % chip->width, next / chip->width);
    }

  return TRUE;
}

static SpSite
locate (const Rectangle *rectangle, guint rank)
{
  guint x = rectangle->by_columns ? rank / rectangle->height : rank % rectangle->width;
  guint y = rectangle->by_columns ? rank % rectangle->height : rank / rectangle->width;

  return (SpSite){ (guint16) (rectangle->x + x), (guint16) (rectangle->y + y), 0 };
}

static gboolean
fits (const SpSeating *self, const Part *part, const Rectangle *rectangle)
{
  for (guint rank = 0; rank < part->length; rank++)
    if (!may_all_sit (self, part, rank, locate (rectangle, rank).x, locate (rectangle, rank).y))
      return FALSE;

  return TRUE;
}

/* The bounding box of the first chip's tasks or, for packing, the top left with a chance shape. */
static Rectangle
choose_ideal (const SpSeating *self, const Part *part)
{
  const SpChip *chip = &self->target->chips[part->chips[0]];
  SpSite low = self->sites[part->tasks[0]];
  SpSite high = low;

  if (self->random != NULL)
    return (Rectangle){ 0, 0, 1 + sp_random_below (self->random, chip->width),
                        1 + sp_random_below (self->random, chip->height) };

  for (guint i = 1; i < part->length; i++)
    {
      SpSite site = self->sites[part->tasks[i]];

      low = (SpSite){ MIN (low.x, site.x), MIN (low.y, site.y), 0 };
      high = (SpSite){ MAX (high.x, site.x), MAX (high.y, site.y), 0 };
    }

  return (Rectangle){ low.x, low.y, high.x - low.x + 1U, high.y - low.y + 1U,
                      part->length > 1 && self->sites[part->tasks[1]].x == self->sites[part->tasks[0]].x };
}

static guint
measure_difference (const Rectangle *a, const Rectangle *b)
{
  int sum = ABS ((int) a->x - (int) b->x) + ABS ((int) a->y - (int) b->y)
            + ABS ((int) a->width - (int) b->width) + ABS ((int) a->height - (int) b->height);

  return 2 * (guint) sum + (a->by_columns != b->by_columns);
}

/* Tries the size of @trial at every corner and in both orders, and leaves the nearest to @ideal in @best. */
static void
try_corners (const SpSeating *self,
             const Part *part,
             Rectangle trial,
             const Rectangle *ideal,
             Rectangle *best)
{
  const SpChip *chip = &self->target->chips[part->chips[0]];

  for (trial.y = 0; trial.y + trial.height <= chip->height && *self->effort > 0; trial.y++)
    for (trial.x = 0; trial.x + trial.width <= chip->width; trial.x++)
      for (trial.by_columns = FALSE; trial.by_columns <= TRUE; trial.by_columns++)
        if ((best->width == 0 || measure_difference (&trial, ideal) < measure_difference (best, ideal))
            && fits (self, part, &trial))
          *best = trial;
}

static gboolean
allows_size (const Part *part, guint width, guint height)
{
  for (guint i = 0; i < part->n_chips * part->length; i++)
    {
      guint fixed_width;
      guint fixed_height;

      if (sp_constraint_get_fixed_size (part->demands->by_kind[SP_RULE_RECTANGLE], part->demands->workload,
                                        part->tasks[i], &fixed_width, &fixed_height)
          && (width != fixed_width || height != fixed_height))
        return FALSE;
    }

  return TRUE;
}

static gboolean
seat_as_rectangle (SpSeating *self, const Part *part)
{
  Rectangle ideal = choose_ideal (self, part);
  Rectangle best = { 0 };

  for (guint width = MIN (part->length, self->target->chips[part->chips[0]].width); width > 0; width--)
    if (part->length % width == 0 && allows_size (part, width, part->length / width))
      try_corners (self, part, (Rectangle){ .width = width, .height = part->length / width }, &ideal, &best);

  for (guint rank = 0; best.width > 0 && rank < part->length; rank++)
    seat_all (self, part, rank, locate (&best, rank).x, locate (&best, rank).y);

  return best.width > 0;
}

static gboolean
seat_part (SpSeating *self, Part part)
{
  *self->effort -= (gint64) part.n_chips * part.length;
  if (part.demands->by_kind[SP_RULE_RECTANGLE] != NULL ? seat_as_rectangle (self, &part)
                                                       : seat_loosely (self, &part))
    return TRUE;

  release (self, part.tasks, part.n_chips * part.length);
  return FALSE;
}

/* Each task on the chip that it must be on, or else on the one that it is on. */
static gboolean
seat_on_own_chips (SpSeating *self, const SpDemands *demands)
{
  SpSite *homes = self->homes;
  g_autoptr (GArray) chips = g_array_new (FALSE, FALSE, sizeof (SpChipId));
  g_autofree SpTaskId *tasks = NULL;
  gboolean is_same = demands->by_kind[SP_RULE_SAME_ON_EVERY_CHIP] != NULL;
  guint length;

  for (guint i = 0; i < demands->n_tasks; i++)
    {
      SpTaskId task = demands->tasks[i];

      homes[task].chip = self->mobility->home[task] != SP_NO_CHIP
                             ? self->mobility->home[task]
                             : (SpChipId) MIN (self->sites[task].chip, self->target->stated.n_chips - 1);
    }

  tasks = sp_tasks_sort_by_chip (homes, demands->tasks, demands->n_tasks);
  length = sp_tasks_count_on_chip (homes, tasks, demands->n_tasks);
  if (demands->by_kind[SP_RULE_ONE_CHIP] != NULL && length < demands->n_tasks)
    return FALSE;

  for (guint first = 0, count; first < demands->n_tasks; first += count)
    {
      count = sp_tasks_count_on_chip (homes, tasks + first, demands->n_tasks - first);
      g_array_append_val (chips, homes[tasks[first]].chip);
      if (is_same ? count != length
                  : !seat_part (self, (Part){ demands, tasks + first, count, &homes[tasks[first]].chip, 1 }))
        return FALSE;
    }

  return !is_same
         || seat_part (self, (Part){ demands, tasks, length, (const SpChipId *) chips->data, chips->len });
}

static int
compare_counts (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const guint *counts = user_data;

  return (int) counts[*(const SpChipId *) b] - (int) counts[*(const SpChipId *) a];
}

/* The chips that its regions allow, those with most of its tasks first. */
static GArray *
rank_chips (const SpSeating *self, const SpDemands *demands, guint *n_used)
{
  guint n_chips = self->target->stated.n_chips;
  g_autofree guint *counts = g_new0 (guint, n_chips + 1);
  GArray *chips = g_array_new (FALSE, FALSE, sizeof (SpChipId));
  const SpConstraint *region = demands->by_kind[SP_RULE_REGION];

  for (guint i = 0; i < demands->n_tasks; i++)
    counts[MIN (self->sites[demands->tasks[i]].chip, n_chips)]++;

  *n_used = 0;
  for (guint chip = 0; chip < n_chips; chip++)
    if (region == NULL
        || sp_rule_covers (region->rule, demands->workload,
                           (SpSite){ region->rule->start.x, region->rule->start.y, (SpChipId) chip }))
      {
        g_array_append_vals (chips, &(SpChipId){ (SpChipId) chip }, 1);
        *n_used += counts[chip] > 0;
      }

  g_array_sort_with_data (chips, compare_counts, counts);
  return chips;
}

/* The group in its order, in even shares, on @n_shares of @chips. */
static gboolean
seat_in_shares (SpSeating *self, const SpDemands *demands, const GArray *chips, guint n_shares)
{
  guint length = (demands->n_tasks + n_shares - 1) / n_shares;
  guint together = demands->by_kind[SP_RULE_SAME_ON_EVERY_CHIP] != NULL ? n_shares : 1;
  guint first = 0;

  if (together > 1 && length * n_shares != demands->n_tasks)
    return FALSE;

  for (guint i = 0; first < demands->n_tasks && i + together <= chips->len && *self->effort > 0; i++)
    {
      Part part = { demands, demands->tasks + first, MIN (length, demands->n_tasks - first),
                    &g_array_index (chips, SpChipId, i), together };

      if (seat_part (self, part))
        first += part.length * together;
    }

  if (first < demands->n_tasks)
    release (self, demands->tasks, demands->n_tasks);
  return first == demands->n_tasks;
}

gboolean
sp_seating_seat_group (SpSeating *self, const SpDemands *demands)
{
  g_autoptr (GArray) chips = NULL;
  guint n_used;
  guint most;

  if (seat_on_own_chips (self, demands))
    return TRUE;

  release (self, demands->tasks, demands->n_tasks);
  chips = rank_chips (self, demands, &n_used);
  most = MIN (demands->by_kind[SP_RULE_ONE_CHIP] != NULL ? 1 : demands->n_tasks, chips->len);
  if (n_used > 1 && n_used <= most && seat_in_shares (self, demands, chips, n_used))
    return TRUE;

  for (guint n_shares = 1; n_shares <= most; n_shares++)
    if (seat_in_shares (self, demands, chips, n_shares))
      return TRUE;

  return FALSE;
}

/* @next is the first site of each chip that may have room. */
static gboolean
seat_on_chip (SpSeating *self, SpTaskId task, guint chip, guint *next)
{
  guint n_sites = self->target->mesh_width * self->target->mesh_height;

  for (; next[chip] < n_sites; next[chip]++)
    {
      SpSite site = sp_target_site_at (self->target, chip * n_sites + next[chip]);

      if (has_room (self, site))
        {
          seat (self, task, site);
          break;
        }
    }

  return self->is_seated[task];
}

SpPlacement *
sp_seating_finish (SpSeating *self)
{
  const SpMobility *mobility = self->mobility;
  guint n_tasks = mobility->input->n_tasks;
  guint n_chips = self->target->stated.n_chips;
  g_autofree guint *next = g_new0 (guint, n_chips);
  g_autoptr (SpPlacement) result = sp_placement_copy (mobility->input);
  guint spare = 0;

  /* Those that have only one chip to choose from go first. */
  for (SpTaskId task = 0; task < n_tasks; task++)
    if (mobility->home[task] != SP_NO_CHIP)
      sp_seating_keep (self, task);
  for (SpTaskId task = 0; task < n_tasks; task++)
    if (mobility->home[task] != SP_NO_CHIP && !self->is_seated[task]
        && !seat_on_chip (self, task, mobility->home[task], next))
      return NULL;

  for (SpTaskId task = 0; task < n_tasks; task++)
    sp_seating_keep (self, task);
  for (SpTaskId task = 0; task < n_tasks; task++)
    {
      if (!self->is_seated[task]
          && !seat_on_chip (self, task, MIN (self->sites[task].chip, n_chips - 1), next))
        while (!seat_on_chip (self, task, spare, next))
          if (++spare == n_chips)
            return NULL;

      sp_placement_move (result, task, self->sites[task]);
    }

  return g_steal_pointer (&result);
}
