/* What a packet-switched NoC adds to the data: headers, replies and the reservation of a multicast's path. On
 * a target that states none of their constants, these add nothing. */
#pragma once

#include "model/route/sp-transport.h"

/* Sets the route's framing, for one of the @n_sources banks that share @flow's messages. Returns the bytes
 * that the whole flow takes on a link. */
guint64 sp_protocol_frame (SpRoute *route, const SpTarget *target, const SpFlow *flow, guint n_sources);

/* The bytes' worth of @link's time that @copy takes, in the fabric's packets. */
guint64 sp_protocol_frame_cable (const SpRoute *route, const SpCopy *copy, const SpChipLink *link);

/* The cycles that @link adds to a way, on which it may be the first cable. */
double sp_protocol_time_cable (const SpRoute *route,
                               const SpTarget *target,
                               const SpChipLink *link,
                               gboolean is_first);

/* Of one of @n_parts, which pays for its own packets only. */
SpFraming sp_framing_divide (SpFraming whole, guint n_parts);

/* Call after a multicast of @copy to @sites, the farthest of which is @hops away. */
void sp_protocol_add_multicast (SpRoute *route,
                                const SpCopy *copy,
                                const SpSite *sites,
                                guint n_sites,
                                guint hops);

/* Call after @copy went to each of @n_sites by a call of its own. */
void sp_protocol_add_repeats (SpRoute *route, const SpCopy *copy, guint n_sites);

/* Whether a caller waits for a reply from the other end of @copy. */
static inline gboolean
sp_protocol_has_replies (const SpCopy *copy)
{
  return copy->target->stated.rates.reply_bytes > 0 && copy->target->is_routed && copy->is_placed
         && copy->hops == 0;
}

/* The hops to @router and back. A reply goes on round a torus, so there the distance plays no part. */
static inline guint
sp_protocol_count_round_trip (const SpCopy *copy, SpRouter router)
{
  const SpTarget *target = copy->target;

  if (target->stated.routing == SP_ROUTING_XY)
    return 2 * sp_target_count_hops (target, copy->router, router, 0);

  return (router.x != copy->router.x ? target->stated.grid_width : 0)
         + (router.y != copy->router.y ? target->stated.grid_height : 0);
}
