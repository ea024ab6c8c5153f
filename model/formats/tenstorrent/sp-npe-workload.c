/* tt-npe's own workload files: transfers with no program order. */
#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/formats/tenstorrent/fabric/sp-fabric.h"

enum
{
  KEY_PACKET_SIZE,
  KEY_PACKETS,
  KEY_SOURCE_X,
  KEY_SOURCE_Y,
  KEY_NOC,
  KEY_X,
  KEY_Y,
  KEY_START_X,
  KEY_START_Y,
  KEY_END_X,
  KEY_END_Y,
  KEY_DEVICE,
  KEY_TYPE
};

static const char *const transfer_keys[] = { "packet_size",    "num_packets", "src_x",       "src_y",
                                             "noc_type",       "dst_x",       "dst_y",       "mcast_start_x",
                                             "mcast_start_y",  "mcast_end_x", "mcast_end_y", "device_id",
                                             "noc_event_type", NULL };

typedef struct
{
  guint64 packet_size;
  guint64 n_packets;
  guint16 coordinates[KEY_END_Y + 1]; /* by key */
  guint8 noc;
  SpChipId chip;
  gboolean is_read;
} Fields;

static void
read_fields (SpJsonReader *json, Fields *fields)
{
  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, transfer_keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_json_skip (json);
    else if (key == KEY_PACKET_SIZE)
      fields->packet_size = sp_json_read_uint (json, G_MAXUINT32);
    else if (key == KEY_PACKETS)
      fields->n_packets = sp_json_read_uint (json, G_MAXUINT32);
    else if (key == KEY_NOC)
      fields->noc = sp_trace_read_noc (json);
    else if (key == KEY_DEVICE)
      fields->chip = sp_trace_read_chip (json);
    else if (key == KEY_TYPE)
      fields->is_read = g_str_has_prefix (sp_json_read_string (json), "READ");
    else
      fields->coordinates[key] = (guint16) sp_json_read_uint (json, SP_NO_COORDINATE - 1);
}

static void
require_keys (SpJsonReader *json, int first, int last)
{
  for (int key = first; key <= last; key++)
    sp_json_require (json, key);
}

/* "src" is always where the data starts, and a rectangle's small corner comes first on both NoCs. */
static SpTransfer
read_transfer (SpJsonReader *json)
{
  Fields fields = { 0 };
  const guint16 *at = fields.coordinates;
  SpTransfer transfer;

  read_fields (json, &fields);
  require_keys (json, KEY_PACKET_SIZE, KEY_NOC);
  transfer = (SpTransfer){
    .issuer = { fields.chip, { at[KEY_SOURCE_X], at[KEY_SOURCE_Y] }, NULL },
    .kind = SP_TRANSFER_WRITE,
    .noc = fields.noc,
    .remote_chip = fields.chip,
    .remote = { at[KEY_X], at[KEY_Y] },
    .bytes = fields.packet_size * fields.n_packets,
    .messages = fields.n_packets,
  };

  if (sp_json_had (json, KEY_START_X))
    {
      require_keys (json, KEY_START_Y, KEY_END_Y);
      transfer.kind = SP_TRANSFER_MULTICAST;
      transfer.remote
          = (SpRouter){ MIN (at[KEY_START_X], at[KEY_END_X]), MIN (at[KEY_START_Y], at[KEY_END_Y]) };
      transfer.remote_end
          = (SpRouter){ MAX (at[KEY_START_X], at[KEY_END_X]), MAX (at[KEY_START_Y], at[KEY_END_Y]) };
      return transfer;
    }

  require_keys (json, KEY_X, KEY_Y);
  if (fields.is_read)
    {
      transfer.kind = SP_TRANSFER_READ;
      transfer.remote = transfer.issuer.core;
      transfer.issuer.core = (SpRouter){ at[KEY_X], at[KEY_Y] };
    }

  return transfer;
}

/* Steps to the value of the object's next member called @keys[0]. */
static gboolean
find_member (SpJsonReader *json, const char *const *keys)
{
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_json_skip (json);
    else
      return TRUE;

  return FALSE;
}

static void
read_transfers (SpJsonReader *json, SpRecording *recording, guint64 *n_empty)
{
  sp_json_begin_array (json);
  while (sp_json_next_element (json))
    {
      SpTransfer transfer = read_transfer (json);
      g_autoptr (GError) error = NULL;

      if (transfer.bytes == 0)
        ++*n_empty;
      else if (!sp_recording_add (recording, &transfer, &error))
        sp_json_fail (json, SP_ERROR_LIMIT, "%s", error->message);
    }
}

static void
read_phases (SpJsonReader *json, SpRecording *recording)
{
  static const char *const keys[] = { "transfers", NULL };
  guint64 n_empty = 0;
  guint64 n_phases = 0;

  sp_json_begin_array (json);
  for (; sp_json_next_element (json); n_phases++)
    {
      sp_json_begin_object (json);
      while (find_member (json, keys))
        read_transfers (json, recording, &n_empty);
      sp_json_require (json, 0);
    }

  if (n_empty > 0)
    sp_recording_report_uncounted (recording, n_empty, "NoC", _ ("no bytes are stated"));
  if (n_phases > 1)
    sp_recording_report (recording,
                         _ ("tt-npe starts all of a workload’s phases at once, so they are costed as one."));
}

static guint64
read_golden_cycles (SpJsonReader *json)
{
  static const char *const keys[] = { "cycles", NULL };
  guint64 cycles = 0;

  sp_json_begin_object (json);
  while (find_member (json, keys))
    cycles = sp_json_read_uint (json, G_MAXUINT64);

  return cycles;
}

static SpDocument *
read_workload (SpJsonReader *json, SpTarget *target, GError **error)
{
  enum
  {
    KEY_PHASES,
    KEY_GOLDEN_RESULT
  };
  static const char *const keys[] = { "phases", "golden_result", NULL };
  g_autoptr (SpRecording) recording = sp_recording_new (FALSE);
  g_autoptr (SpFabric) fabric = NULL;
  SpDocument *document;
  guint64 cycles = 0;

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == KEY_PHASES)
      read_phases (json, recording);
    else if (key == KEY_GOLDEN_RESULT)
      cycles = read_golden_cycles (json);
    else
      sp_json_skip (json);

  sp_json_require (json, KEY_PHASES);
  if (!sp_json_reader_finish (json, error))
    return NULL;

  fabric = sp_fabric_new (target);
  document = sp_fabric_make_document (fabric, recording, error);
  if (document != NULL)
    sp_document_set_measured_cycles (document, cycles);

  return document;
}

static SpDocument *
read_input (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, error);

  return json != NULL ? read_workload (json, target, error) : NULL;
}

static SpMatch
probe_npe_workload (const SpProbe *probe)
{
  return sp_probe_has_key (probe, "phases") || sp_probe_has_key (probe, "golden_result") ? SP_MATCH_LIKELY
                                                                                         : SP_MATCH_NONE;
}

const SpFileFormat sp_format_npe_workload = {
  .name = "npe",
  .description = N_ ("a tt-npe workload"),
  .probe = probe_npe_workload,
  .read = read_input,
};
