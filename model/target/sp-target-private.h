/* A target starts as a draft whose stated fields are filled in freely. sp_target_seal() checks them and
 * derives the rest; from then on nothing may change. */
#pragma once

#include "model/base/sp-site-private.h"
#include "model/include/sp-target.h"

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
  SP_TILE_ETHERNET, /* the index is the channel */
  SP_TILE_PCIE,
  SP_TILE_MANAGEMENT,
} SpTileKind;

#define SP_N_TILE_KINDS 3

/* The spellings that files use. Interconnects are indexed by bit number. */
extern const char *const sp_routing_names[2];
extern const char *const sp_interconnect_names[SP_N_INTERCONNECTS];
extern const char *const sp_network_names[2];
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
  SpChipId chips[2];
  gboolean has_ports;
  SpRouter ports[2];
  double bytes_per_cycle;
  double latency_cycles;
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

typedef struct
{
  double link_bytes_per_cycle;
  double port_bytes_per_cycle;
  double memory_port_bytes_per_cycle; /* 0: the same as port_bytes_per_cycle */
  double hop_cycles;
  double clock_ghz;
  double launch_cycles; /* for each barrier batch of each phase */
  double issue_cycles;  /* for a stream to issue one message */
  double barrier_stall; /* 0 to 1: the share of a batch for which the bottleneck idles around a barrier */
  double order_weight;  /* 0 to 1: how far streams move in step, so that their order matters */
} SpRates;

#define SP_DEFAULT_BANK_BYTES_PER_CYCLE 32.0
#define SP_DEFAULT_CHIP_LINK_BYTES_PER_CYCLE 12.5
#define SP_DEFAULT_CHIP_LINK_LATENCY_CYCLES 600.0

/* One chip's logical mesh, after harvesting. */
typedef struct
{
  guint width;
  guint height;
  const guint16 *columns; /* logical x to router x */
  const guint16 *rows;
} SpChip;

/* Links, ports, banks and cables share one index, in this order; see sp-resources.h. */
typedef struct
{
  guint32 first_port;
  guint32 first_memory_port;
  guint32 first_bank;
  guint32 first_cable;
  guint32 count;
} SpResourceLayout;

typedef struct _SpChipGraph SpChipGraph;

struct _SpTarget
{
  /* Stated */
  char *name;
  char *shorthand; /* the built-in name or shorthand that gives exactly this target, or NULL */
  char *extra;     /* descriptions, sources and unknown keys, kept for the writer; or NULL */
  guint n_chips;
  guint grid_width; /* routers */
  guint grid_height;
  SpRouting routing;
  GArray *columns;   /* guint16, ascending: the router columns that hold sites */
  GArray *rows;      /* guint16 */
  GArray *harvested; /* SpHarvestedLine */
  GArray *reserved;  /* SpSite */
  SpInterconnect interconnect;
  SpNetwork network;
  guint tasks_per_site;
  guint64 site_memory_bytes;      /* 0: no limit */
  GArray *banks;                  /* SpBank; the same on every chip. Sealing adds one if there is none. */
  GArray *bank_ports;             /* SpRouter */
  GArray *tiles[SP_N_TILE_KINDS]; /* SpRouter */
  GArray *chip_links;             /* SpChipLink */
  GArray *stubs;                  /* SpStub */
  GArray *chip_positions;         /* SpChipPosition for each chip, or empty: lay out from the links */
  SpRates rates;

  /* Derived */
  SpChip *chips;
  guint mesh_width; /* the widest and the tallest logical mesh */
  guint mesh_height;
  guint8 *is_reserved; /* by sp_target_site_index() */
  GPtrArray *line_tables;
  SpChipGraph *chip_graph;
  SpInterconnect transport;
  gboolean is_routed;
  SpResourceLayout resources;
};

/* A draft with the format's defaults and no grid. */
SpTarget *sp_target_new_draft (void);

/* Its name, or words to show in place of one. */
const char *sp_target_get_label (const SpTarget *self);

/* A draft with the stated fields of @self, less its shorthand. */
SpTarget *sp_target_edit (const SpTarget *self);

/* Makes every router of a @width by @height grid a site, with XY routing. */
void sp_target_set_mesh (SpTarget *draft, guint width, guint height);

void sp_target_add_bank (SpTarget *draft, const SpRouter *ports, guint n_ports, double bytes_per_cycle);

/* Errors name the key at fault, as in "chip_links[2].ports: ...". */
gboolean sp_target_seal (SpTarget *draft, GError **error);

/* The sealed target of the shorthand mesh:WxH:N. */
SpTarget *sp_target_new_mesh (guint width, guint height, guint n_chips, GError **error);

/* Whether a file can state the grid as "mesh" rather than "noc". */
gboolean sp_target_is_plain_mesh (const SpTarget *self);

/* Whether data crosses on-chip links, so that a position on a chip changes loads. */
gboolean sp_target_is_routed (const SpTarget *self);

/* The one interconnect that data travels by, or 0. */
SpInterconnect sp_target_get_transport (const SpTarget *self);

/* How many times slower a chip link is than a link on a chip. */
double sp_chip_link_get_slowness (const SpTarget *target, guint link);

/* The site on @router, if it holds one. */
gboolean sp_target_find_site (const SpTarget *self, SpChipId chip, SpRouter router, SpSite *site);

/* The bank and port on @router, if it is a memory tile. */
gboolean sp_target_find_bank (const SpTarget *self, SpRouter router, guint *bank, guint *port);

/* The Ethernet, PCIe or management tile on @router, if there is one. */
gboolean sp_target_find_tile (const SpTarget *self, SpRouter router, SpTileKind *kind, guint *index);

static inline gboolean
sp_target_has_site (const SpTarget *self, SpSite site)
{
  return site.chip < self->n_chips && site.x < self->chips[site.chip].width
         && site.y < self->chips[site.chip].height;
}

/* One more than the largest site index. Harvesting can leave indices unused. */
static inline guint
sp_target_n_site_indices (const SpTarget *self)
{
  return self->n_chips * self->mesh_width * self->mesh_height;
}

/* Chip by chip, row by row. @site must be on the target, as for the next but one. */
static inline guint
sp_target_site_index (const SpTarget *self, SpSite site)
{
  return (site.chip * self->mesh_height + site.y) * self->mesh_width + site.x;
}

static inline SpSite
sp_target_site_at (const SpTarget *self, guint index)
{
  guint row = index / self->mesh_width;

  return (SpSite){ (guint16) (index % self->mesh_width), (guint16) (row % self->mesh_height),
                   (SpChipId) (row / self->mesh_height) };
}

static inline SpRouter
sp_target_router_of (const SpTarget *self, SpSite site)
{
  const SpChip *chip = &self->chips[site.chip];

  return (SpRouter){ chip->columns[site.x], chip->rows[site.y] };
}

/* On the target and not reserved. */
static inline gboolean
sp_target_is_available (const SpTarget *self, SpSite site)
{
  return sp_target_has_site (self, site) && !self->is_reserved[sp_target_site_index (self, site)];
}

/* Links crossed between two routers of one chip. */
static inline guint
sp_target_count_hops (const SpTarget *self, SpRouter from, SpRouter to, guint noc)
{
  int dx = noc == 0 ? to.x - from.x : from.x - to.x;
  int dy = noc == 0 ? to.y - from.y : from.y - to.y;

  if (self->routing == SP_ROUTING_XY)
    return (guint) (ABS (dx) + ABS (dy));

  return (guint) ((dx < 0 ? dx + (int) self->grid_width : dx) + (dy < 0 ? dy + (int) self->grid_height : dy));
}
