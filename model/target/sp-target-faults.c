#include "model/target/sp-target-faults.h"

#include "model/target/sp-target-edit.h"
#include "model/target/sp-target-lists.h"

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
  g_autofree guint8 *goes = g_new0 (guint8, draft->reserved->len + 1);

  for (guint i = 0; i < draft->reserved->len; i++)
    goes[i] = (guint8) sp_site_equal (g_array_index (draft->reserved, SpSite, i), site);
  sp_target_draft_remove (draft, draft->reserved, goes);
  if (is_failed)
    g_array_append_val (draft->reserved, site);

  return sp_target_seal (draft, error);
}

/* Turns @sites of @old into those of @new that have the same routers, and drops the rest. */
static void
follow_routers (SpTargetDraft *draft, GArray *sites, const SpTarget *old, const SpTarget *new)
{
  g_autofree guint8 *goes = g_new0 (guint8, sites->len + 1);

  for (guint i = 0; i < sites->len; i++)
    {
      SpSite *site = &g_array_index (sites, SpSite, i);

      goes[i] = !sp_target_find_site (new, site->chip, sp_target_router_of (old, *site), site);
    }

  sp_target_draft_remove (draft, sites, goes);
}

SpTarget *
sp_target_with_harvested_line (const SpTarget *self,
                               SpHarvestedLine line,
                               gboolean is_harvested,
                               GError **error)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit_variant (self);
  g_autofree guint8 *goes = g_new0 (guint8, draft->harvested->len + 1);
  g_autoptr (SpTarget) bare = NULL;

  for (guint i = 0; i < draft->harvested->len; i++)
    {
      SpHarvestedLine each = g_array_index (draft->harvested, SpHarvestedLine, i);

      goes[i] = each.chip == line.chip && !each.is_row == !line.is_row && each.line == line.line;
    }
  sp_target_draft_remove (draft, draft->harvested, goes);
  if (is_harvested)
    g_array_append_val (draft->harvested, line);

  /* Only a sealed target tells which site a router holds. */
  g_array_set_size (draft->reserved, 0);
  g_array_set_size (draft->dispatch, 0);
  bare = sp_target_seal (draft, error);
  if (bare == NULL)
    return NULL;

  g_array_append_vals (draft->reserved, self->stated.reserved->data, self->stated.reserved->len);
  g_array_append_vals (draft->dispatch, self->stated.dispatch->data, self->stated.dispatch->len);
  follow_routers (draft, draft->reserved, self, bare);
  follow_routers (draft, draft->dispatch, self, bare);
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
