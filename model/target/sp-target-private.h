/* A sealed target, which never changes. sp-target-draft.h makes one. */
#pragma once

#include "model/target/sp-target-parts.h"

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

/* Its name, or words to show in place of one. */
const char *sp_target_get_label (const SpTarget *self);

guint sp_target_get_grid_width (const SpTarget *self); /* in routers */
guint sp_target_get_grid_height (const SpTarget *self);
guint sp_target_get_mesh_width (const SpTarget *self); /* in sites, of the widest chip */
guint sp_target_get_mesh_height (const SpTarget *self);
const SpChip *sp_target_get_chip (const SpTarget *self, guint chip);
SpRouting sp_target_get_routing (const SpTarget *self);
SpInterconnect sp_target_get_interconnect (const SpTarget *self);
SpNetwork sp_target_get_network (const SpTarget *self);
guint sp_target_get_tasks_per_site (const SpTarget *self);
guint64 sp_target_get_site_memory_bytes (const SpTarget *self); /* 0: no limit */
const SpRates *sp_target_get_rates (const SpTarget *self);
const SpAccuracy *sp_target_get_accuracy (const SpTarget *self, SpPattern pattern);

/* Whether it states its error for any kind of traffic. */
gboolean sp_target_is_fitted (const SpTarget *self);
const SpResourceLayout *sp_target_get_resources (const SpTarget *self);
guint sp_target_get_n_banks (const SpTarget *self);
const SpBank *sp_target_get_bank (const SpTarget *self, guint bank);
guint sp_target_get_n_bank_ports (const SpTarget *self); /* of all banks */
SpRouter sp_target_get_bank_port (const SpTarget *self, guint port);
guint sp_target_get_n_switches (const SpTarget *self);
guint sp_target_get_n_chip_links (const SpTarget *self);
const SpChipLink *sp_target_get_chip_link (const SpTarget *self, guint link);
guint sp_target_get_n_stubs (const SpTarget *self);
const SpStub *sp_target_get_stub (const SpTarget *self, guint stub);
const SpChipPosition *sp_target_get_chip_positions (const SpTarget *self); /* or NULL */

/* The sealed target of the shorthand mesh:WxH:N. */
SpTarget *sp_target_new_mesh (guint width, guint height, guint n_chips, GError **error);

/* Whether every router holds a site with the same coordinates. */
gboolean sp_target_is_plain_mesh (const SpTarget *self);

/* Whether @router would hold a site but for harvesting. */
gboolean sp_target_is_harvested (const SpTarget *self, SpChipId chip, SpRouter router);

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

gboolean sp_target_has_site (const SpTarget *self, SpSite site);

/* One more than the largest site index. Harvesting can leave indices unused. */
guint sp_target_n_site_indices (const SpTarget *self);

/* Chip by chip, row by row. @site must be on the target, as for the next but one. */
guint sp_target_site_index (const SpTarget *self, SpSite site);

SpSite sp_target_site_at (const SpTarget *self, guint index);

SpRouter sp_target_router_of (const SpTarget *self, SpSite site);

/* On the target and not reserved. */
gboolean sp_target_is_available (const SpTarget *self, SpSite site);

/* Whether the runtime keeps @site, or any site, for itself. Such a site is available, but to be avoided. */
gboolean sp_target_is_dispatch (const SpTarget *self, SpSite site);
gboolean sp_target_has_dispatch (const SpTarget *self);

/* The mesh of @chip, less the row or column that dispatch takes. */
void sp_target_get_compute_grid (const SpTarget *self, SpChipId chip, guint *width, guint *height);

/* Links crossed between two routers of one chip. */
guint sp_target_count_hops (const SpTarget *self, SpRouter from, SpRouter to, guint noc);

#ifdef SP_INSIDE_MODEL
#include "model/target/sp-target-fields.h"
#endif
