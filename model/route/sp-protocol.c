#include "model/route/sp-protocol.h"

#include "model/route/sp-links.h"

/* Half a minute of any link's time. It keeps the sums of absurd message counts within 64 bits. */
#define MAX_OVERHEAD 0x1p40

static inline guint64
limit_overhead (double bytes)
{
  return (guint64) (gint64) CLAMP (bytes, 0, MAX_OVERHEAD);
}

static inline guint64
divide_up (guint64 dividend, guint64 divisor)
{
  return dividend / divisor + (dividend % divisor != 0);
}

guint64
sp_protocol_frame (SpRoute *route, const SpTarget *target, const SpFlow *flow)
{
  guint64 flit = (guint64) (gint64) target->stated.rates.flit_bytes;
  guint64 packet = (guint64) (gint64) target->stated.rates.packet_bytes;
  guint64 messages = MAX (flow->messages, 1);
  guint64 size = divide_up (flow->bytes, messages);
  guint64 packets = packet > 0 && size > packet ? divide_up (size, packet) : 1;

  route->framing = (SpFraming){ messages, packets, flow->is_linked && messages > 1 };
  if (flit == 0)
    return flow->bytes;

  /* A packet starts with a header flit, and a message ends with a whole flit. */
  guint64 padding = size % flit != 0 ? flit - size % flit : 0;

  return flow->bytes
         + limit_overhead ((double) messages * ((double) packets * (double) flit + (double) padding));
}

static void
hold_port (SpRoute *route, const SpCopy *copy, double cycles)
{
  guint64 wire = limit_overhead (cycles * copy->target->stated.rates.port_bytes_per_cycle);

  if (route->has_idle_runs && wire > 0 && copy->injection != SP_NO_RESOURCE)
    sp_route_add_run (route, (SpRun){ copy->injection, 1, 0, wire });
}

/* They pile up on the way into the sender, which may be the way that the data leaves by. */
static void
add_replies (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites, double packets)
{
  SpCopy reply = *copy;

  reply.bytes = 0;
  reply.wire = limit_overhead (packets * copy->target->stated.rates.reply_bytes);
  for (guint i = 0; i < n_sites; i++)
    {
      reply.router = sp_target_router_of (copy->target, sites[i]);
      sp_links_load_route (route, &reply, copy->router);
    }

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

  /* Otherwise small messages would be quicker for breaking their multicast. */
  if (copy->sender != NULL)
    hold_port (route, copy, n_sites * (issuing - (double) copy->wire / rates->port_bytes_per_cycle));
}
