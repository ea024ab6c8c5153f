#include "model/place/pairs/sp-assignment.h"

#define NEARBY 6

typedef struct
{
  SpAssignment *assignment;
  guint32 *n_taken; /* by site index */
  guint32 *cursors; /* for each chip, and then for all: where the last scan ended */
} Usher;

static gboolean
try_site (Usher *self, SpTaskId task, guint32 site)
{
  SpAssignment *assignment = self->assignment;
  const SpPairModel *model = assignment->model;

  if (self->n_taken[site] == sp_pair_model_count_seats (model, site)
      || (model->home[task] != SP_NO_CHIP && model->home[task] != sp_pair_model_get_chip (model, site))
      || (assignment->memory_left != NULL && assignment->memory_left[site] < model->task_memory[task]))
    return FALSE;

  assignment->location_of[task] = site;
  assignment->seat_of[task] = model->first_seat[site] + self->n_taken[site]++;
  assignment->occupants[assignment->seat_of[task]] = task;
  if (assignment->memory_left != NULL)
    assignment->memory_left[site] -= model->task_memory[task];

  return TRUE;
}

static gboolean
try_offset (Usher *self, SpTaskId task, SpSite centre, int dx, int dy)
{
  const SpTarget *target = self->assignment->model->target;
  SpSite site = { (guint16) (centre.x + dx), (guint16) (centre.y + dy), centre.chip };

  return sp_target_has_site (target, site) && try_site (self, task, sp_target_site_index (target, site));
}

static gboolean
try_nearby (Usher *self, SpTaskId task, guint32 wanted)
{
  SpSite centre = sp_target_site_at (self->assignment->model->target, wanted);

  for (int radius = 0; radius <= NEARBY; radius++)
    for (int dx = -radius; dx <= radius; dx++)
      if (try_offset (self, task, centre, dx, radius - ABS (dx))
          || try_offset (self, task, centre, dx, ABS (dx) - radius))
        return TRUE;

  return FALSE;
}

/* Each scan goes on from where the last ended, so that seating a crowd takes one pass. */
static gboolean
try_anywhere (Usher *self, SpTaskId task)
{
  const SpPairModel *model = self->assignment->model;
  SpChipId home = model->home[task];
  guint n_sites = model->distances->n_sites / (home == SP_NO_CHIP ? 1 : model->target->stated.n_chips);
  guint first = home == SP_NO_CHIP ? 0 : home * n_sites;
  guint32 *cursor = &self->cursors[MIN (home, model->target->stated.n_chips)];

  for (guint i = 0; i < n_sites; i++)
    {
      if (try_site (self, task, first + *cursor))
        return TRUE;
      *cursor = (*cursor + 1) % n_sites;
    }

  return FALSE;
}

static int
compare_hardest_first (gconstpointer a, gconstpointer b, gpointer data)
{
  const SpPairModel *model = data;
  SpTaskId first = *(const SpTaskId *) a;
  SpTaskId second = *(const SpTaskId *) b;
  int order = (model->home[first] == SP_NO_CHIP) - (model->home[second] == SP_NO_CHIP);

  if (order != 0 || model->task_memory == NULL)
    return order;

  return (model->task_memory[first] < model->task_memory[second])
         - (model->task_memory[first] > model->task_memory[second]);
}

/* With @keeps_wishes, no task that has to look elsewhere takes the seat that another wanted. Without, the
 * hardest to seat choose first, which succeeds in tighter spots. */
static gboolean
seat_all (SpAssignment *self, const guint32 *wanted, gboolean keeps_wishes)
{
  const SpPairModel *model = self->model;
  guint n_sites = model->distances->n_sites;
  g_autofree guint32 *n_taken = g_new0 (guint32, n_sites);
  g_autofree guint32 *cursors = g_new0 (guint32, model->target->stated.n_chips + 1);
  g_autofree SpTaskId *waiting = g_new (SpTaskId, model->n_free + 1);
  Usher usher = { self, n_taken, cursors };
  guint n_waiting = 0;

  memset (self->occupants, 0xff, model->first_seat[n_sites] * sizeof (SpTaskId));
  if (self->memory_left != NULL)
    memcpy (self->memory_left, model->site_memory, n_sites * sizeof (guint64));

  for (guint i = 0; i < model->n_free; i++)
    if (!keeps_wishes || !try_site (&usher, model->free_tasks[i], wanted[model->free_tasks[i]]))
      waiting[n_waiting++] = model->free_tasks[i];

  g_qsort_with_data (waiting, (int) n_waiting, sizeof (SpTaskId), compare_hardest_first, (gpointer) model);
  for (guint i = 0; i < n_waiting; i++)
    if (!try_nearby (&usher, waiting[i], wanted[waiting[i]]) && !try_anywhere (&usher, waiting[i]))
      return FALSE;

  return TRUE;
}

SpAssignment *
sp_assignment_new (const SpPairModel *model, const guint32 *wanted)
{
  g_autoptr (SpAssignment) self = g_new0 (SpAssignment, 1);

  self->model = model;
  self->location_of = sp_pair_model_dup_locations (model, wanted);
  self->seat_of = g_new0 (guint32, model->n_nodes);
  self->occupants = g_new (SpTaskId, model->first_seat[model->distances->n_sites] + 1);
  if (model->task_memory != NULL)
    self->memory_left = g_new (guint64, model->distances->n_sites);

  if (!seat_all (self, wanted, TRUE) && !seat_all (self, wanted, FALSE))
    return NULL;

  return g_steal_pointer (&self);
}

void
sp_assignment_free (SpAssignment *self)
{
  g_free (self->location_of);
  g_free (self->seat_of);
  g_free (self->occupants);
  g_free (self->memory_left);
  g_free (self);
}

static void
shift (SpAssignment *self, SpTaskId task, guint32 site, guint32 seat)
{
  self->occupants[seat] = task;
  if (task == SP_NO_TASK)
    return;

  if (self->memory_left != NULL)
    {
      self->memory_left[self->location_of[task]] += self->model->task_memory[task];
      self->memory_left[site] -= self->model->task_memory[task];
    }

  self->location_of[task] = site;
  self->seat_of[task] = seat;
}

void
sp_assignment_swap (SpAssignment *self, SpTaskId task, guint32 site, guint32 seat)
{
  shift (self, self->occupants[seat], self->location_of[task], self->seat_of[task]);
  shift (self, task, site, seat);
}
