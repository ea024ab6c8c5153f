/* The timelines that tt-npe writes for ttnn-visualizer: .npeviz. Their cycles are simulated, and are not
 * read. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/formats/common/sp-file-format.h"
#include "model/formats/tenstorrent/fabric/sp-fabric.h"
#include "model/io/sp-json-tree.h"

#define MAX_SEGMENTS 256

typedef struct
{
  SpChipId chip;
  SpRouter at;
} Place;

/* A list of places, as the rectangle round them. */
typedef struct
{
  guint n_places;
  SpChipId chip;
  SpRouter low;
  SpRouter high;
} Places;

typedef struct
{
  SpJsonReader *json;
  SpRecording *recording;
  SpFabric *fabric;
  guint64 n_transfers;
  guint64 n_lost;
  guint64 n_lists; /* of destinations that are no multicast */
  gboolean has_scatter;

  /* The transfer in hand */
  SpTraceEvent event;
  Places source;
  Places destination;
  GArray *receivers; /* Place: the destination, one by one */
  gboolean has_multicast_segment;
  gboolean is_read;
} Timeline;

/* [device, row, column], or in the older form [row, column]. The first element is next. */
static void
finish_place (SpJsonReader *json, Places *places, GArray *list)
{
  guint16 numbers[3] = { 0 };
  guint n = 0;
  SpRouter at;

  do
    numbers[n++] = (guint16) sp_json_read_uint (json, SP_NO_COORDINATE - 1);
  while (sp_json_next_within (json, n, G_N_ELEMENTS (numbers)));

  if (n < 2 || (n == 3 && numbers[0] >= SP_MAX_CHIPS))
    {
      sp_json_fail (json, SP_ERROR_INVALID, _ ("expected a place: [device, row, column] or [row, column]"));
      return;
    }

  at = (SpRouter){ numbers[n - 1], numbers[n - 2] };
  if (list != NULL)
    g_array_append_vals (list, &(Place){ n == 3 ? numbers[0] : 0, at }, 1);
  if (places->n_places++ == 0)
    *places = (Places){ 1, n == 3 ? numbers[0] : 0, at, at };
  places->low = (SpRouter){ MIN (places->low.x, at.x), MIN (places->low.y, at.y) };
  places->high = (SpRouter){ MAX (places->high.x, at.x), MAX (places->high.y, at.y) };
}

/* One place, or a list of them. Each is added to @list, unless that is NULL. */
static Places
read_places (SpJsonReader *json, GArray *list)
{
  Places places = { .low = SP_NO_ROUTER };

  for (sp_json_begin_array (json); sp_json_next_element (json);)
    if (places.n_places == 0 && sp_json_peek (json) == SP_JSON_NUMBER)
      {
        finish_place (json, &places, list);
        break;
      }
    else if (sp_json_begin_array (json) && sp_json_next_element (json))
      finish_place (json, &places, list);

  return places;
}

static guint8
read_noc (SpJsonReader *json)
{
  static const char *const names[] = { "NOC0", "NOC1", "NOC_0", "NOC_1" };

  return sp_json_read_choice (json, names, G_N_ELEMENTS (names)) % 2;
}

static void
read_segment (Timeline *self)
{
  enum
  {
    KEY_SOURCE,
    KEY_DESTINATION,
    KEY_NOC
  };
  static const char *const keys[] = { "src", "dst", "noc_type", NULL };
  SpJsonReader *json = self->json;
  SpSegment segment = { .parent = -1, .delivers = TRUE, .may_misplace_arrival = TRUE };
  Places start = { 0 };
  Places end = { 0 };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == KEY_SOURCE)
      start = read_places (json, NULL);
    else if (key == KEY_DESTINATION)
      end = read_places (json, NULL);
    else if (key == KEY_NOC)
      segment.noc = read_noc (json);
    else
      sp_json_skip (json);

  for (int key = 0; keys[key] != NULL; key++)
    sp_json_require (json, key);

  segment.chip = start.chip;
  segment.start = start.low;
  segment.end = end.low;
  self->has_multicast_segment |= end.n_places > 1;
  if (self->event.path->len == 0)
    self->event.noc = segment.noc;
  g_array_append_val (self->event.path, segment);
}

/* The older form lists links, as [row, column, "NOC1_WEST"]. */
static void
read_route (Timeline *self)
{
  SpJsonReader *json = self->json;

  for (sp_json_begin_array (json); sp_json_next_within (json, self->event.path->len, MAX_SEGMENTS);)
    if (sp_json_peek (json) == SP_JSON_OBJECT)
      read_segment (self);
    else
      for (sp_json_begin_array (json); sp_json_next_element (json);)
        if (sp_json_peek (json) == SP_JSON_STRING)
          self->event.noc = g_str_has_prefix (sp_json_read_string (json), "NOC1") ? 1 : 0;
        else
          sp_json_skip (json);
}

static gboolean
ends_at_ethernet (const Timeline *self, const SpSegment *segment)
{
  const GArray *tiles = self->fabric->target->stated.tiles[SP_TILE_ETHERNET];

  for (guint i = 0; i < tiles->len; i++)
    if (sp_router_equal (g_array_index (tiles, SpRouter, i), segment->end))
      return TRUE;

  return FALSE;
}

/* A timeline does not say which segment follows which. Those of a chip start together, unless one leads to a
 * multiplexer, and the last of them to end at an Ethernet tile leads to the next chip. */
static int
find_parent (const Timeline *self, const SpSegment *segments, int index)
{
  const SpSegment *before = &segments[index - 1];

  if (before->chip == segments[index].chip)
    return sp_router_equal (before->start, segments[index].start) ? before->parent : index - 1;

  for (int i = index - 1; i >= 0 && segments[i].chip == before->chip; i--)
    if (ends_at_ethernet (self, &segments[i]))
      return i;

  return index - 1;
}

static void
add_transfer (Timeline *self, const SpTransfer *transfer)
{
  g_autoptr (GError) error = NULL;

  if (transfer->bytes > 0 && !sp_recording_add (self->recording, transfer, &error))
    sp_json_fail (self->json, SP_ERROR_LIMIT, "%s", error->message);
}

/* A scatter has several ends on a chip, and a timeline gives only the sum of their sizes. */
static void
add_fabric_transfer (Timeline *self, SpTransfer transfer)
{
  SpSegment *segments = &g_array_index (self->event.path, SpSegment, 0);
  guint n_segments = self->event.path->len;
  guint64 bytes = transfer.bytes;
  SpRouter ends[MAX_SEGMENTS];
  guint n_ends = 0;

  for (guint i = 1; i < n_segments; i++)
    {
      segments[i].parent = find_parent (self, segments, (int) i);
      if (segments[i].parent >= 0)
        segments[segments[i].parent].delivers = FALSE;
    }

  for (guint i = 0; i < n_segments; i++)
    if (segments[i].delivers && segments[i].chip == segments[n_segments - 1].chip
        && sp_router_is_stated (segments[i].end))
      ends[n_ends++] = segments[i].end;

  self->event.chip = transfer.issuer.chip;
  transfer.legs = self->has_multicast_segment || self->destination.n_places > 1
                      ? NULL
                      : sp_fabric_find_ways (self->fabric, &self->event);
  transfer.remote_chip = segments[n_segments - 1].chip;
  self->n_lost += transfer.legs == NULL || n_ends == 0;
  self->has_scatter |= n_ends > 1;
  for (guint i = 0; i < n_ends && transfer.legs != NULL; i++)
    {
      transfer.remote = ends[i];
      transfer.bytes = bytes / n_ends + (i < bytes % n_ends ? 1 : 0);
      add_transfer (self, &transfer);
    }
}

static guint
count_lines (const GArray *lines, guint low, guint high)
{
  guint n = 0;

  for (guint i = 0; i < lines->len; i++)
    n += g_array_index (lines, guint16, i) >= low && g_array_index (lines, guint16, i) <= high;

  return n;
}

/* Harvested ones too, as tt-npe lists them. */
static guint
count_workers (const Timeline *self, SpRouter low, SpRouter high)
{
  const SpTarget *target = self->fabric->target;

  return count_lines (target->stated.columns, low.x, high.x)
         * count_lines (target->stated.rows, low.y, high.y);
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const Place *a = first;
  const Place *b = second;

  return a->chip != b->chip ? a->chip - b->chip : a->at.y != b->at.y ? a->at.y - b->at.y : a->at.x - b->at.x;
}

/* tt-npe writes a multicast as every worker of a rectangle on one chip. The sender need not be listed. */
static gboolean
is_multicast (Timeline *self)
{
  const Places *to = &self->destination;
  const Place *places = &g_array_index (self->receivers, Place, 0);
  Place sender = { self->source.chip, self->source.low };
  gboolean lacks_sender = sender.chip == to->chip && CLAMP (sender.at.x, to->low.x, to->high.x) == sender.at.x
                          && CLAMP (sender.at.y, to->low.y, to->high.y) == sender.at.y
                          && count_workers (self, sender.at, sender.at) > 0;

  g_array_sort (self->receivers, compare_places);
  for (guint i = 0; i < self->receivers->len; i++)
    {
      if (places[i].chip != to->chip || count_workers (self, places[i].at, places[i].at) == 0
          || (i > 0 && compare_places (&places[i - 1], &places[i]) == 0))
        return FALSE;
      lacks_sender &= compare_places (&places[i], &sender) != 0;
    }

  return self->receivers->len + (lacks_sender ? 1 : 0) == count_workers (self, to->low, to->high);
}

static void
add_transfer_to_each (Timeline *self, SpTransfer transfer)
{
  self->n_lists++;
  for (guint i = 0; i < self->receivers->len; i++)
    {
      transfer.remote_chip = g_array_index (self->receivers, Place, i).chip;
      transfer.remote = g_array_index (self->receivers, Place, i).at;
      add_transfer (self, &transfer);
    }
}

/* "src" is where the data starts, for a read too. */
static void
play_transfer (Timeline *self)
{
  const Places *to = &self->destination;
  gboolean is_read = self->is_read && to->n_places == 1;
  const Places *issuer = is_read ? to : &self->source;
  const Places *remote = is_read ? &self->source : to;
  SpTransfer transfer = {
    .issuer = { issuer->chip, issuer->low, NULL },
    .kind = is_read ? SP_TRANSFER_READ : SP_TRANSFER_WRITE,
    .noc = self->event.noc,
    .remote_chip = remote->chip,
    .remote = remote->low,
    .bytes = self->event.remote.bytes,
    .messages = 1,
  };

  if (self->source.n_places != 1 || to->n_places == 0 || transfer.noc == SP_NO_NOC)
    {
      self->n_lost++;
      return;
    }

  sp_recording_note_kernel (self->recording, issuer->low);
  sp_recording_note_size (self->recording, transfer.bytes);
  if (to->n_places > 1 && !is_multicast (self))
    {
      add_transfer_to_each (self, transfer);
      return;
    }

  if (self->event.path->len > 1 && !is_read && to->chip != issuer->chip)
    {
      add_fabric_transfer (self, transfer);
      return;
    }

  if (to->n_places > 1)
    {
      transfer.kind = SP_TRANSFER_MULTICAST;
      transfer.remote_end = to->high;
    }
  add_transfer (self, &transfer);
}

static void
read_transfer (Timeline *self)
{
  enum
  {
    KEY_SOURCE,
    KEY_DESTINATION,
    KEY_BYTES,
    KEY_TYPE,
    KEY_NOC,
    KEY_ROUTE
  };
  static const char *const keys[]
      = { "src", "dst", "total_bytes", "noc_event_type", "noc_type", "route", NULL };
  SpJsonReader *json = self->json;

  self->is_read = FALSE;
  self->has_multicast_segment = FALSE;
  g_array_set_size (self->receivers, 0);
  self->event.noc = SP_NO_NOC;
  g_array_set_size (self->event.path, 0);

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == KEY_SOURCE)
      self->source = read_places (json, NULL);
    else if (key == KEY_DESTINATION)
      self->destination = read_places (json, self->receivers);
    else if (key == KEY_BYTES)
      self->event.remote.bytes = sp_json_read_uint (json, G_MAXUINT64);
    else if (key == KEY_TYPE)
      self->is_read = g_str_has_prefix (sp_json_read_string (json), "READ");
    else if (key == KEY_NOC)
      self->event.noc = read_noc (json);
    else if (key == KEY_ROUTE)
      read_route (self);
    else
      sp_json_skip (json);

  for (int key = KEY_SOURCE; key <= KEY_BYTES; key++)
    sp_json_require (json, key);

  self->n_transfers++;
  if (!sp_json_failed (json))
    play_transfer (self);
}

/* Steps to the value of a top-level key. */
static gboolean
find_key (SpJsonReader *json, const char *wanted)
{
  sp_json_begin_object (json);
  for (const char *key; (key = sp_json_next_key (json)) != NULL; sp_json_skip (json))
    if (g_str_equal (key, wanted))
      return TRUE;

  return FALSE;
}

/* In a pass of its own, as the transfers need it. Faults of syntax are left to the next. */
static gboolean
read_architecture (SpInput *input, SpFabric *fabric, GError **error)
{
  static const char *const keys[] = { "arch", "mesh_device", "device_name" };
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, NULL);
  g_autoptr (JsonNode) info
      = json != NULL && find_key (json, "common_info") ? sp_json_read_tree (json) : NULL;
  const char *arch = sp_json_tree_get_string (sp_json_tree_get_member (info, "arch"));
  g_autofree char *quoted = sp_spelling_quote (arch != NULL ? arch : "");

  for (guint i = 0; i < G_N_ELEMENTS (keys) && fabric->architecture == NULL; i++)
    {
      const char *name = sp_json_tree_get_string (sp_json_tree_get_member (info, keys[i]));

      if (name != NULL && sp_architecture_of_machine (name) != NULL)
        sp_fabric_set_architecture (fabric, sp_architecture_of_machine (name));
    }

  return fabric->architecture != NULL || fabric->is_chosen || arch == NULL
         || sp_invalid (error,
                        _ ("common_info.arch: nothing is known of the architecture %s; give its SoC "
                           "descriptor as the target"),
                        quoted);
}

static gboolean
read_transfers (Timeline *self, GError **error)
{
  SpJsonReader *json = self->json;

  if (find_key (json, "noc_transfers"))
    {
      for (sp_json_begin_array (json); sp_json_next_element (json);)
        read_transfer (self);
      while (sp_json_next_key (json) != NULL)
        sp_json_skip (json);
    }

  return sp_json_reader_finish (json, error)
         && (self->n_transfers > 0
             || sp_invalid (error, _ ("expected a timeline with “noc_transfers”, found none")));
}

static void
report (Timeline *self, SpInput *input)
{
  g_autofree char *stem = sp_input_dup_stem (input);

  sp_recording_report (self->recording, _ ("A timeline has no barriers, processors or measured time, so the "
                                           "estimate is rougher than for its trace."));
  if (self->has_scatter)
    sp_recording_report (
        self->recording,
        _ ("A timeline does not give the sizes of a scatter’s parts, so they are taken to be equal."));
  if (self->n_lists > 0)
    sp_recording_report (self->recording,
                         _ ("Where “dst” lists places that are not the workers of one rectangle on one chip, "
                            "each is taken to get a transfer of its own."));
  if (self->n_lost > 0)
    sp_recording_report_lost (
        self->recording, self->n_lost, "NoC",
        _ ("an end, the NoC or the way between chips is missing, or that way ends in a multicast"));
  if (g_regex_match_simple ("_split_\\d+", stem, 0, 0))
    {
      sp_recording_report (
          self->recording,
          _ ("By its name this is one part of a split timeline, so the figures are a lower bound."));
      self->recording->is_lower_bound = TRUE;
    }
}

static SpDocument *
read_timeline (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (SpRecording) recording = sp_recording_new (FALSE);
  g_autoptr (SpFabric) fabric = sp_fabric_new (target);
  g_autoptr (SpJsonReader) json
      = read_architecture (input, fabric, error) ? sp_input_read_json (input, error) : NULL;
  g_autoptr (GArray) receivers = g_array_new (FALSE, FALSE, sizeof (Place));
  Timeline self = { .json = json, .recording = recording, .fabric = fabric, .receivers = receivers };
  gboolean is_read;

  if (json == NULL)
    return NULL;

  sp_trace_event_init (&self.event);
  is_read = read_transfers (&self, error);
  sp_trace_event_clear (&self.event);
  if (!is_read)
    return NULL;

  report (&self, input);
  return sp_fabric_make_document (fabric, recording, error);
}

static SpMatch
probe_timeline (const SpProbe *probe)
{
  guint n_keys
      = (guint) sp_probe_has_key (probe, "common_info") + (guint) sp_probe_has_key (probe, "noc_transfers");

  return n_keys == 2 ? SP_MATCH_CERTAIN : n_keys == 1 ? SP_MATCH_LIKELY : SP_MATCH_NONE;
}

const SpFileFormat sp_format_timeline = {
  .name = "timeline",
  .description = N_ ("a tt-npe timeline"),
  .probe = probe_timeline,
  .read = read_timeline,
};
