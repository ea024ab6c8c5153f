/* What the routing of flows and of collectives share. */
#pragma once

#include "model/route/sp-transport.h"

void sp_route_reset (SpRoute *self);

/* Adds to SpRoute.sites, unless the site is off the target. */
void sp_route_add_site (SpRoute *self, const SpTarget *target, SpSite site);

/* Sorts SpRoute.sites chip by chip and row by row, and drops repeats. */
void sp_route_sort_sites (SpRoute *self);

/* How many of @sites, from the first on, are on one chip. */
guint sp_sites_count_on_chip (const SpSite *sites, guint n_sites);
