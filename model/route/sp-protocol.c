#include "model/route/sp-protocol.h"

#include <math.h>

#include "model/route/sp-links.h"

static inline guint64
limit_overhead (double bytes)
{
  return (guint64) (gint64) CLAMP (bytes, 0, SP_MAX_OVERHEAD);
}

static inline guint64
divide_up (guint64 dividend, guint64 divisor)
{
  return dividend / divisor + (dividend % divisor != 0);
}

guint64
sp_protocol_frame (SpRoute *route, const SpTarget *target, const SpFlow *flow, guint n_sources)
{
  guint64 flit = (guint64) (gint64) target->stated.rates.flit_bytes;
  guint64 packet = (guint64) (gint64) target->stated.rates.packet_bytes;
  guint64 messages = MAX (flow->messages, 1);
  guint64 size = divide_up (flow->bytes, messages);
  guint64 packets = packet > 0 && size > packet ? divide_up (size, packet) : 1;

  route->framing
      = (SpFraming){ divide_up (messages, n_sources), packets, flow->is_linked && messages > 1, size };
  if (flit == 0)
    return flow->bytes;

  /* A packet starts with a header flit, and a message ends with a whole flit. */
  guint64 padding = size % flit != 0 ? flit - size % flit : 0;

  return flow->bytes
         + limit_overhead ((double) messages * ((double) packets * (double) flit + (double) padding));
}

SpFraming
sp_framing_divide (SpFraming whole, guint n_parts)
{
  guint64 *count = whole.messages >= n_parts ? &whole.messages : &whole.packets_per_message;

  *count = divide_up (*count, n_parts);
  return whole;
}

static guint64
get_fabric_packet (const SpRoute *route, const SpRates *rates)
{
  guint64 largest = (guint64) (gint64) rates->fabric_packet_bytes;

  return largest > 0 ? MIN (route->framing.message_bytes, largest) : route->framing.message_bytes;
}

/* A packet has a header, and however small it is the router takes a while over it. */
static double
pad_fabric_packet (const SpRates *rates, const SpChipLink *link, guint64 bytes)
{
  return ceil (
      MAX (rates->fabric_header_bytes, rates->fabric_packet_cycles * link->bytes_per_cycle - (double) bytes));
}

guint64
sp_protocol_frame_cable (const SpRoute *route, const SpCopy *copy, const SpChipLink *link)
{
  const SpRates *rates = &copy->target->stated.rates;
  guint64 message = route->framing.message_bytes;

  if (!sp_rates_have_fabric (rates) || message == 0)
    return copy->bytes;

  guint64 packet = get_fabric_packet (route, rates);
  guint64 n_whole = message / packet;
  double each_message = (double) n_whole * pad_fabric_packet (rates, link, packet)
                        + (message % packet > 0 ? pad_fabric_packet (rates, link, message % packet) : 0);

  return copy->bytes + limit_overhead ((double) copy->bytes / (double) message * each_message);
}

/* A packet crosses the cable whole, and then the NoC, before it goes on. The cable's load has counted one
 * packet's time already. */
double
sp_protocol_time_cable (const SpRoute *route,
                        const SpTarget *target,
                        const SpChipLink *link,
                        gboolean is_first)
{
  const SpRates *rates = &target->stated.rates;

  if (!sp_rates_have_fabric (rates) || route->framing.message_bytes == 0)
    return link->latency_cycles;

  guint64 packet = get_fabric_packet (route, rates);
  double sent = is_first ? -pad_fabric_packet (rates, link, packet) : (double) packet;

  return MAX (0, link->latency_cycles + sent / link->bytes_per_cycle
                     + (double) packet / rates->link_bytes_per_cycle);
}

/* A copy that came by a cable enters the NoC at the cable's tile. */
static void
hold_port (SpRoute *route, const SpCopy *copy, double cycles)
{
  if (!route->has_idle_runs || !copy->is_placed || cycles <= 0)
    return;

  guint32 port = copy->injection != SP_NO_RESOURCE
                     ? copy->injection
                     : sp_resource_port (copy->target, copy->chip, copy->router, copy->noc);
  guint64 wire = limit_overhead (cycles * sp_resource_get_rate (copy->target, port));

  sp_route_add_run (route, (SpRun){ port, 1, 0, wire + (port != copy->injection ? copy->wire : 0) });
}

/* They pile up on the way into the sender, which may be the way that the data leaves by. */
static void
add_replies (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites, double packets)
{
  SpCopy reply = *copy;

  reply.bytes = 0;
  reply.wire = limit_overhead (packets * copy->target->stated.rates.reply_bytes);
  sp_links_load_return (route, &reply, sites, n_sites);

  reply.wire *= n_sites;
  sp_route_eject (route, &reply, copy->router);
}

void
sp_protocol_add_multicast (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites, guint hops)
{
  const SpFraming *framing = &route->framing;
  double each_message
      = copy->target->stated.rates.reservation_cycles * hops * (double) framing->packets_per_message;

  /* A linked multicast reserves once, before any of its messages go. */
  if (framing->is_linked)
    route->wait = MAX (route->wait, each_message);
  else
    hold_port (route, copy, each_message * (double) framing->messages);

  if (route->has_idle_runs && sp_protocol_has_replies (copy))
    add_replies (route, copy, sites, n_sites,
                 (double) framing->messages * (double) framing->packets_per_message);
}

void
sp_protocol_add_repeats (SpRoute *route, const SpCopy *copy, guint n_sites)
{
  const SpRates *rates = &copy->target->stated.rates;
  double issuing = (double) route->framing.messages * rates->issue_cycles;

  /* The plan counts a call for each message, wherever the tasks are, so the rest show as the port's time. */
  if (copy->sender != NULL)
    hold_port (route, copy, n_sites * (issuing - (double) copy->wire / rates->port_bytes_per_cycle));
}
