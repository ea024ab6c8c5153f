#include <glib/gi18n-lib.h>

#include "model/document/sp-history.h"

static void
clear_step (SpStep *step)
{
  g_free (step->label);
  g_clear_pointer (&step->moves, g_array_unref);
  g_clear_pointer (&step->pins, g_array_unref);
  g_clear_pointer (&step->placement, sp_placement_unref);
  g_clear_pointer (&step->measurement.placement, sp_placement_unref);
  g_clear_pointer (&step->origin, sp_origin_unref);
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

char *
sp_history_describe_moves (const SpPlacement *placement, const SpMove *moves_back, gsize n_moves)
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
