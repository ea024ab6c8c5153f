#include <glib/gi18n-lib.h>

#include "model/document/sp-history.h"

static void
clear_step (SpStep *step)
{
  g_free (step->label);
  sp_edit_clear (&step->edit);
}

void
sp_history_init (SpHistory *self)
{
  *self = (SpHistory){ g_array_new (FALSE, TRUE, sizeof (SpStep)) };
  g_array_set_clear_func (self->steps, (GDestroyNotify) clear_step);
  g_array_set_size (self->steps, 1);
  sp_history_get (self, 0)->label = g_strdup (_ ("As opened"));
}

void
sp_history_clear (SpHistory *self)
{
  g_clear_pointer (&self->steps, g_array_unref);
}

SpStep *
sp_history_push (SpHistory *self, const char *label)
{
  SpStep step = { .label = g_strdup (label), .revision = ++self->last_revision };

  g_array_set_size (self->steps, ++self->position);
  g_array_append_val (self->steps, step);
  return sp_history_get (self, self->position);
}

SpStep *
sp_history_get (const SpHistory *self, guint position)
{
  return &g_array_index (self->steps, SpStep, position);
}

static char *
describe_moves (const SpPlacement *placement, const SpMove *moves_back, gsize n_moves)
{
  const char *name = sp_workload_task (placement->workload, moves_back[0].task)->name;
  SpSite site = placement->sites[moves_back[0].task];
  g_autofree char *where = sp_site_describe (site);

  if (n_moves == 1)
    return g_strdup_printf (_ ("Move “%s” to %s"), name, where);

  if (n_moves == 2 && sp_site_equal (site, moves_back[1].site)
      && sp_site_equal (placement->sites[moves_back[1].task], moves_back[0].site))
    return g_strdup_printf (_ ("Swap “%s” and “%s”"), name,
                            sp_workload_task (placement->workload, moves_back[1].task)->name);

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Move %u task", "Move %u tasks", n_moves),
                          (guint) n_moves);
}

char *
sp_history_describe (const SpPlacement *placement, const SpEdit *back)
{
  if (back->moves != NULL && back->moves->len > 0)
    return describe_moves (placement, sp_moves_get (back->moves), back->moves->len);
  if (back->pins == NULL)
    return g_strdup (_ ("Change the target"));

  guint n_tasks = back->pins->len;

  return g_strdup_printf (placement->pinned[g_array_index (back->pins, SpTaskId, 0)]
                              ? g_dngettext (GETTEXT_PACKAGE, "Pin %u task", "Pin %u tasks", n_tasks)
                              : g_dngettext (GETTEXT_PACKAGE, "Unpin %u task", "Unpin %u tasks", n_tasks),
                          n_tasks);
}
