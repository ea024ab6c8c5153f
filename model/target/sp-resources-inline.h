/* For the model alone; see base/sp-inline.h. */
#pragma once

#include "model/target/sp-resources.h"

SP_INLINE guint32
sp_resource_link (const SpTarget *target, SpChipId chip, SpRouter from, SpDirection direction)
{
  guint32 plane = (chip * 4U + direction) * target->stated.grid_width * target->stated.grid_height;
  gboolean vertical = direction == SP_SOUTH || direction == SP_NORTH;

  return plane
         + (vertical ? from.x * target->stated.grid_height + from.y
                     : from.y * target->stated.grid_width + from.x);
}

SP_INLINE guint
sp_target_n_nocs (const SpTarget *target)
{
  return target->stated.routing == SP_ROUTING_DUAL_TORUS ? 2 : 1;
}

SP_INLINE guint32
sp_resource_port (const SpTarget *target, SpChipId chip, SpRouter router, guint noc)
{
  guint32 plane = chip * sp_target_n_nocs (target) + noc;

  return target->resources.first_port
         + 2 * ((plane * target->stated.grid_height + router.y) * target->stated.grid_width + router.x);
}

SP_INLINE guint32
sp_resource_memory_port (const SpTarget *target, SpChipId chip, guint bank_port, guint noc)
{
  guint32 plane = chip * sp_target_n_nocs (target) + noc;

  return target->resources.first_memory_port + 2 * (plane * target->stated.bank_ports->len + bank_port);
}

SP_INLINE guint32
sp_resource_bank (const SpTarget *target, SpChipId chip, guint bank)
{
  return target->resources.first_bank + bank * target->stated.n_chips + chip;
}

SP_INLINE guint32
sp_resource_cable (const SpTarget *target, guint chip_link, guint side)
{
  return target->resources.first_cable + 2 * chip_link + side;
}
