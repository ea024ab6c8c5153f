/* Everything that can carry a load has an index below SpTarget.resources.count. The links of one router
 * line and direction are adjacent, so that a straight piece of a route is one run of indices. */
#pragma once

#include "model/target/sp-target-private.h"

#define SP_NO_RESOURCE G_MAXUINT32

typedef enum
{
  SP_RESOURCE_LINK,
  SP_RESOURCE_INJECTION,
  SP_RESOURCE_EJECTION,
  SP_RESOURCE_BANK,
  SP_RESOURCE_CABLE,
} SpResourceKind;

/* On a dual torus, east and south are NoC 0, and links from the last router wrap. */
typedef enum
{
  SP_EAST,
  SP_SOUTH,
  SP_WEST,
  SP_NORTH,
} SpDirection;

typedef struct
{
  SpResourceKind kind;
  SpChipId chip;   /* for a cable, the chip that it leaves */
  SpRouter router; /* of a port; where a link starts */
  SpDirection direction;
  guint noc;
  guint index; /* of a bank, or of a cable's chip link */
  guint side;  /* of a cable: the index of `chip` in SpChipLink.chips */
} SpResource;

/* Called when a target is sealed. */
SpResourceLayout sp_resources_lay_out (const SpTarget *target);

SpResource sp_resource_decode (const SpTarget *target, guint32 resource);
double sp_resource_get_rate (const SpTarget *target, guint32 resource);

/* The router that a link arrives at. */
SpRouter sp_resource_get_link_end (const SpTarget *target, const SpResource *link);

/* "link 1-1 → 2-1 on NoC 0, chip 0" and so on, translated. */
char *sp_resource_describe (const SpTarget *target, guint32 resource);

/* Only a routed target has links. */
guint32 sp_resource_link (const SpTarget *target, SpChipId chip, SpRouter from, SpDirection direction);

guint sp_target_n_nocs (const SpTarget *target);

/* A router's injection port. Its ejection port is the next resource. */
guint32 sp_resource_port (const SpTarget *target, SpChipId chip, SpRouter router, guint noc);

/* The same for a memory tile, given by its index in SpTarget.bank_ports. */
guint32 sp_resource_memory_port (const SpTarget *target, SpChipId chip, guint bank_port, guint noc);

guint32 sp_resource_bank (const SpTarget *target, SpChipId chip, guint bank);

/* The direction of a chip link that leaves SpChipLink.chips[@side]. */
guint32 sp_resource_cable (const SpTarget *target, guint chip_link, guint side);

#ifdef SP_INSIDE_MODEL
#include "model/target/sp-resources-inline.h"
#endif
