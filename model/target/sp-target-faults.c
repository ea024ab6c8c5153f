#include "model/target/sp-target-faults.h"

#include "model/target/sp-target-edit.h"

SpTarget *
sp_target_with_failed_cable (const SpTarget *self,
                             guint link,
                             gboolean and_parallel,
                             gboolean is_failed,
                             GError **error)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit_variant (self);
  const SpChipId *ends = sp_target_get_chip_link (self, link)->chips;

  for (guint i = 0; i < draft->chip_links->len; i++)
    {
      SpChipLink *each = &g_array_index (draft->chip_links, SpChipLink, i);

      if (i == link
          || (and_parallel
              && sp_chip_pair_key (each->chips[0], each->chips[1]) == sp_chip_pair_key (ends[0], ends[1])))
        each->is_failed = is_failed;
    }

  return sp_target_seal (draft, error);
}

SpTarget *
sp_target_with_failed_site (const SpTarget *self, SpSite site, gboolean is_failed, GError **error)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit_variant (self);

  for (guint i = draft->reserved->len; i > 0; i--)
    if (sp_site_equal (g_array_index (draft->reserved, SpSite, i - 1), site))
      g_array_remove_index (draft->reserved, i - 1);
  if (is_failed)
    g_array_append_val (draft->reserved, site);

  return sp_target_seal (draft, error);
}

/* Appends to @sites those of @old's @old_sites whose routers hold sites on @new. */
static void
follow_routers (const SpTarget *old, const GArray *old_sites, const SpTarget *new, GArray *sites)
{
  for (guint i = 0; i < old_sites->len; i++)
    {
      SpSite site = g_array_index (old_sites, SpSite, i);

      if (sp_target_find_site (new, site.chip, sp_target_router_of (old, site), &site))
        g_array_append_val (sites, site);
    }
}

SpTarget *
sp_target_with_harvested_line (const SpTarget *self,
                               SpHarvestedLine line,
                               gboolean is_harvested,
                               GError **error)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit_variant (self);
  g_autoptr (SpTarget) bare = NULL;

  for (guint i = draft->harvested->len; i > 0; i--)
    {
      SpHarvestedLine each = g_array_index (draft->harvested, SpHarvestedLine, i - 1);

      if (each.chip == line.chip && !each.is_row == !line.is_row && each.line == line.line)
        g_array_remove_index (draft->harvested, i - 1);
    }
  if (is_harvested)
    g_array_append_val (draft->harvested, line);

  /* Only a sealed target tells which site a router holds. */
  g_array_set_size (draft->reserved, 0);
  g_array_set_size (draft->dispatch, 0);
  bare = sp_target_seal (draft, error);
  if (bare == NULL)
    return NULL;

  follow_routers (self, self->stated.reserved, bare, draft->reserved);
  follow_routers (self, self->stated.dispatch, bare, draft->dispatch);
  return sp_target_seal (draft, error);
}

gboolean
sp_target_find_harvested_line (const SpTarget *self, SpSite site, gboolean is_row, SpHarvestedLine *line)
{
  SpRouter router = sp_target_router_of (self, site);
  int shortest = G_MAXINT;

  for (guint i = 0; i < self->stated.harvested->len; i++)
    {
      SpHarvestedLine each = g_array_index (self->stated.harvested, SpHarvestedLine, i);
      int distance = ABS (each.line - (is_row ? router.y : router.x));

      if (each.chip == site.chip && !each.is_row == !is_row && distance < shortest)
        {
          shortest = distance;
          *line = each;
        }
    }

  return shortest < G_MAXINT;
}
