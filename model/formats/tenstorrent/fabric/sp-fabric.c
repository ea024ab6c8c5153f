#include "model/formats/tenstorrent/fabric/sp-fabric.h"

#include <glib/gi18n-lib.h>

static guint
hash_ways (gconstpointer key)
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
are_same_ways (gconstpointer first, gconstpointer second)
{
  const GArray *a = first;
  const GArray *b = second;

  for (guint i = 0; i < a->len && a->len == b->len; i++)
    if (!sp_leg_equal (&g_array_index (a, SpLeg, i), &g_array_index (b, SpLeg, i)))
      return FALSE;

  return a->len == b->len;
}

SpFabric *
sp_fabric_new (SpTarget *target)
{
  SpFabric *self = g_new0 (SpFabric, 1);

  self->target = sp_architecture_target_or_default (target);
  self->is_chosen = target != NULL;
  self->cables = sp_cables_new ();
  self->positions = g_array_new (FALSE, TRUE, sizeof (SpChipPosition));
  self->channels = g_array_new (FALSE, FALSE, sizeof (SpRouter));
  self->ports = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  self->ways = g_hash_table_new_full (hash_ways, are_same_ways, (GDestroyNotify) g_array_unref, NULL);

  return self;
}

void
sp_fabric_free (SpFabric *self)
{
  sp_target_unref (self->target);
  sp_cables_free (self->cables);
  g_array_unref (self->positions);
  g_array_unref (self->channels);
  g_hash_table_unref (self->ports);
  g_hash_table_unref (self->ways);
  g_free (self);
}

void
sp_fabric_set_architecture (SpFabric *self, const SpArchitecture *architecture)
{
  self->architecture = architecture;
  if (!self->is_chosen && architecture != sp_architecture_of_target (self->target))
    {
      sp_target_unref (self->target);
      self->target = sp_architecture_load_chip (architecture);
    }
}

gboolean
sp_fabric_find_channel (const SpFabric *self, guint channel, SpRouter *tile)
{
  if (self->channels->len == 0)
    return sp_target_find_ethernet_tile (&self->target->stated, channel, tile);

  *tile = channel < self->channels->len ? g_array_index (self->channels, SpRouter, channel) : SP_NO_ROUTER;
  return sp_router_is_stated (*tile);
}

SpFabricPort *
sp_fabric_get_port (SpFabric *self, SpCableEnd end)
{
  guint64 key = sp_cable_end_pack (end);
  SpFabricPort *port = g_hash_table_lookup (self->ports, &key);

  if (port == NULL)
    {
      port = g_new (SpFabricPort, 1);
      *port = (SpFabricPort){ SP_NO_ROUTER,
                              SP_N_HEADINGS,
                              { SP_NO_ROUTER, SP_NO_ROUTER, SP_NO_ROUTER, SP_NO_ROUTER } };
      g_hash_table_insert (self->ports, g_memdup2 (&key, sizeof key), port);
    }

  return port;
}

static SpTarget *
make_machine (const SpFabric *self, guint n_chips, GError **error)
{
  const SpTarget *target = self->target;
  g_autoptr (GArray) cables = sp_cables_list (self->cables, sp_architecture_of_target (target));
  g_autofree char *name = NULL;
  g_autoptr (SpTargetDraft) draft = NULL;

  for (guint i = 0; i < cables->len; i++)
    {
      const SpChipLink *cable = &g_array_index (cables, SpChipLink, i);

      n_chips = MAX (n_chips, MAX (cable->chips[0], cable->chips[1]) + 1U);
    }

  name = g_strdup_printf ("%u × %s", n_chips,
                          target->stated.n_chips == 1 ? target->stated.name
                                                      : sp_architecture_of_target (target)->name);
  draft = sp_architecture_new_cluster (target, n_chips, name);
  g_array_append_vals (draft->chip_links, cables->data, cables->len);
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

static void
check_architecture (const SpFabric *self, SpRecording *recording)
{
  const char *name = self->target->stated.name;

  if (self->target->stated.routing != SP_ROUTING_DUAL_TORUS)
    {
      sp_recording_report (recording,
                           _ ("The target “%s” is not a Tenstorrent machine, so recorded memory tiles "
                              "may be taken for tasks. Open the file with no target, and then change the "
                              "target."),
                           name);
      return;
    }

  if (self->architecture == NULL || self->architecture == sp_architecture_of_target (self->target))
    sp_recording_unmirror_memory (recording, self->target);

  if (self->architecture == NULL)
    sp_recording_doubt_architecture (recording, self->target);
  else if (self->architecture != sp_architecture_of_target (self->target))
    sp_recording_report (
        recording,
        _ ("The tasks may be wrong: the recording is of “%s”, and the target “%s” is another kind of chip."),
        self->architecture->name, name);
}

SpDocument *
sp_fabric_make_document (SpFabric *self, SpRecording *recording, GError **error)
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
      for (guint j = 0; transfer->legs != NULL && j < transfer->legs->len; j++)
        highest = MAX (highest, g_array_index (transfer->legs, SpLeg, j).chip);
    }

  check_architecture (self, recording);
  sp_cables_settle (self->cables, self->target, recording);
  if (sp_cables_compare (self->cables, self->target, recording) && highest < self->target->stated.n_chips)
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
