/* A recording does not name its kind of chip, and one kind has workers where another has other tiles. */
#include "model/formats/tenstorrent/recording/sp-recording.h"

#include <glib/gi18n-lib.h>

#include "model/formats/tenstorrent/descriptors/sp-architecture.h"

/* What speaks against a kind of chip. */
typedef struct
{
  guint n_strays;        /* ends that are no worker though they issue, or that are nothing at all */
  guint n_lost_memories; /* far ends that are workers, but memory on the rival */
} Misfit;

static Misfit
measure_misfit (const SpRecording *self, const SpTarget *chip, const SpTarget *rival)
{
  Misfit misfit = { 0 };

  for (guint i = 0; i < self->transfers->len; i++)
    {
      const SpTransfer *transfer = self->transfers->pdata[i];
      SpSite site;
      SpTileKind kind;
      guint index;
      guint port;

      misfit.n_strays += !sp_target_find_site (chip, 0, transfer->issuer.core, &site);

      /* A multicast's corners may be any routers. */
      if (transfer->kind == SP_TRANSFER_MULTICAST)
        continue;

      if (sp_target_find_site (chip, 0, transfer->remote, &site))
        misfit.n_lost_memories += sp_target_find_bank (rival, transfer->remote, &index, &port);
      else
        misfit.n_strays += !sp_target_find_bank (chip, transfer->remote, &index, &port)
                           && !sp_target_find_tile (chip, transfer->remote, &kind, &index);
    }

  return misfit;
}

static gboolean
fits_better (const SpRecording *self, const SpArchitecture *candidate, const SpArchitecture *chosen)
{
  g_autoptr (SpTarget) candidate_chip = sp_architecture_load_chip (candidate);
  g_autoptr (SpTarget) chosen_chip = sp_architecture_load_chip (chosen);
  Misfit of_candidate = measure_misfit (self, candidate_chip, chosen_chip);
  Misfit of_chosen = measure_misfit (self, chosen_chip, candidate_chip);

  return of_candidate.n_strays == 0
         && (of_chosen.n_strays > 0 || (of_chosen.n_lost_memories > 0 && of_candidate.n_lost_memories == 0));
}

void
sp_recording_doubt_architecture (SpRecording *self, const SpTarget *target)
{
  const SpArchitecture *chosen = sp_architecture_of_target (target);
  const SpArchitecture *other;

  for (guint i = 0; (other = sp_architecture_get (i)) != NULL; i++)
    if (other != chosen && fits_better (self, other, chosen))
      sp_recording_report (self,
                           _ ("The tasks may be wrong: the recording fits “%s” better than “%s”. Try opening "
                              "it with --target %s."),
                           other->name, target->stated.name, other->name);
}
