/* Checks a draft target, and derives its meshes, chip routes and resources. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/target/sp-chip-graph.h"
#include "model/target/sp-resources.h"

/* Wide enough for any machine, and narrow enough that no time overflows. */
#define MIN_RATE 1e-6
#define MAX_FIGURE 1e9

static gboolean
check_size (const SpTargetDraft *self, GError **error)
{
  if (self->n_chips == 0)
    return sp_invalid (error, _ ("chips: a target needs at least one chip"));
  if (self->n_chips > SP_MAX_CHIPS)
    return sp_past_limit (error, _ ("chips: %u chips are past the limit of %u"), self->n_chips, SP_MAX_CHIPS);
  if (self->grid_width == 0 || self->grid_height == 0 || self->columns->len == 0 || self->rows->len == 0)
    return sp_invalid (error, _ ("mesh: a chip needs at least one site"));
  if (self->grid_width > G_MAXUINT16 || self->grid_height > G_MAXUINT16
      || (guint64) self->n_chips * self->grid_width * self->grid_height > SP_MAX_ROUTERS)
    return sp_past_limit (error,
                          _ ("mesh: %u × %u × %u sites are past the limit of %u in all and 65535 a side"),
                          self->n_chips, self->grid_width, self->grid_height, SP_MAX_ROUTERS);
  if (self->banks->len > SP_MAX_BANKS)
    return sp_past_limit (error, _ ("memories: %u banks are past the limit of %u"), self->banks->len,
                          SP_MAX_BANKS);
  if (self->chip_links->len > SP_MAX_CHIP_LINKS)
    return sp_past_limit (error, _ ("chip_links: %u links are past the limit of %u"), self->chip_links->len,
                          SP_MAX_CHIP_LINKS);
  if ((guint64) self->n_chips * self->bank_ports->len > SP_MAX_ROUTERS)
    return sp_past_limit (error, _ ("memories: the ports of all chips are past the limit of %u"),
                          SP_MAX_ROUTERS);
  if (self->tasks_per_site == 0)
    return sp_invalid (error, _ ("tasks_per_site: a site must hold at least one task"));
  if (self->chip_positions->len != 0 && self->chip_positions->len != self->n_chips)
    return sp_invalid (error, _ ("chip_positions: found %u, expected one for each chip, %u in all"),
                       self->chip_positions->len, self->n_chips);

  return TRUE;
}

/* Each check of a value leaves its caller to say where the value stands. */
static gboolean
check_figure (const char *key, double value, double min, double max, GError **error)
{
  if (value >= min && value <= max)
    return TRUE;

  return sp_invalid (error, _ ("%s: found %g, expected a number from %g to %g"), key, value, min, max);
}

static gboolean
check_router (const SpTargetDraft *self, const char *key, SpRouter router, GError **error)
{
  if (router.x < self->grid_width && router.y < self->grid_height)
    return TRUE;

  return sp_invalid (error, _ ("%s: router %u-%u is outside the %u × %u grid"), key, router.x, router.y,
                     self->grid_width, self->grid_height);
}

static gboolean
check_chip (const SpTargetDraft *self, const char *key, SpChipId chip, GError **error)
{
  if (chip < self->n_chips)
    return TRUE;

  return sp_invalid (error, _ ("%s: there is no chip %u; the last is %u"), key, chip, self->n_chips - 1);
}

static gboolean
check_rate (const SpRateInfo *info, double value, GError **error)
{
  gboolean may_be_zero = info->kind != SP_RATE_SPEED;
  gboolean divides = info->kind == SP_RATE_SPEED || info->kind == SP_RATE_OVERRIDE;

  if (info->kind == SP_RATE_SIZE && value != floor (value))
    return sp_invalid (error, _ ("%s: found %g, expected a whole number"), info->key, value);

  return (may_be_zero && value == 0)
         || check_figure (info->key, value, divides ? MIN_RATE : 0,
                          info->kind == SP_RATE_SHARE ? 1 : MAX_FIGURE, error);
}

static gboolean
check_rates (const SpRates *rates, GError **error)
{
  for (guint i = 0; i < SP_N_RATES; i++)
    if (!check_rate (&sp_rate_infos[i], sp_rates_get (rates, i), error))
      return FALSE;

  return TRUE;
}

static gboolean
check_lines (const char *key, const GArray *lines, guint grid_size, GError **error)
{
  for (guint i = 0; i < lines->len; i++)
    {
      guint16 line = g_array_index (lines, guint16, i);

      if (line >= grid_size)
        return sp_invalid (error, _ ("%s[%u]: line %u is outside the grid, whose last is %u"), key, i, line,
                           grid_size - 1);
      if (i > 0 && line <= g_array_index (lines, guint16, i - 1))
        return sp_invalid (error, _ ("%s[%u]: lines must ascend, with no repeats"), key, i);
    }

  return TRUE;
}

static gboolean
check_bank (const SpTargetDraft *self, const SpBank *bank, GError **error)
{
  if (bank->n_ports > SP_MAX_BANK_PORTS)
    return sp_past_limit (error, _ ("ports: %u ports are past the limit of %u"), bank->n_ports,
                          SP_MAX_BANK_PORTS);

  for (guint i = 0; i < bank->n_ports; i++)
    if (!check_router (self, "ports", g_array_index (self->bank_ports, SpRouter, bank->first_port + i),
                       error))
      return FALSE;

  return check_figure ("bytes_per_cycle", bank->bytes_per_cycle, MIN_RATE, MAX_FIGURE, error);
}

static gboolean
check_chip_link (const SpTargetDraft *self, const SpChipLink *link, GError **error)
{
  for (guint side = 0; side < 2; side++)
    {
      gboolean is_switch = link->chips[side] - self->n_chips < self->n_switches;

      if (!is_switch
          && (!check_chip (self, "chips", link->chips[side], error)
              || (link->has_ports && !check_router (self, "ports", link->ports[side], error))))
        return FALSE;
    }

  if (link->chips[0] == link->chips[1])
    return sp_invalid (error, _ ("chips: a link cannot join chip %u to itself"), link->chips[0]);

  return check_figure ("bytes_per_cycle", link->bytes_per_cycle, MIN_RATE, MAX_FIGURE, error)
         && check_figure ("latency_cycles", link->latency_cycles, 0, MAX_FIGURE, error);
}

static gboolean
check_fixtures (const SpTargetDraft *self, GError **error)
{
  for (guint i = 0; i < self->banks->len; i++)
    if (!check_bank (self, &g_array_index (self->banks, SpBank, i), error))
      return sp_prefix_item (error, "memories", i);

  for (guint i = 0; i < self->chip_links->len; i++)
    if (!check_chip_link (self, &g_array_index (self->chip_links, SpChipLink, i), error))
      return sp_prefix_item (error, "chip_links", i);

  for (guint i = 0; i < self->stubs->len; i++)
    {
      const SpStub *stub = &g_array_index (self->stubs, SpStub, i);

      if (!check_chip (self, "chip", stub->chip, error) || !check_router (self, "port", stub->port, error))
        return sp_prefix_item (error, "stubs", i);
    }

  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    for (guint i = 0; i < self->tiles[kind]->len; i++)
      if (!check_router (self, "tiles", g_array_index (self->tiles[kind], SpRouter, i), error))
        return FALSE;

  return TRUE;
}

/* Returns a flag for each router line of each chip: its columns, then its rows. */
static guint8 *
mark_harvested_lines (const SpTargetDraft *self, GError **error)
{
  guint lines_per_chip = self->grid_width + self->grid_height;
  g_autofree guint8 *is_lost = g_new0 (guint8, (gsize) self->n_chips * lines_per_chip);

  for (guint i = 0; i < self->harvested->len; i++)
    {
      const SpHarvestedLine *lost = &g_array_index (self->harvested, SpHarvestedLine, i);

      if (!check_chip (self, "harvested", lost->chip, error))
        return NULL;
      if (lost->line >= (lost->is_row ? self->grid_height : self->grid_width))
        {
          sp_invalid (error, _ ("harvested: line %u of chip %u is outside the %u × %u grid"), lost->line,
                      lost->chip, self->grid_width, self->grid_height);
          return NULL;
        }

      is_lost[lost->chip * lines_per_chip + (lost->is_row ? self->grid_width : 0) + lost->line] = TRUE;
    }

  return g_steal_pointer (&is_lost);
}

static const guint16 *
keep_live_lines (SpTarget *self, const GArray *lines, const guint8 *is_lost, guint *count)
{
  const guint16 *all = &g_array_index (lines, guint16, 0);
  g_autofree guint16 *live = g_new (guint16, lines->len);

  *count = 0;
  for (guint i = 0; i < lines->len; i++)
    if (!is_lost[all[i]])
      live[(*count)++] = all[i];

  if (*count == lines->len)
    return all;

  g_ptr_array_add (self->line_tables, live);
  return g_steal_pointer (&live);
}

static gboolean
derive_chips (SpTarget *self, GError **error)
{
  g_autofree guint8 *is_lost = mark_harvested_lines (&self->stated, error);

  if (is_lost == NULL)
    return FALSE;

  self->line_tables = g_ptr_array_new_with_free_func (g_free);
  self->chips = g_new0 (SpChip, self->stated.n_chips);
  for (guint i = 0; i < self->stated.n_chips; i++)
    {
      const guint8 *lost = is_lost + (gsize) i * (self->stated.grid_width + self->stated.grid_height);
      SpChip *chip = &self->chips[i];

      chip->columns = keep_live_lines (self, self->stated.columns, lost, &chip->width);
      chip->rows = keep_live_lines (self, self->stated.rows, lost + self->stated.grid_width, &chip->height);
      if (chip->width == 0 || chip->height == 0)
        return sp_invalid (error, _ ("harvested: no site is left on chip %u"), i);

      self->mesh_width = MAX (self->mesh_width, chip->width);
      self->mesh_height = MAX (self->mesh_height, chip->height);
    }

  return TRUE;
}

static gboolean
derive_reserved (SpTarget *self, GError **error)
{
  self->is_reserved = g_new0 (guint8, sp_target_n_site_indices (self));
  for (guint i = 0; i < self->stated.reserved->len; i++)
    {
      SpSite site = g_array_index (self->stated.reserved, SpSite, i);

      if (!sp_target_has_site (self, site))
        return sp_invalid (error, _ ("reserved[%u]: the target has no site %u,%u on chip %u"), i, site.x,
                           site.y, site.chip);

      self->is_reserved[sp_target_site_index (self, site)] = TRUE;
    }

  return TRUE;
}

static gboolean
derive_dispatch (SpTarget *self, GError **error)
{
  const SpTargetDraft *stated = &self->stated;
  g_autofree guint8 *is_dispatch = NULL;

  if (stated->dispatch->len == 0 && stated->dispatch_line == SP_DISPATCH_NO_LINE)
    return TRUE;

  is_dispatch = g_new0 (guint8, sp_target_n_site_indices (self));
  for (guint i = 0; i < sp_target_n_site_indices (self); i++)
    {
      SpSite site = sp_target_site_at (self, i);

      is_dispatch[i]
          = (stated->dispatch_line == SP_DISPATCH_LAST_ROW && site.y + 1U == self->chips[site.chip].height)
            || (stated->dispatch_line == SP_DISPATCH_LAST_COLUMN
                && site.x + 1U == self->chips[site.chip].width);
    }

  for (guint i = 0; i < stated->dispatch->len; i++)
    {
      SpSite site = g_array_index (stated->dispatch, SpSite, i);

      if (!sp_target_has_site (self, site))
        return sp_invalid (error, _ ("dispatch[%u]: the target has no site %u,%u on chip %u"), i, site.x,
                           site.y, site.chip);

      is_dispatch[sp_target_site_index (self, site)] = TRUE;
    }

  if (stated->ethernet_dispatch != SP_ETHERNET_DISPATCH_ON)
    self->is_dispatch = g_steal_pointer (&is_dispatch);
  return TRUE;
}

static void
derive_transport (SpTarget *self)
{
  static const SpInterconnect by_priority[]
      = { SP_INTERCONNECT_CROSSBAR, SP_INTERCONNECT_MULTICAST_RECT, SP_INTERCONNECT_NEAREST_NEIGHBOUR,
          SP_INTERCONNECT_GLOBAL_MEMORY };

  for (gsize i = 0; i < G_N_ELEMENTS (by_priority) && self->transport == 0; i++)
    self->transport = self->stated.interconnect & by_priority[i];

  self->is_routed
      = (self->transport & (SP_INTERCONNECT_MULTICAST_RECT | SP_INTERCONNECT_NEAREST_NEIGHBOUR)) != 0;
}

SpTarget *
sp_target_seal (const SpTargetDraft *draft, GError **error)
{
  if (!check_size (draft, error) || !check_rates (&draft->rates, error)
      || !check_lines ("noc.columns", draft->columns, draft->grid_width, error)
      || !check_lines ("noc.rows", draft->rows, draft->grid_height, error) || !check_fixtures (draft, error))
    return NULL;

  g_autoptr (SpTarget) self = g_atomic_rc_box_new0 (SpTarget);

  sp_target_draft_init_from (&self->stated, draft);
  if (draft->banks->len == 0)
    sp_target_draft_add_bank (&self->stated, NULL, 0, SP_DEFAULT_BANK_BYTES_PER_CYCLE);
  if (!derive_chips (self, error) || !derive_reserved (self, error) || !derive_dispatch (self, error))
    return NULL;

  derive_transport (self);
  self->has_overheads = sp_rates_have_overheads (&draft->rates);
  self->chip_graph = sp_chip_graph_new (self);
  self->resources = sp_resources_lay_out (self);
  return g_steal_pointer (&self);
}
