#include <glib/gi18n-lib.h>

#include "model/target/sp-resources.h"

SpResourceLayout
sp_resources_lay_out (const SpTarget *target)
{
  guint32 n_routers = target->stated.n_chips * target->stated.grid_width * target->stated.grid_height;
  guint32 ports_per_tile = 2 * sp_target_n_nocs (target);
  SpResourceLayout layout;

  layout.first_port = sp_target_is_routed (target) ? 4 * n_routers : 0;
  layout.first_memory_port = layout.first_port + ports_per_tile * n_routers;
  layout.first_bank
      = layout.first_memory_port + ports_per_tile * target->stated.n_chips * target->stated.bank_ports->len;
  layout.first_cable = layout.first_bank + target->stated.n_chips * target->stated.banks->len;
  layout.count = layout.first_cable + 2 * target->stated.chip_links->len;
  return layout;
}

static SpRouter
router_in_rows (const SpTarget *target, guint32 index)
{
  return (SpRouter){ (guint16) (index % target->stated.grid_width),
                     (guint16) (index / target->stated.grid_width) };
}

static SpResource
decode_link (const SpTarget *target, guint32 index)
{
  guint32 n_routers = target->stated.grid_width * target->stated.grid_height;
  guint32 within = index % n_routers;
  SpResource link = { .kind = SP_RESOURCE_LINK,
                      .chip = (SpChipId) (index / n_routers / 4),
                      .direction = index / n_routers % 4 };

  if (link.direction == SP_SOUTH || link.direction == SP_NORTH)
    link.router = (SpRouter){ (guint16) (within / target->stated.grid_height),
                              (guint16) (within % target->stated.grid_height) };
  else
    link.router = router_in_rows (target, within);

  link.noc = target->stated.routing == SP_ROUTING_DUAL_TORUS && link.direction >= SP_WEST;
  return link;
}

/* @tile is the index within one chip and NoC. */
static SpResource
decode_port (const SpTarget *target, guint32 index, guint32 n_tiles, guint32 *tile)
{
  guint32 plane = index / 2 / n_tiles;

  *tile = index / 2 % n_tiles;
  return (SpResource){
    .kind = index % 2 == 0 ? SP_RESOURCE_INJECTION : SP_RESOURCE_EJECTION,
    .chip = (SpChipId) (plane / sp_target_n_nocs (target)),
    .noc = plane % sp_target_n_nocs (target),
  };
}

static SpResource
decode_cable (const SpTarget *target, guint32 index)
{
  const SpChipLink *link = &g_array_index (target->stated.chip_links, SpChipLink, index / 2);
  guint side = index % 2;

  return (SpResource){ .kind = SP_RESOURCE_CABLE,
                       .chip = link->chips[side],
                       .router = link->ports[side],
                       .index = index / 2,
                       .side = side };
}

SpResource
sp_resource_decode (const SpTarget *target, guint32 resource)
{
  const SpResourceLayout *layout = &target->resources;
  SpResource port;
  guint32 tile;

  if (resource < layout->first_port)
    return decode_link (target, resource);
  if (resource >= layout->first_cable)
    return decode_cable (target, resource - layout->first_cable);
  if (resource >= layout->first_bank)
    return (SpResource){
      .kind = SP_RESOURCE_BANK,
      .chip = (SpChipId) ((resource - layout->first_bank) % target->stated.n_chips),
      .index = (resource - layout->first_bank) / target->stated.n_chips,
    };

  if (resource >= layout->first_memory_port)
    {
      port
          = decode_port (target, resource - layout->first_memory_port, target->stated.bank_ports->len, &tile);
      port.router = g_array_index (target->stated.bank_ports, SpRouter, tile);
    }
  else
    {
      port = decode_port (target, resource - layout->first_port,
                          target->stated.grid_width * target->stated.grid_height, &tile);
      port.router = router_in_rows (target, tile);
    }

  return port;
}

double
sp_resource_get_rate (const SpTarget *target, guint32 resource)
{
  const SpResourceLayout *layout = &target->resources;

  if (resource < layout->first_port)
    return target->stated.rates.link_bytes_per_cycle;
  if (resource >= layout->first_cable)
    return g_array_index (target->stated.chip_links, SpChipLink, (resource - layout->first_cable) / 2)
        .bytes_per_cycle;
  if (resource >= layout->first_bank)
    return g_array_index (target->stated.banks, SpBank,
                          (resource - layout->first_bank) / target->stated.n_chips)
        .bytes_per_cycle;
  if (resource >= layout->first_memory_port && target->stated.rates.memory_port_bytes_per_cycle > 0)
    return target->stated.rates.memory_port_bytes_per_cycle;

  return target->stated.rates.port_bytes_per_cycle;
}

SpRouter
sp_resource_get_link_end (const SpTarget *target, const SpResource *link)
{
  const guint x_steps[] = { [SP_EAST] = 1, [SP_WEST] = target->stated.grid_width - 1, [SP_NORTH] = 0 };
  const guint y_steps[] = { [SP_SOUTH] = 1, [SP_NORTH] = target->stated.grid_height - 1 };

  return (SpRouter){ (guint16) ((link->router.x + x_steps[link->direction]) % target->stated.grid_width),
                     (guint16) ((link->router.y + y_steps[link->direction]) % target->stated.grid_height) };
}

static char *
describe_on_chip (const SpTarget *target, const SpResource *resource)
{
  SpRouter at = resource->router;

  if (resource->kind == SP_RESOURCE_BANK)
    return g_strdup_printf (_ ("memory bank %u"), resource->index);
  if (resource->kind == SP_RESOURCE_INJECTION)
    return g_strdup_printf (_ ("injection port of %u-%u"), at.x, at.y);
  if (resource->kind == SP_RESOURCE_EJECTION)
    return g_strdup_printf (_ ("ejection port of %u-%u"), at.x, at.y);

  SpRouter end = sp_resource_get_link_end (target, resource);

  return g_strdup_printf (_ ("link %u-%u → %u-%u"), at.x, at.y, end.x, end.y);
}

static char *
describe_cable_end (const SpTarget *target, SpChipId end)
{
  return end < target->stated.n_chips ? g_strdup_printf (_ ("chip %u"), end)
                                      : g_strdup_printf (_ ("switch %u"), end - target->stated.n_chips);
}

static char *
describe_cable (const SpTarget *target, const SpResource *cable)
{
  const SpChipLink *link = sp_target_get_chip_link (target, cable->index);
  SpChipId far = link->chips[1 - cable->side];
  g_autofree char *from = describe_cable_end (target, cable->chip);
  g_autofree char *to = describe_cable_end (target, far);
  g_autofree char *ends = MAX (cable->chip, far) < target->stated.n_chips
                              ? g_strdup_printf (_ ("chip link %u → %u"), cable->chip, far)
                              : g_strdup_printf (_ ("cable %s → %s"), from, to);
  g_autofree char *name
      = link->has_ports && cable->chip < target->stated.n_chips
            ? g_strdup_printf (_ ("%s from router %u-%u"), ends, cable->router.x, cable->router.y)
            : g_steal_pointer (&ends);

  return link->is_failed ? g_strdup_printf (_ ("%s (failed)"), name) : g_steal_pointer (&name);
}

char *
sp_resource_describe (const SpTarget *target, guint32 resource)
{
  SpResource decoded = sp_resource_decode (target, resource);

  if (decoded.kind == SP_RESOURCE_CABLE)
    return describe_cable (target, &decoded);

  g_autofree char *what = describe_on_chip (target, &decoded);

  if (decoded.kind != SP_RESOURCE_BANK && sp_target_n_nocs (target) > 1)
    return target->stated.n_chips > 1
               ? g_strdup_printf (_ ("%s on NoC %u, chip %u"), what, decoded.noc, decoded.chip)
               : g_strdup_printf (_ ("%s on NoC %u"), what, decoded.noc);

  return target->stated.n_chips > 1 ? g_strdup_printf (_ ("%s on chip %u"), what, decoded.chip)
                                    : g_steal_pointer (&what);
}
