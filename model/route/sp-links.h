/* The on-chip links that routes cross, under XY and dual-torus routing. */
#pragma once

#include "model/route/sp-transport.h"

/* Loads the links from @copy to @router. Returns their number: 0 if the copy has no place, or the target
 * no links. */
guint sp_links_load_route (SpRoute *route, const SpCopy *copy, SpRouter router);

/* Loads once each link of the target's multicast tree to a rectangle of sites. Returns the hops to the
 * farthest. */
guint sp_links_load_rectangle (SpRoute *route, const SpCopy *copy, SpSite low, SpSite high);

/* Loads the routes from each of @sites, which are sorted row by row, back to where @copy is. */
void sp_links_load_return (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites);
