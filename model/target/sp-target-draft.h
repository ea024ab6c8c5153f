/* What a target states. Fill a draft in freely; sp_target_seal() checks it and derives the rest. */
#pragma once

#include "model/target/sp-target-parts.h"

typedef struct
{
  char *name;
  char *extra; /* descriptions, sources and unknown keys, kept for the writer; or NULL */
  guint n_chips;
  guint n_switches;
  guint grid_width; /* routers */
  guint grid_height;
  SpRouting routing;
  GArray *columns;   /* guint16, ascending: the router columns that hold sites */
  GArray *rows;      /* guint16 */
  GArray *harvested; /* SpHarvestedLine */
  GArray *reserved;  /* SpSite */
  GArray *dispatch;  /* SpSite; empty if there is a line */
  SpDispatchLine dispatch_line;
  SpEthernetDispatch ethernet_dispatch;
  SpInterconnect interconnect;
  SpNetwork network;
  SpMulticastTree multicast;
  SpChipRouting chip_routing;
  gboolean chip_multicast; /* a flow to several chips crosses each cable once */
  gboolean chips_turned;   /* north to south runs along the x of chip_positions */
  guint tasks_per_site;
  guint concurrent_tasks;         /* how many tasks of a site compute at once; 0 is as 1 */
  guint64 site_memory_bytes;      /* 0: no limit */
  GArray *banks;                  /* SpBank; the same on every chip. Sealing adds one if there is none. */
  GArray *bank_ports;             /* SpRouter */
  GArray *tiles[SP_N_TILE_KINDS]; /* SpRouter */
  GArray *chip_links;             /* SpChipLink */
  GArray *stubs;                  /* SpStub */
  GArray *chip_positions;         /* SpChipPosition for each chip, or empty: lay out from the links */
  SpRates rates;
  SpAccuracy accuracy[SP_N_PATTERNS];
} SpTargetDraft;

/* With the format's defaults and no grid. */
SpTargetDraft *sp_target_draft_new (void);
void sp_target_draft_free (SpTargetDraft *self);

/* For the draft that a target embeds. */
void sp_target_draft_init_from (SpTargetDraft *self, const SpTargetDraft *other);
void sp_target_draft_clear (SpTargetDraft *self);

/* Makes every router of a @width by @height grid a site, with XY routing. */
void sp_target_draft_set_mesh (SpTargetDraft *self, guint width, guint height);

void
sp_target_draft_add_bank (SpTargetDraft *self, const SpRouter *ports, guint n_ports, double bytes_per_cycle);

/* Whether a file can state the grid as "mesh" rather than "noc". */
gboolean sp_target_draft_is_plain_mesh (const SpTargetDraft *self);

/* A draft with all that @self states. */
SpTargetDraft *sp_target_edit (const SpTarget *self);

/* A target made from a copy of @draft. Errors name the key at fault, as in "chip_links[2].ports: ...". */
SpTarget *sp_target_seal (const SpTargetDraft *draft, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTargetDraft, sp_target_draft_free)
