#include "model/workload/sp-rectangle-walk.h"

static void
step (SpRectangleWalk *self, SpSite site)
{
  if (self->count == 0)
    self->first = site;
  if (self->count == 1)
    self->by_columns = site.x == self->first.x;

  int along = self->by_columns ? site.y - self->first.y : site.x - self->first.x;
  int across = self->by_columns ? site.x - self->first.x : site.y - self->first.y;

  if (self->line == 0 && across != 0)
    self->line = self->count;

  self->has_strayed |= along != (int) (self->line > 0 ? self->count % self->line : self->count)
                       || across != (int) (self->line > 0 ? self->count / self->line : 0);
  self->last = site;
  self->count++;
}

void
sp_rectangle_walks_run (SpRectangleWalks *self, const SpSite *sites, const SpTaskId *tasks, guint n_tasks)
{
  self->n_chips = 0;
  for (guint i = 0; i < n_tasks; i++)
    {
      guint chip = MIN (sites[tasks[i]].chip, SP_MAX_CHIPS);

      while (self->n_chips <= chip)
        self->by_chip[self->n_chips++] = (SpRectangleWalk){ 0 };
      step (&self->by_chip[chip], sites[tasks[i]]);
    }
}

gboolean
sp_rectangle_walk_get_size (const SpRectangleWalk *self, guint16 *width, guint16 *height)
{
  if (self->count == 0 || self->has_strayed || (self->line > 0 && self->count % self->line != 0))
    return FALSE;

  *width = (guint16) (self->last.x - self->first.x + 1);
  *height = (guint16) (self->last.y - self->first.y + 1);
  return TRUE;
}
