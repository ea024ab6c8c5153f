/* Until August 2025 the profiler wrote the DRAM end of a Wormhole transfer on NoC 1 in that NoC's own
 * numbering, which is mirrored. Such an end looks like a worker or an Ethernet tile, and a file has no
 * version. */
#include "model/formats/tenstorrent/recording/sp-recording.h"

#include <glib/gi18n-lib.h>

#include "model/formats/tenstorrent/descriptors/sp-architecture.h"

#define WIDTH 10
#define HEIGHT 12

/* The DRAM tiles that tt-metal of that time used. */
static const SpRouter memory_tiles[] = {
  { 0, 11 }, { 0, 1 }, { 0, 5 }, { 0, 7 }, { 5, 1 }, { 5, 11 },
  { 5, 2 },  { 5, 9 }, { 5, 8 }, { 5, 3 }, { 5, 5 }, { 5, 7 },
};

/* A bit for each of those whose image is an Ethernet tile: 0-11, 0-5, 5-11 and 5-5. */
#define ETHERNET_IMAGES (1U << 0 | 1U << 2 | 1U << 5 | 1U << 10)

/* What an end is, taken as written. */
typedef enum
{
  END_MEMORY,
  END_ETHERNET,
  END_IDLE_WORKER,
  END_BUSY_WORKER,
  END_OTHER,
  N_ENDS
} End;

/* Of the ends on NoC 1. Pairs are for data and for small transfers, such as headers and signals. */
typedef struct
{
  guint suspects[N_ENDS][2]; /* a bit for each of memory_tiles whose image was met */
  gboolean has_others[N_ENDS][2];
  gboolean has_fabric;
  gboolean has_far_ethernet; /* as the end of a fabric transfer */
} Survey;

static SpRouter
mirror (SpRouter router)
{
  return (SpRouter){ (guint16) (WIDTH - 1 - router.x), (guint16) (HEIGHT - 1 - router.y) };
}

static guint
find_image (SpRouter router)
{
  for (guint i = 0; i < G_N_ELEMENTS (memory_tiles); i++)
    if (sp_router_equal (mirror (memory_tiles[i]), router))
      return 1U << i;

  return 0;
}

static End
classify (const SpRecording *self, const SpTarget *chip, const SpTransfer *transfer)
{
  SpRouter end = transfer->remote;
  SpTileKind kind;
  SpSite site;
  guint index;
  guint port;

  if (transfer->noc != 1 || transfer->kind == SP_TRANSFER_MULTICAST || end.x >= WIDTH || end.y >= HEIGHT)
    return END_OTHER;
  if (sp_target_find_site (chip, 0, end, &site))
    return self->kernels[end.y] >> end.x & 1 ? END_BUSY_WORKER : END_IDLE_WORKER;
  if (sp_target_find_bank (chip, end, &index, &port))
    return END_MEMORY;

  return sp_target_find_tile (chip, end, &kind, &index) && kind == SP_TILE_ETHERNET ? END_ETHERNET
                                                                                    : END_OTHER;
}

/* A header goes to an Ethernet tile of the sender's own chip, never to one beyond a cable. */
static gboolean
is_small (const SpTransfer *transfer, End end)
{
  return transfer->is_small && !(end == END_ETHERNET && transfer->legs != NULL);
}

static Survey
take_survey (const SpRecording *self, const SpTarget *chip)
{
  Survey survey = { 0 };

  for (guint i = 0; i < self->transfers->len; i++)
    {
      const SpTransfer *transfer = self->transfers->pdata[i];
      End end = classify (self, chip, transfer);
      guint image = end != END_OTHER ? find_image (transfer->remote) : 0;

      survey.suspects[end][is_small (transfer, end)] |= image;
      survey.has_others[end][is_small (transfer, end)] |= image == 0;
      survey.has_fabric |= transfer->legs != NULL;
      survey.has_far_ethernet |= transfer->legs != NULL && end == END_ETHERNET && image != 0;
    }

  return survey;
}

static gboolean
has_others (const Survey *survey, End end)
{
  return survey->has_others[end][FALSE] || survey->has_others[end][TRUE];
}

static guint
list_suspects (const Survey *survey, End end)
{
  return survey->suspects[end][FALSE] | survey->suspects[end][TRUE];
}

/* The signs are data on the images that are Ethernet tiles, and workers that are reached, though they run no
 * kernel, only where they are images. An old file needs one of them, and a file of unknown age both, or data
 * on all four such tiles and no other. */
static gboolean
is_mirrored (const Survey *survey, SpProfilerAge age)
{
  guint idle = list_suspects (survey, END_IDLE_WORKER);
  guint workers = idle | list_suspects (survey, END_BUSY_WORKER);
  guint ethernet = survey->suspects[END_ETHERNET][FALSE];

  if (age != SP_PROFILER_OLD)
    return (ethernet != 0 && idle != 0)
           || (ethernet == ETHERNET_IMAGES && workers != 0 && !survey->has_others[END_ETHERNET][FALSE]);
  if (ethernet != 0)
    return workers != 0 || survey->has_far_ethernet
           || !(survey->has_others[END_ETHERNET][FALSE] || survey->has_fabric);

  return (idle & (idle - 1)) != 0 && !has_others (survey, END_IDLE_WORKER);
}

/* An image is in doubt if the recording has like transfers to tiles of its kind that are no images. */
static gboolean
is_in_doubt (const Survey *survey, End end, gboolean small)
{
  if (end == END_ETHERNET)
    return small && (survey->has_fabric || has_others (survey, END_ETHERNET));

  return survey->has_others[END_IDLE_WORKER][small]
         || (end == END_BUSY_WORKER && survey->has_others[END_BUSY_WORKER][small]);
}

static void
put_right (SpRecording *self, const SpTarget *chip, const Survey *survey)
{
  guint64 n_moved = 0;
  guint64 n_left = 0;

  for (guint i = 0; i < self->transfers->len; i++)
    {
      SpTransfer *transfer = self->transfers->pdata[i];
      End end = classify (self, chip, transfer);

      if (end == END_OTHER || find_image (transfer->remote) == 0)
        continue;

      if (!is_in_doubt (survey, end, is_small (transfer, end)))
        {
          transfer->remote = mirror (transfer->remote);
          n_moved += transfer->messages;
        }
      else if (end != END_ETHERNET)
        n_left += transfer->messages;
    }

  if (n_moved > 0)
    sp_recording_report (
        self,
        _ ("Profilers before August 2025 mirrored the DRAM ends of transfers on NoC 1, and this recording "
           "shows the signs. Transfers moved back to their DRAM tiles: %llu."),
        (unsigned long long) n_moved);
  if (n_left > 0)
    sp_recording_report (self,
                         _ ("Some transfers on NoC 1 end at a worker that may be a mirrored DRAM tile. They "
                            "are taken as written: %llu."),
                         (unsigned long long) n_left);
}

void
sp_recording_unmirror_memory (SpRecording *self, const SpTarget *target)
{
  const SpArchitecture *wormhole = sp_architecture_find ("wormhole");
  g_autoptr (SpTarget) chip = NULL;
  Survey survey;

  if (self->age == SP_PROFILER_NEW || target->stated.grid_width != WIDTH
      || target->stated.grid_height != HEIGHT)
    return;

  chip = sp_architecture_load_chip (wormhole);
  survey = take_survey (self, chip);
  if (has_others (&survey, END_MEMORY))
    return;

  if (is_mirrored (&survey, self->age))
    put_right (self, chip, &survey);
  else if (self->age == SP_PROFILER_OLD && list_suspects (&survey, END_IDLE_WORKER) != 0
           && !has_others (&survey, END_IDLE_WORKER))
    sp_recording_report (self, _ ("A worker that runs no kernel is reached on NoC 1. It is taken as written, "
                                  "but profilers before August 2025 recorded a DRAM tile there."));
}
