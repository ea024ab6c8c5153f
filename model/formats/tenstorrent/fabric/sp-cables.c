#include "model/formats/tenstorrent/fabric/sp-cables.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"

typedef struct
{
  guint64 key; /* the near end, packed */
  SpCableEnd near;
  SpCableEnd far;
} Cable;

/* Cables by their near ends, in the order first seen. */
typedef struct
{
  GPtrArray *list;
  GHashTable *by_key;
} Index;

struct _SpCables
{
  Index known;   /* each cable from one end and then from the other */
  Index crossed; /* as the first packet to leave by each end stated it */
};

static void
index_init (Index *self)
{
  self->list = g_ptr_array_new_with_free_func (g_free);
  self->by_key = g_hash_table_new (g_int64_hash, g_int64_equal);
}

static void
index_clear (Index *self)
{
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->list);
}

static const Cable *
index_find (const Index *self, SpCableEnd near)
{
  guint64 key = sp_cable_end_pack (near);

  return g_hash_table_lookup (self->by_key, &key);
}

static void
index_add (Index *self, SpCableEnd from, SpCableEnd to)
{
  Cable *cable = g_new (Cable, 1);

  *cable = (Cable){ sp_cable_end_pack (from), from, to };
  g_ptr_array_add (self->list, cable);
  g_hash_table_insert (self->by_key, &cable->key, cable);
}

static gboolean
are_same_end (SpCableEnd a, SpCableEnd b)
{
  return sp_cable_end_pack (a) == sp_cable_end_pack (b);
}

SpCables *
sp_cables_new (void)
{
  SpCables *self = g_new (SpCables, 1);

  index_init (&self->known);
  index_init (&self->crossed);
  return self;
}

void
sp_cables_free (SpCables *self)
{
  index_clear (&self->known);
  index_clear (&self->crossed);
  g_free (self);
}

const SpCableEnd *
sp_cables_follow (const SpCables *self, SpCableEnd near)
{
  const Cable *cable = index_find (&self->known, near);

  return cable != NULL ? &cable->far : NULL;
}

gboolean
sp_cables_add (SpCables *self, SpCableEnd near, SpCableEnd far)
{
  const SpCableEnd *known = sp_cables_follow (self, near);

  if (known != NULL)
    return are_same_end (*known, far);
  if (near.chip == far.chip || sp_cables_follow (self, far) != NULL
      || self->known.list->len == 2 * SP_MAX_CHIP_LINKS)
    return FALSE;

  index_add (&self->known, near, far);
  index_add (&self->known, far, near);
  return TRUE;
}

gboolean
sp_target_follow_cable (const SpTarget *target, SpCableEnd near, SpCableEnd *far)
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

void
sp_cables_note_crossing (SpCables *self, SpCableEnd near, SpCableEnd far, gboolean is_sure)
{
  if (is_sure)
    sp_cables_add (self, near, far);
  if (index_find (&self->crossed, near) == NULL && self->crossed.list->len < 2 * SP_MAX_CHIP_LINKS)
    index_add (&self->crossed, near, far);
}

/* What is believed of the far end of a crossing, best first. */
typedef enum
{
  BELIEF_TARGET,
  BELIEF_BOTH_WAYS,
  BELIEF_AS_STATED,
  BELIEF_WAY_BACK,
  BELIEF_ANY_TILE,
  N_BELIEFS
} Belief;

static void
believe (SpCables *self, const SpTarget *target, const Cable *crossing, Belief belief)
{
  const GArray *tiles = target->stated.tiles[SP_TILE_ETHERNET];
  const Cable *back = index_find (&self->crossed, crossing->far);
  SpCableEnd far = crossing->far;

  if ((belief == BELIEF_TARGET && sp_target_follow_cable (target, crossing->near, &far)
       && far.chip == crossing->far.chip)
      || (belief == BELIEF_BOTH_WAYS && back != NULL && are_same_end (back->far, crossing->near))
      || belief == BELIEF_AS_STATED)
    sp_cables_add (self, crossing->near, far);

  for (guint i = 0; belief >= BELIEF_WAY_BACK && i < tiles->len; i++)
    {
      far.port = g_array_index (tiles, SpRouter, i);
      back = index_find (&self->crossed, far);
      if (belief == BELIEF_WAY_BACK ? back != NULL && back->far.chip == crossing->near.chip : back == NULL)
        sp_cables_add (self, crossing->near, far);
    }
}

static char *
describe_end (SpCableEnd end)
{
  /* Translators: one end of a cable, as in "tile 9-6 of chip 0". */
  return g_strdup_printf (_ ("tile %u-%u of chip %u"), end.port.x, end.port.y, end.chip);
}

static void
report_correction (const Cable *crossing, const SpCableEnd *far, gboolean is_guess, SpRecording *recording)
{
  g_autofree char *from = describe_end (crossing->near);
  g_autofree char *stated = describe_end (crossing->far);
  g_autofree char *to = far != NULL ? describe_end (*far) : NULL;

  if (far == NULL || far->chip != crossing->far.chip)
    sp_recording_report (recording,
                         _ ("A recorded path goes from %s to %s, which the other cables rule out. Such "
                            "packets take the usual route instead."),
                         from, stated);
  else if (is_guess)
    sp_recording_report (recording,
                         _ ("Recorded paths end two cables on %s, so the one from %s is guessed to end on "
                            "%s. Put topology.json beside the trace for the true cables."),
                         stated, from, to);
  else
    sp_recording_report (
        recording,
        _ ("A recorded path goes from %s to %s, but that cable ends on %s. Such arrivals are put right."),
        from, stated, to);
}

void
sp_cables_settle (SpCables *self, const SpTarget *target, SpRecording *recording)
{
  const GPtrArray *crossings = self->crossed.list;
  g_autofree Belief *beliefs = g_new0 (Belief, crossings->len);
  gboolean is_reported[3] = { FALSE };

  for (Belief belief = 0; belief < N_BELIEFS; belief++)
    for (guint i = 0; i < crossings->len; i++)
      if (sp_cables_follow (self, ((Cable *) crossings->pdata[i])->near) == NULL)
        {
          believe (self, target, crossings->pdata[i], belief);
          beliefs[i] = belief;
        }

  for (guint i = 0; i < crossings->len; i++)
    {
      const Cable *crossing = crossings->pdata[i];
      const SpCableEnd *far = sp_cables_follow (self, crossing->near);
      gboolean is_guess = beliefs[i] >= BELIEF_WAY_BACK;
      gboolean *kind = &is_reported[far == NULL || far->chip != crossing->far.chip ? 2 : is_guess];

      if (!*kind && (far == NULL || !are_same_end (*far, crossing->far)))
        {
          report_correction (crossing, far, is_guess, recording);
          *kind = TRUE;
        }
    }
}

static void
report_difference (const Cable *cable, const SpTarget *target, guint n_differing, SpRecording *recording)
{
  g_autofree char *from = describe_end (cable->near);
  g_autofree char *to = describe_end (cable->far);
  SpCableEnd far;
  g_autofree char *instead
      = sp_target_follow_cable (target, cable->near, &far) ? describe_end (far) : g_strdup (_ ("nothing"));

  sp_recording_report (
      recording,
      /* Translators: each %s but the third is as in "tile 9-6 of chip 0"; the last may be "nothing". */
      _ ("The recording has a cable from %s to %s, but the target “%s” joins that tile to %s. Cables that "
         "differ: %u."),
      from, to, target->stated.name, instead, n_differing);
}

gboolean
sp_cables_compare (const SpCables *self, const SpTarget *target, SpRecording *recording)
{
  const Cable *first[2] = { NULL, NULL }; /* that was not crossed, and that was */
  guint n_differing = 0;

  for (guint i = 0; i < self->known.list->len; i += 2)
    {
      const Cable *cable = self->known.list->pdata[i];
      gboolean is_crossed = index_find (&self->crossed, cable->near) != NULL
                            || index_find (&self->crossed, cable->far) != NULL;
      SpCableEnd far;

      if (sp_target_follow_cable (target, cable->near, &far) && are_same_end (far, cable->far))
        continue;

      n_differing++;
      if (first[is_crossed] == NULL)
        first[is_crossed] = cable;
    }

  if (n_differing > 0 && target->stated.n_chips > 1)
    report_difference (first[first[TRUE] != NULL], target, n_differing, recording);

  return first[TRUE] == NULL;
}

GArray *
sp_cables_list (const SpCables *self, const SpArchitecture *architecture)
{
  GArray *links = g_array_new (FALSE, FALSE, sizeof (SpChipLink));

  for (guint i = 0; i < self->known.list->len; i += 2)
    {
      const Cable *cable = self->known.list->pdata[i];
      SpChipLink link = sp_architecture_make_cable (architecture, cable->near, cable->far);

      g_array_append_val (links, link);
    }

  return links;
}
