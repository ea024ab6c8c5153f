#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/common/sp-file-format.h"
#include "model/formats/native/sp-site-json.h"
#include "model/formats/native/sp-target-json.h"

#define MAX_LINES (G_MAXUINT16 + 1)

typedef struct
{
  SpJsonReader *json;
  SpExtrasReader *extras;
  SpTargetDraft *draft;
} Reader;

static guint16
read_uint16 (Reader *self)
{
  return (guint16) sp_json_read_uint (self->json, G_MAXUINT16);
}

static void
read_lines (Reader *self, GArray *lines)
{
  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, lines->len, MAX_LINES))
    {
      guint16 line = read_uint16 (self);

      g_array_append_val (lines, line);
    }
}

static void
read_routers (Reader *self, GArray *routers, guint limit)
{
  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, routers->len, limit))
    {
      SpRouter router = sp_json_read_router (self->json);

      g_array_append_val (routers, router);
    }
}

static void
read_mesh (Reader *self)
{
  static const char *const keys[] = { "x", "y", NULL };
  guint size[2] = { 0 };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_extras_keep (self->extras, self->json, "grid", keys);
    else
      size[key] = (guint) sp_json_read_int (self->json, 1, G_MAXUINT16);

  if (sp_json_require (self->json, 0) && sp_json_require (self->json, 1))
    sp_target_draft_set_mesh (self->draft, size[0], size[1]);
}

static void
add_every_line (GArray *lines, guint count)
{
  for (guint16 line = 0; line < (guint16) count; line++)
    g_array_append_val (lines, line);
}

static void
read_noc (Reader *self)
{
  enum
  {
    X,
    Y,
    ROUTING,
    COLUMNS,
    ROWS
  };
  static const char *const keys[] = { "x", "y", "routing", "columns", "rows", NULL };
  SpJsonReader *json = self->json;
  SpTargetDraft *draft = self->draft;

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == X || key == Y)
      *(key == X ? &draft->grid_width : &draft->grid_height)
          = (guint) sp_json_read_int (json, 1, G_MAXUINT16);
    else if (key == ROUTING)
      draft->routing = sp_json_read_choice (json, sp_routing_names, G_N_ELEMENTS (sp_routing_names));
    else if (key == COLUMNS || key == ROWS)
      read_lines (self, key == COLUMNS ? draft->columns : draft->rows);
    else
      sp_extras_keep (self->extras, json, "grid", keys);

  sp_json_require (json, X);
  sp_json_require (json, Y);
  if (!sp_json_had (json, COLUMNS))
    add_every_line (draft->columns, draft->grid_width);
  if (!sp_json_had (json, ROWS))
    add_every_line (draft->rows, draft->grid_height);
}

static void
add_harvested (Reader *self, SpChipId chip, gboolean is_row, const GArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    {
      SpHarvestedLine line = { chip, is_row, g_array_index (lines, guint16, i) };

      g_array_append_val (self->draft->harvested, line);
    }
}

/* Its unknown keys go with its first line, and so an entry that has no lines keeps none. */
static void
read_harvested (Reader *self)
{
  enum
  {
    CHIP,
    ROWS,
    COLUMNS
  };
  static const char *const keys[] = { "chip", "rows", "columns", NULL };
  SpScope scope = sp_scope_of_element ("harvested", self->draft->harvested->len);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint16));
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint16));
  SpChipId chip = 0;

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == CHIP)
      chip = read_uint16 (self);
    else if (key == ROWS || key == COLUMNS)
      read_lines (self, key == ROWS ? rows : columns);
    else
      sp_extras_keep (self->extras, self->json, scope.text, keys);

  if (!sp_json_had (self->json, COLUMNS))
    sp_json_require (self->json, ROWS);
  if (rows->len + columns->len == 0)
    sp_extras_drop (self->extras, scope.text);

  add_harvested (self, chip, TRUE, rows);
  add_harvested (self, chip, FALSE, columns);
}

static void
read_reserved (Reader *self)
{
  SpScope scope = sp_scope_of_element ("reserved", self->draft->reserved->len);
  SpSite site = sp_json_read_site (self->json, self->extras, scope.text);

  g_array_append_val (self->draft->reserved, site);
}

static void
read_bank (Reader *self)
{
  enum
  {
    PORTS,
    RATE
  };
  static const char *const keys[] = { "ports", "bytes_per_cycle", NULL };
  SpScope scope = sp_scope_of_element ("memories", self->draft->banks->len);
  g_autoptr (GArray) ports = g_array_new (FALSE, FALSE, sizeof (SpRouter));
  double rate = SP_DEFAULT_BANK_BYTES_PER_CYCLE;

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == PORTS)
      read_routers (self, ports, SP_MAX_BANK_PORTS);
    else if (key == RATE)
      rate = sp_json_read_double (self->json);
    else
      sp_extras_keep (self->extras, self->json, scope.text, keys);

  sp_target_draft_add_bank (self->draft, (const SpRouter *) ports->data, ports->len, rate);
}

static void
read_link_chips (Reader *self, SpChipLink *link)
{
  int chips[2];

  sp_json_read_pair (self->json, 0, G_MAXUINT16, chips);
  link->chips[0] = (SpChipId) chips[0];
  link->chips[1] = (SpChipId) chips[1];
}

static void
read_link_ports (Reader *self, SpChipLink *link)
{
  guint count = 0;

  sp_json_begin_array (self->json);
  for (; sp_json_next_element (self->json); count++)
    link->ports[count % 2] = sp_json_read_router (self->json);

  link->has_ports = count > 0;
  if (count != 0 && count != 2)
    sp_json_fail (self->json, SP_ERROR_INVALID, _ ("expected a port on each of the two chips, found %u"),
                  count);
}

static void
read_chip_link (Reader *self)
{
  enum
  {
    CHIPS,
    PORTS,
    RATE,
    LATENCY,
    FAILED
  };
  static const char *const keys[] = { "chips", "ports", "bytes_per_cycle", "latency_cycles", "failed", NULL };
  SpScope scope = sp_scope_of_element ("chip_links", self->draft->chip_links->len);
  SpChipLink link = { .bytes_per_cycle = SP_DEFAULT_CHIP_LINK_BYTES_PER_CYCLE,
                      .latency_cycles = SP_DEFAULT_CHIP_LINK_LATENCY_CYCLES };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == CHIPS)
      read_link_chips (self, &link);
    else if (key == PORTS)
      read_link_ports (self, &link);
    else if (key == RATE)
      link.bytes_per_cycle = sp_json_read_double (self->json);
    else if (key == LATENCY)
      link.latency_cycles = sp_json_read_double (self->json);
    else if (key != FAILED)
      sp_extras_keep (self->extras, self->json, scope.text, keys);
    else if (!sp_extras_keep_inner_unless (self->extras, self->json, scope.text, SP_JSON_BOOLEAN, keys))
      link.is_failed = sp_json_read_boolean (self->json);

  sp_json_require (self->json, CHIPS);
  g_array_append_val (self->draft->chip_links, link);
}

static void
read_stub (Reader *self)
{
  enum
  {
    CHIP,
    PORT
  };
  static const char *const keys[] = { "chip", "port", NULL };
  SpScope scope = sp_scope_of_element ("stubs", self->draft->stubs->len);
  SpStub stub = { 0 };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == CHIP)
      stub.chip = read_uint16 (self);
    else if (key == PORT)
      stub.port = sp_json_read_router (self->json);
    else
      sp_extras_keep (self->extras, self->json, scope.text, keys);

  sp_json_require (self->json, PORT);
  g_array_append_val (self->draft->stubs, stub);
}

static void
read_chip_position (Reader *self)
{
  int pair[2];
  SpChipPosition position;

  sp_json_read_pair (self->json, -SP_MAX_CHIPS, SP_MAX_CHIPS, pair);
  position = (SpChipPosition){ pair[0], pair[1] };
  g_array_append_val (self->draft->chip_positions, position);
}

/* @read_element appends to @list. */
static void
read_list (Reader *self, const GArray *list, guint limit, void (*read_element) (Reader *))
{
  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, list->len, limit))
    read_element (self);
}

static void
read_tiles (Reader *self)
{
  static const char *const keys[] = {
    [SP_TILE_ETHERNET] = "ethernet", [SP_TILE_PCIE] = "pcie", [SP_TILE_MANAGEMENT] = "management", NULL
  };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_extras_keep (self->extras, self->json, "tiles", keys);
    else
      read_routers (self, self->draft->tiles[key], G_MAXUINT16);
}

static void
read_interconnect (Reader *self)
{
  self->draft->interconnect = 0;
  sp_json_begin_array (self->json);
  while (sp_json_next_element (self->json))
    self->draft->interconnect
        |= 1U << sp_json_read_choice (self->json, sp_interconnect_names, SP_N_INTERCONNECTS);
}

enum
{
  KEY_NAME,
  KEY_CHIPS,
  KEY_MESH,
  KEY_NOC,
  KEY_HARVESTED,
  KEY_RESERVED,
  KEY_INTERCONNECT,
  KEY_NETWORK,
  KEY_TASKS_PER_SITE,
  KEY_SITE_MEMORY_BYTES,
  KEY_MEMORIES,
  KEY_TILES,
  KEY_CHIP_LINKS,
  KEY_STUBS,
  KEY_CHIP_POSITIONS,
  KEY_DESCRIPTION,
  KEY_SOURCES,
  KEY_MULTICAST,
  KEY_ACCURACY,
  KEY_SWITCHES,
  KEY_CHIP_ROUTING,
  KEY_CHIP_MULTICAST,
  KEY_CHIPS_TURNED,
  KEY_CONCURRENT_TASKS,
  KEY_DISPATCH,
  KEY_ETHERNET_DISPATCH,
  KEY_FIRST_RATE,
};

#define RATE_KEY(key, kind, version) #key,

static const char *const target_keys[] = {
  [KEY_NAME] = "name",
  [KEY_CHIPS] = "chips",
  [KEY_MESH] = "mesh",
  [KEY_NOC] = "noc",
  [KEY_HARVESTED] = "harvested",
  [KEY_RESERVED] = "reserved",
  [KEY_INTERCONNECT] = "interconnect",
  [KEY_NETWORK] = "network",
  [KEY_TASKS_PER_SITE] = "tasks_per_site",
  [KEY_SITE_MEMORY_BYTES] = "site_memory_bytes",
  [KEY_MEMORIES] = "memories",
  [KEY_TILES] = "tiles",
  [KEY_CHIP_LINKS] = "chip_links",
  [KEY_STUBS] = "stubs",
  [KEY_CHIP_POSITIONS] = "chip_positions",
  [KEY_DESCRIPTION] = "description",
  [KEY_SOURCES] = "sources",
  [KEY_MULTICAST] = "multicast",
  [KEY_ACCURACY] = "held_out_errors",
  [KEY_SWITCHES] = "switches",
  [KEY_CHIP_ROUTING] = "chip_routing",
  [KEY_CHIP_MULTICAST] = "chip_multicast",
  [KEY_CHIPS_TURNED] = "chips_turned",
  [KEY_CONCURRENT_TASKS] = "concurrent_tasks",
  [KEY_DISPATCH] = "dispatch",
  [KEY_ETHERNET_DISPATCH] = "ethernet_dispatch",
  SP_RATES (RATE_KEY) NULL,
};

G_STATIC_ASSERT (G_N_ELEMENTS (target_keys) <= 128); /* what sp_json_next_member() allows */

static void
read_rate (Reader *self, guint index)
{
  if (sp_rate_infos[index].version == 1
      || !sp_extras_keep_unless (self->extras, self->json, SP_JSON_NUMBER, target_keys))
    sp_rates_set (&self->draft->rates, index, sp_json_read_double (self->json));
}

static void
read_errors (SpJsonReader *json, SpAccuracy *accuracy)
{
  enum
  {
    CASES,
    MEDIAN,
    P90
  };
  static const char *const keys[] = { "cases", "median", "p90", NULL };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == CASES)
      accuracy->n_cases = (guint) sp_json_read_uint (json, G_MAXUINT);
    else if (key != SP_JSON_UNKNOWN_KEY)
      *(key == MEDIAN ? &accuracy->median : &accuracy->p90) = sp_json_read_double (json);
    else
      sp_json_skip (json);

  for (int key = CASES; key <= P90; key++)
    sp_json_require (json, key);
  if (accuracy->median < 0 || accuracy->p90 < 0)
    sp_json_fail (json, SP_ERROR_INVALID, _ ("an error in per cent cannot be negative"));
}

static void
read_accuracy (Reader *self)
{
  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, sp_pattern_keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_extras_keep (self->extras, self->json, "held_out_errors", sp_pattern_keys);
    else
      read_errors (self->json, &self->draft->accuracy[key]);
}

static void
read_dispatch_site (Reader *self)
{
  SpScope scope = sp_scope_of_element ("dispatch", self->draft->dispatch->len);
  SpSite site = sp_json_read_site (self->json, self->extras, scope.text);

  g_array_append_val (self->draft->dispatch, site);
}

static void
read_dispatch (Reader *self)
{
  if (sp_extras_keep_if_old (self->extras, self->json, ""))
    return;

  if (sp_json_peek (self->json) == SP_JSON_STRING)
    self->draft->dispatch_line = 1 + sp_json_read_choice (self->json, sp_dispatch_line_names + 1, 2);
  else if (!sp_extras_keep_unless (self->extras, self->json, SP_JSON_ARRAY, target_keys))
    read_list (self, self->draft->dispatch, SP_MAX_ROUTERS, read_dispatch_site);
}

static void
read_grid (Reader *self, int key)
{
  if (self->draft->grid_width > 0)
    sp_json_fail (self->json, SP_ERROR_INVALID, _ ("a target has either “mesh” or “noc”, but this has both"));
  else if (key == KEY_MESH)
    read_mesh (self);
  else
    read_noc (self);
}

static void
read_member (Reader *self, int key)
{
  SpJsonReader *json = self->json;
  SpTargetDraft *draft = self->draft;

  switch (key)
    {
    case KEY_NAME:
      g_free (draft->name);
      draft->name = g_strdup (sp_json_read_string (json));
      break;
    case KEY_CHIPS:
      draft->n_chips = (guint) sp_json_read_int (json, 1, G_MAXINT);
      break;
    case KEY_MESH:
    case KEY_NOC:
      read_grid (self, key);
      break;
    case KEY_HARVESTED:
      read_list (self, draft->harvested, SP_MAX_ROUTERS, read_harvested);
      break;
    case KEY_RESERVED:
      read_list (self, draft->reserved, SP_MAX_ROUTERS, read_reserved);
      break;
    case KEY_INTERCONNECT:
      read_interconnect (self);
      break;
    case KEY_NETWORK:
      draft->network = sp_json_read_choice (json, sp_network_names, G_N_ELEMENTS (sp_network_names));
      break;
    case KEY_TASKS_PER_SITE:
      draft->tasks_per_site = (guint) sp_json_read_int (json, 1, G_MAXINT);
      break;
    case KEY_SITE_MEMORY_BYTES:
      draft->site_memory_bytes = sp_json_skip_null (json) ? 0 : sp_json_read_uint (json, G_MAXUINT64);
      break;
    case KEY_MEMORIES:
      read_list (self, draft->banks, SP_MAX_BANKS, read_bank);
      break;
    case KEY_TILES:
      read_tiles (self);
      break;
    case KEY_CHIP_LINKS:
      read_list (self, draft->chip_links, SP_MAX_CHIP_LINKS, read_chip_link);
      break;
    case KEY_STUBS:
      read_list (self, draft->stubs, SP_MAX_CHIP_LINKS, read_stub);
      break;
    case KEY_CHIP_POSITIONS:
      read_list (self, draft->chip_positions, SP_MAX_CHIPS, read_chip_position);
      break;
    case KEY_MULTICAST:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_STRING, target_keys))
        draft->multicast
            = sp_json_read_choice (json, sp_multicast_tree_names, G_N_ELEMENTS (sp_multicast_tree_names));
      break;
    case KEY_ACCURACY:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_OBJECT, target_keys))
        read_accuracy (self);
      break;
    case KEY_SWITCHES:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_NUMBER, target_keys))
        draft->n_switches = (guint) sp_json_read_uint (json, SP_MAX_SWITCHES);
      break;
    case KEY_CHIP_ROUTING:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_STRING, target_keys))
        draft->chip_routing
            = sp_json_read_choice (json, sp_chip_routing_names, G_N_ELEMENTS (sp_chip_routing_names));
      break;
    case KEY_CHIP_MULTICAST:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_BOOLEAN, target_keys))
        draft->chip_multicast = sp_json_read_boolean (json);
      break;
    case KEY_CHIPS_TURNED:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_BOOLEAN, target_keys))
        draft->chips_turned = sp_json_read_boolean (json);
      break;
    case KEY_CONCURRENT_TASKS:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_NUMBER, target_keys))
        draft->concurrent_tasks = (guint) sp_json_read_int (json, 1, G_MAXINT);
      break;
    case KEY_DISPATCH:
      read_dispatch (self);
      break;
    case KEY_ETHERNET_DISPATCH:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_BOOLEAN, target_keys))
        draft->ethernet_dispatch = SP_ETHERNET_DISPATCH_OFF + (sp_json_read_boolean (json) != FALSE);
      break;
    case KEY_DESCRIPTION:
    case KEY_SOURCES:
    case SP_JSON_UNKNOWN_KEY:
      sp_extras_keep (self->extras, json, "", target_keys);
      break;
    default:
      read_rate (self, key - KEY_FIRST_RATE);
    }
}

SpTarget *
sp_target_read_json (SpJsonReader *json, SpExtrasReader *extras)
{
  g_autoptr (SpTargetDraft) draft = sp_target_draft_new ();
  g_autoptr (GError) error = NULL;
  Reader self = { json, extras, draft };
  SpTarget *target;

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, target_keys, &key);)
    read_member (&self, key);

  if (!sp_json_had (json, KEY_NOC) && !sp_json_require (json, KEY_MESH))
    return NULL;

  draft->extra = sp_extras_take (extras);
  target = sp_target_seal (draft, &error);
  if (target == NULL)
    sp_json_fail_within (json, error);

  return target;
}

SpTarget *
sp_target_read_file (SpInput *input, GPtrArray *notices, GError **error)
{
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, error);
  g_autoptr (SpExtrasReader) extras = sp_extras_reader_new (notices);
  g_autoptr (SpTarget) target = json != NULL ? sp_target_read_json (json, extras) : NULL;

  return json != NULL && sp_json_reader_finish (json, error) ? g_steal_pointer (&target) : NULL;
}

static SpMatch
probe_target (const SpProbe *probe)
{
  return sp_probe_has_key (probe, "mesh") || sp_probe_has_key (probe, "noc") ? SP_MATCH_WEAK
                                                                             : sp_probe_any_object (probe);
}

const SpFileFormat sp_format_target = {
  .name = "target",
  .description = N_ ("a target file"),
  .advice = N_ ("open a workload, then choose this as its target or use --target"),
  .probe = probe_target,
  .read_target = sp_target_read_file,
};
