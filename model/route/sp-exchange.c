/* What the members of a collective send, and how it goes on one chip. */

#include "model/route/sp-exchange.h"

guint64
sp_exchange_count_slices (const SpExchange *self, guint64 bytes, guint64 count)
{
  guint64 n_members = self->tour->n_members;

  return bytes / n_members * count + bytes % n_members * count / n_members;
}

SpCargo
sp_exchange_get_cargo (const SpExchange *self, guint n_senders, guint64 owned, gboolean has_root)
{
  guint64 bytes = self->collective->bytes;
  guint64 n_pairs = (guint64) n_senders * (self->tour->n_members - n_senders);

  switch (self->collective->kind)
    {
    case SP_COLLECTIVE_ALL_GATHER:
      return (SpCargo){ .copied = owned };
    case SP_COLLECTIVE_REDUCE_SCATTER:
      return (SpCargo){ .summed = bytes - owned };
    case SP_COLLECTIVE_ALL_TO_ALL:
      return (SpCargo){ .copied = sp_exchange_count_slices (self, bytes, n_pairs) };
    case SP_COLLECTIVE_BROADCAST:
      return (SpCargo){ .copied = has_root ? bytes : 0 };
    case SP_COLLECTIVE_ALL_REDUCE:
    case SP_COLLECTIVE_STAGE:
    default:
      return (SpCargo){ bytes - owned, owned };
    }
}

/* By the NoC with the shorter way. */
static void
send_on_chip (const SpExchange *self, const SpMember *from, const SpMember *to, guint64 bytes)
{
  const SpTarget *target = self->target;
  SpRouter start = sp_target_router_of (target, from->site);
  SpRouter end = sp_target_router_of (target, to->site);

  if (bytes == 0 || sp_site_equal (from->site, to->site))
    return;

  guint noc = sp_target_count_hops (target, start, end, 1) < sp_target_count_hops (target, start, end, 0);
  SpCopy copy = sp_copy_from_site (target, &from->site, noc, bytes);
  guint hops = sp_transport_deliver (self->route, &copy, &to->site, 1);

  self->route->hops = MAX (self->route->hops, hops);
}

/* @child stands for @n_members, and all others are beyond @parent. */
static void
join (const SpExchange *self, const SpMember *parent, const SpMember *child, guint n_members)
{
  guint64 bytes = self->collective->bytes;
  guint64 owned = sp_exchange_count_slices (self, bytes, n_members);
  SpCargo up = sp_exchange_get_cargo (self, n_members, owned, FALSE);
  SpCargo down = sp_exchange_get_cargo (self, self->tour->n_members - n_members, bytes - owned, TRUE);

  send_on_chip (self, child, parent, up.summed + up.copied);
  send_on_chip (self, parent, child, down.summed + down.copied);
}

static void
join_as_tree (const SpExchange *self, const SpMember *parent, const SpMember *members, guint n_members)
{
  if (n_members == 0)
    return;

  guint middle = (n_members - 1) / 2;

  join (self, parent, &members[middle], n_members);
  join_as_tree (self, &members[middle], members, middle);
  join_as_tree (self, &members[middle], members + middle + 1, n_members - middle - 1);
}

/* Only what is for other chips passes the leader. */
static void
join_all_pairs (const SpExchange *self, const SpStop *stop)
{
  guint64 bytes = self->collective->bytes;
  guint64 abroad = sp_exchange_count_slices (self, bytes, self->tour->n_members - stop->n_members);

  for (const SpMember *from = stop->members; from < stop->members + stop->n_members; from++)
    {
      for (guint to = 0; to < stop->n_members; to++)
        send_on_chip (self, from, &stop->members[to], sp_bank_share (bytes, self->tour->n_members, to));
      send_on_chip (self, from, stop->leader, abroad);
      send_on_chip (self, stop->leader, from, abroad);
    }
}

void
sp_exchange_route_on_chip (const SpExchange *self, const SpStop *stop)
{
  const SpMember *members = stop->members;
  guint leader = (guint) (stop->leader - members);

  if (self->collective->kind == SP_COLLECTIVE_ALL_TO_ALL && stop->n_members <= SP_MAX_DIRECT)
    join_all_pairs (self, stop);
  else if (self->target->stated.network == SP_NETWORK_TREE)
    {
      join_as_tree (self, stop->leader, members, leader);
      join_as_tree (self, stop->leader, stop->leader + 1, stop->n_members - leader - 1);
    }
  else
    for (guint i = 1; i < stop->n_members; i++)
      if (i <= leader)
        join (self, &members[i], &members[i - 1], i);
      else
        join (self, &members[i - 1], &members[i], stop->n_members - i);
}
