#include "model/formats/tenstorrent/fabric/sp-fabric.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"

/* Ways that differ are few: a trace that has more than this is not believed. */
#define MAX_WAYS 65536

static guint64
pack_end (SpCableEnd end)
{
  return (guint64) end.chip << 32 | (guint64) end.port.x << 16 | end.port.y;
}

static void
connect_ends (GHashTable *table, SpCableEnd from, SpCableEnd to)
{
  guint64 key = pack_end (from);

  g_hash_table_insert (table, g_memdup2 (&key, sizeof key), g_memdup2 (&to, sizeof to));
}

static const SpCableEnd *
follow (GHashTable *table, SpCableEnd from)
{
  guint64 key = pack_end (from);

  return g_hash_table_lookup (table, &key);
}

static guint
hash_way (gconstpointer key)
{
  const GArray *legs = key;
  guint hash = 0;

  for (guint i = 0; i < legs->len; i++)
    {
      const SpLeg *leg = &g_array_index (legs, SpLeg, i);

      hash = (((hash * 8191U + leg->chip) * 31U + leg->exit.x) * 31U + leg->exit.y) * 3U + leg->noc;
    }

  return hash;
}

static gboolean
are_same_way (gconstpointer first, gconstpointer second)
{
  const GArray *a = first;
  const GArray *b = second;

  for (guint i = 0; i < a->len && a->len == b->len; i++)
    {
      const SpLeg *p = &g_array_index (a, SpLeg, i);
      const SpLeg *q = &g_array_index (b, SpLeg, i);

      if (p->chip != q->chip || p->noc != q->noc || !sp_router_equal (p->exit, q->exit))
        return FALSE;
    }

  return a->len == b->len;
}

SpFabric *
sp_fabric_new (SpTarget *target)
{
  SpFabric *self = g_new0 (SpFabric, 1);

  self->target = sp_architecture_target_or_default (target);
  self->cables = g_array_new (FALSE, FALSE, sizeof (SpChipLink));
  self->positions = g_array_new (FALSE, TRUE, sizeof (SpChipPosition));
  self->far_ends = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  self->forwards = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  self->ways = g_hash_table_new_full (hash_way, are_same_way, (GDestroyNotify) g_array_unref, NULL);

  return self;
}

void
sp_fabric_free (SpFabric *self)
{
  sp_target_unref (self->target);
  g_array_unref (self->cables);
  g_array_unref (self->positions);
  g_hash_table_unref (self->far_ends);
  g_hash_table_unref (self->forwards);
  g_hash_table_unref (self->ways);
  g_free (self);
}

gboolean
sp_fabric_add_cable (SpFabric *self, SpCableEnd near, SpCableEnd far)
{
  const SpCableEnd *known = follow (self->far_ends, near);
  SpChipLink cable;

  if (known != NULL)
    return pack_end (*known) == pack_end (far);
  if (near.chip == far.chip || follow (self->far_ends, far) != NULL || self->cables->len == SP_MAX_CHIP_LINKS)
    return FALSE;

  connect_ends (self->far_ends, near, far);
  connect_ends (self->far_ends, far, near);
  cable = sp_architecture_make_cable (sp_architecture_of_target (self->target), near, far);
  g_array_append_val (self->cables, cable);
  return TRUE;
}

void
sp_fabric_add_forwarding (SpFabric *self, SpCableEnd first, SpCableEnd second)
{
  connect_ends (self->forwards, first, second);
  connect_ends (self->forwards, second, first);
}

static gboolean
find_on_target (const SpTarget *target, SpCableEnd near, SpCableEnd *far)
{
  for (guint i = 0; i < 2 * target->stated.chip_links->len; i++)
    {
      const SpChipLink *link = &g_array_index (target->stated.chip_links, SpChipLink, i / 2);
      guint side = i % 2;

      if (link->has_ports && link->chips[side] == near.chip && sp_router_equal (link->ports[side], near.port))
        {
          *far = (SpCableEnd){ link->chips[!side], link->ports[!side] };
          return TRUE;
        }
    }

  return FALSE;
}

/* Adds the one copy of @legs to @ways. */
static gboolean
add_way (SpFabric *self, GArray *legs, GPtrArray *ways)
{
  GArray *known = g_hash_table_lookup (self->ways, legs);

  if (known == NULL && g_hash_table_size (self->ways) == MAX_WAYS)
    return FALSE;

  if (known == NULL)
    {
      known = g_array_copy (legs);
      g_hash_table_add (self->ways, known);
      for (guint i = 0; i + 1 < legs->len; i++)
        {
          SpCableEnd near = { g_array_index (legs, SpLeg, i).chip, g_array_index (legs, SpLeg, i).exit };
          SpCableEnd far;

          if (!find_on_target (self->target, near, &far)
              || pack_end (far) != pack_end (*follow (self->far_ends, near)))
            self->lacks_cable = TRUE;
        }
    }

  g_ptr_array_add (ways, known);
  return TRUE;
}

/* Walks back from a segment to the sender. Of two segments on one chip, which a multiplexer core makes, the
 * way keeps one straight leg. */
static gboolean
add_recorded_way (SpFabric *self, const SpTraceEvent *event, guint last, GPtrArray *ways)
{
  g_autoptr (GArray) legs = g_array_new (FALSE, FALSE, sizeof (SpLeg));
  const SpSegment *segment = &g_array_index (event->path, SpSegment, last);
  SpLeg leg = { .chip = segment->chip, .noc = segment->noc };

  g_array_prepend_val (legs, leg);
  while (segment->parent >= 0)
    {
      const SpSegment *parent = &g_array_index (event->path, SpSegment, segment->parent);

      if (parent->chip != segment->chip)
        {
          if (!sp_router_is_stated (parent->end) || !sp_router_is_stated (segment->start)
              || !sp_fabric_add_cable (self, (SpCableEnd){ parent->chip, parent->end },
                                       (SpCableEnd){ segment->chip, segment->start }))
            return FALSE;

          leg = (SpLeg){ parent->chip, parent->noc, parent->end };
          g_array_prepend_val (legs, leg);
        }
      segment = parent;
    }

  return legs->len > 1 && segment->chip == event->chip && add_way (self, legs, ways);
}

static gboolean
find_recorded_ways (SpFabric *self, const SpTraceEvent *event, GPtrArray *ways)
{
  for (guint i = 0; i < event->path->len; i++)
    if ((g_array_index (event->path, SpSegment, i).delivers || i + 1 == event->path->len)
        && !add_recorded_way (self, event, i, ways))
      return FALSE;

  return TRUE;
}

/* The target's own cables stand in where there is no topology. */
static const SpCableEnd *
cross_cable (SpFabric *self, SpCableEnd near)
{
  SpCableEnd far;

  if (follow (self->far_ends, near) == NULL && find_on_target (self->target, near, &far))
    sp_fabric_add_cable (self, near, far);

  return follow (self->far_ends, near);
}

static gboolean
follow_hops (SpFabric *self, const SpTraceEvent *event, GPtrArray *ways)
{
  g_autoptr (GArray) legs = g_array_new (FALSE, FALSE, sizeof (SpLeg));
  SpCableEnd first = { .chip = event->chip };
  const SpCableEnd *exit = sp_fabric_find_exit (self, event, &first.port) ? &first : NULL;
  SpLeg leg = { .chip = event->chip, .noc = event->noc };

  g_array_append_val (legs, leg);
  for (guint hop = 1; hop < event->first_hop + event->n_receivers; hop++)
    {
      const SpCableEnd *arrival = exit != NULL ? cross_cable (self, *exit) : NULL;

      if (arrival == NULL)
        return FALSE;

      g_array_index (legs, SpLeg, hop - 1).exit = exit->port;
      leg = (SpLeg){ .chip = arrival->chip, .noc = event->forwarding_noc };
      g_array_append_val (legs, leg);
      if (hop >= event->first_hop && !add_way (self, legs, ways))
        return FALSE;

      exit = follow (self->forwards, *arrival);
    }

  return event->first_hop > 0 && ways->len > 0;
}

gboolean
sp_fabric_find_exit (const SpFabric *self, const SpTraceEvent *event, SpRouter *exit)
{
  if (event->channel >= 0)
    return sp_target_find_ethernet_tile (&self->target->stated, (guint) event->channel, exit);
  if (event->path->len == 0)
    return FALSE;

  *exit = g_array_index (event->path, SpSegment, 0).end;
  return sp_router_is_stated (*exit);
}

gboolean
sp_fabric_find_ways (SpFabric *self, const SpTraceEvent *event, GPtrArray *ways)
{
  g_ptr_array_set_size (ways, 0);

  return event->path->len > 0 ? find_recorded_ways (self, event, ways) : follow_hops (self, event, ways);
}

static SpTarget *
make_machine (const SpFabric *self, guint n_chips, GError **error)
{
  const SpTarget *target = self->target;
  g_autofree char *name = NULL;
  g_autoptr (SpTargetDraft) draft = NULL;

  for (guint i = 0; i < self->cables->len; i++)
    {
      const SpChipLink *cable = &g_array_index (self->cables, SpChipLink, i);

      n_chips = MAX (n_chips, MAX (cable->chips[0], cable->chips[1]) + 1U);
    }

  name = g_strdup_printf ("%u × %s", n_chips,
                          target->stated.n_chips == 1 ? target->stated.name
                                                      : sp_architecture_of_target (target)->name);
  draft = sp_architecture_new_cluster (target, n_chips, name);
  g_array_append_vals (draft->chip_links, self->cables->data, self->cables->len);
  if (self->positions->len == n_chips)
    g_array_append_vals (draft->chip_positions, self->positions->data, n_chips);

  /* A one-chip target describes every chip. The harvesting of a larger one is another machine's. */
  for (guint i = 0; target->stated.n_chips == 1 && i < n_chips * target->stated.harvested->len; i++)
    {
      SpHarvestedLine line
          = g_array_index (target->stated.harvested, SpHarvestedLine, i % target->stated.harvested->len);

      line.chip = (SpChipId) (i / target->stated.harvested->len);
      g_array_append_val (draft->harvested, line);
    }

  return sp_target_seal (draft, error);
}

SpDocument *
sp_fabric_make_document (const SpFabric *self, SpRecording *recording, GError **error)
{
  const char *name = self->target->stated.name;
  g_autoptr (SpTarget) machine = NULL;
  guint lowest = G_MAXUINT;
  guint highest = 0;

  for (guint i = 0; i < recording->transfers->len; i++)
    {
      const SpTransfer *transfer = recording->transfers->pdata[i];

      lowest = MIN (lowest, MIN (transfer->issuer.chip, transfer->remote_chip));
      highest = MAX (highest, MAX (transfer->issuer.chip, transfer->remote_chip));
    }

  if (self->target->stated.routing != SP_ROUTING_DUAL_TORUS)
    sp_recording_report (recording,
                         _ ("The target “%s” is not a Tenstorrent machine, so recorded memory tiles "
                            "may be taken for tasks. Open the file with no target, and then change the "
                            "target."),
                         name);
  else
    sp_recording_doubt_architecture (recording, self->target);

  if (highest < self->target->stated.n_chips && !self->lacks_cable)
    return sp_recording_to_document (recording, self->target, FALSE, error);

  if (lowest == highest && g_hash_table_size (self->ways) == 0)
    {
      sp_recording_report (recording,
                           _ ("The target “%s” has no chip %u, so the recording is shown on chip 0."), name,
                           highest);
      return sp_recording_to_document (recording, self->target, TRUE, error);
    }

  if (self->target->stated.n_chips > 1)
    sp_recording_report (recording,
                         _ ("The target “%s” lacks chips or cables that were recorded, so "
                            "the recorded ones are used in place of its own."),
                         name);

  machine = make_machine (self, highest + 1, error);
  return machine != NULL ? sp_recording_to_document (recording, machine, FALSE, error) : NULL;
}
