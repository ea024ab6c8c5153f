/* The parts that a target is made of. */
#pragma once

#include "model/base/sp-site-private.h"
#include "model/include/sp-target.h"
#include "model/target/sp-accuracy.h"
#include "model/target/sp-rates.h"

typedef enum
{
  SP_ROUTING_XY,
  SP_ROUTING_DUAL_TORUS,
} SpRouting;

typedef enum
{
  SP_INTERCONNECT_MULTICAST_RECT = 1 << 0,
  SP_INTERCONNECT_NEAREST_NEIGHBOUR = 1 << 1,
  SP_INTERCONNECT_CROSSBAR = 1 << 2,
  SP_INTERCONNECT_GLOBAL_MEMORY = 1 << 3,
  SP_INTERCONNECT_SHARED_MEMORY_BLOCK = 1 << 4,
} SpInterconnect;

#define SP_N_INTERCONNECTS 5

typedef enum
{
  SP_NETWORK_MESH,
  SP_NETWORK_TREE,
} SpNetwork;

typedef enum
{
  SP_MULTICAST_ROUTES, /* the union of the unicast routes */
  SP_MULTICAST_TRUNK,  /* a trunk along y, and a branch along x in each row */
} SpMulticastTree;

typedef enum
{
  SP_CHIP_ROUTING_SINGLE,    /* a shortest path, by the lowest ids */
  SP_CHIP_ROUTING_DIMENSION, /* north or south first, then east or west */
  SP_CHIP_ROUTING_BALANCED,  /* split evenly over all shortest paths */
} SpChipRouting;

/* The line of sites that the runtime keeps on every chip, whatever harvesting has left. */
typedef enum
{
  SP_DISPATCH_NO_LINE,
  SP_DISPATCH_LAST_ROW,
  SP_DISPATCH_LAST_COLUMN,
} SpDispatchLine;

/* Whether the runtime can use idle Ethernet tiles in place of its sites, and whether it does. */
typedef enum
{
  SP_ETHERNET_DISPATCH_NEVER,
  SP_ETHERNET_DISPATCH_OFF,
  SP_ETHERNET_DISPATCH_ON,
} SpEthernetDispatch;

typedef enum
{
  SP_TILE_ETHERNET, /* the index is the channel */
  SP_TILE_PCIE,
  SP_TILE_MANAGEMENT,
} SpTileKind;

#define SP_N_TILE_KINDS 3

/* The spellings that files use. Interconnects are indexed by bit number. */
extern const char *const sp_routing_names[2];
extern const char *const sp_interconnect_names[SP_N_INTERCONNECTS];
extern const char *const sp_network_names[2];
extern const char *const sp_multicast_tree_names[2];
extern const char *const sp_chip_routing_names[3];
extern const char *const sp_dispatch_line_names[3]; /* the first has none */
extern const char *const sp_tile_kind_names[SP_N_TILE_KINDS];

typedef struct
{
  SpChipId chip;
  gboolean is_row;
  guint16 line; /* a router row or column */
} SpHarvestedLine;

typedef struct
{
  guint first_port; /* into SpTarget.bank_ports */
  guint n_ports;
  double bytes_per_cycle;
} SpBank;

typedef struct
{
  SpChipId chips[2]; /* or switches, whose ids follow the chips'; a switch's port means nothing */
  gboolean has_ports;
  SpRouter ports[2];
  double bytes_per_cycle;
  double latency_cycles;
  gboolean is_failed;
} SpChipLink;

/* A cable to a chip that is not part of the target. It is drawn and carries nothing. */
typedef struct
{
  SpChipId chip;
  SpRouter port;
} SpStub;

/* Where a chip stands among the others, in chips. */
typedef struct
{
  int x;
  int y;
} SpChipPosition;

#define SP_DEFAULT_BANK_BYTES_PER_CYCLE 32.0
#define SP_DEFAULT_CHIP_LINK_BYTES_PER_CYCLE 12.5
#define SP_DEFAULT_CHIP_LINK_LATENCY_CYCLES 600.0
