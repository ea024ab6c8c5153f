#include "model/formats/native/sp-site-json.h"
#include "model/formats/native/sp-target-json.h"

typedef struct
{
  SpJsonWriter *json;
  JsonNode *extras;
  const SpTargetDraft *target;
} Writer;

static void
close_element (Writer *self, const char *list, guint index)
{
  SpScope scope = sp_scope_of_element (list, index);

  sp_extras_close_object (self->extras, scope.text, self->json);
}

static void
write_lines (SpJsonWriter *json, const char *key, const GArray *lines)
{
  sp_json_open_array (json, key, SP_JSON_COMPACT);
  for (guint i = 0; i < lines->len; i++)
    sp_json_write_uint (json, NULL, g_array_index (lines, guint16, i));
  sp_json_close (json);
}

static void
write_routers (SpJsonWriter *json, const char *key, const SpRouter *routers, guint n_routers)
{
  sp_json_open_array (json, key, SP_JSON_COMPACT);
  for (guint i = 0; i < n_routers; i++)
    sp_json_write_router (json, NULL, routers[i]);
  sp_json_close (json);
}

static void
write_grid (Writer *self)
{
  const SpTargetDraft *target = self->target;
  gboolean is_mesh = sp_target_draft_is_plain_mesh (target);

  sp_json_open_object (self->json, is_mesh ? "mesh" : "noc", SP_JSON_COMPACT);
  sp_json_write_uint (self->json, "x", target->grid_width);
  sp_json_write_uint (self->json, "y", target->grid_height);
  if (!is_mesh)
    {
      sp_json_write_string (self->json, "routing", sp_routing_names[target->routing]);
      write_lines (self->json, "columns", target->columns);
      write_lines (self->json, "rows", target->rows);
    }
  sp_extras_close_object (self->extras, "grid", self->json);
}

/* Whether the line at @index belongs in the entry that starts at @first. */
static gboolean
continues_entry (Writer *self, guint first, guint index)
{
  const GArray *lines = self->target->harvested;
  SpScope scope = sp_scope_of_element ("harvested", index);

  return index < lines->len
         && g_array_index (lines, SpHarvestedLine, index).chip
                == g_array_index (lines, SpHarvestedLine, first).chip
         && !sp_extras_have (self->extras, scope.text);
}

/* Returns how many lines the entry has. */
static guint
write_harvested_entry (Writer *self, guint first)
{
  const SpHarvestedLine *lines = (const SpHarvestedLine *) self->target->harvested->data;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint16));
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint16));

  for (guint i = first; i == first || continues_entry (self, first, i); i++)
    g_array_append_val (lines[i].is_row ? rows : columns, lines[i].line);

  sp_json_open_object (self->json, NULL, SP_JSON_COMPACT);
  sp_json_write_uint (self->json, "chip", lines[first].chip);
  if (rows->len > 0)
    write_lines (self->json, "rows", rows);
  if (columns->len > 0)
    write_lines (self->json, "columns", columns);
  close_element (self, "harvested", first);

  return rows->len + columns->len;
}

static void
write_harvested (Writer *self)
{
  if (self->target->harvested->len == 0)
    return;

  sp_json_open_array (self->json, "harvested", SP_JSON_LINES);
  for (guint i = 0; i < self->target->harvested->len;)
    i += write_harvested_entry (self, i);
  sp_json_close (self->json);
}

static void
write_reserved (Writer *self, guint index)
{
  sp_json_open_site (self->json, NULL, g_array_index (self->target->reserved, SpSite, index));
  close_element (self, "reserved", index);
}

static void
write_bank (Writer *self, guint index)
{
  const SpBank *bank = &g_array_index (self->target->banks, SpBank, index);

  sp_json_open_object (self->json, NULL, SP_JSON_COMPACT);
  if (bank->n_ports > 0)
    write_routers (self->json, "ports", &g_array_index (self->target->bank_ports, SpRouter, bank->first_port),
                   bank->n_ports);
  sp_json_write_double (self->json, "bytes_per_cycle", bank->bytes_per_cycle);
  close_element (self, "memories", index);
}

static void
write_chip_link (Writer *self, guint index)
{
  const SpChipLink *link = &g_array_index (self->target->chip_links, SpChipLink, index);

  sp_json_open_object (self->json, NULL, SP_JSON_COMPACT);
  sp_json_write_pair (self->json, "chips", link->chips[0], link->chips[1]);
  if (link->has_ports)
    write_routers (self->json, "ports", link->ports, 2);
  sp_json_write_double (self->json, "bytes_per_cycle", link->bytes_per_cycle);
  sp_json_write_double (self->json, "latency_cycles", link->latency_cycles);
  if (link->is_failed)
    sp_json_write_boolean (self->json, "failed", TRUE);
  close_element (self, "chip_links", index);
}

static void
write_stub (Writer *self, guint index)
{
  const SpStub *stub = &g_array_index (self->target->stubs, SpStub, index);

  sp_json_open_object (self->json, NULL, SP_JSON_COMPACT);
  sp_json_write_uint (self->json, "chip", stub->chip);
  sp_json_write_router (self->json, "port", stub->port);
  close_element (self, "stubs", index);
}

static void
write_chip_position (Writer *self, guint index)
{
  const SpChipPosition *position = &g_array_index (self->target->chip_positions, SpChipPosition, index);

  sp_json_write_pair (self->json, NULL, position->x, position->y);
}

/* An empty list is left out. */
static void
write_list (Writer *self,
            const char *key,
            const GArray *list,
            SpJsonLayout layout,
            void (*write_element) (Writer *, guint))
{
  if (list->len == 0)
    return;

  sp_json_open_array (self->json, key, layout);
  for (guint i = 0; i < list->len; i++)
    write_element (self, i);
  sp_json_close (self->json);
}

static void
write_dispatch_site (Writer *self, guint index)
{
  sp_json_open_site (self->json, NULL, g_array_index (self->target->dispatch, SpSite, index));
  close_element (self, "dispatch", index);
}

static void
write_dispatch (Writer *self)
{
  const SpTargetDraft *target = self->target;

  if (target->dispatch_line != SP_DISPATCH_NO_LINE)
    sp_json_write_string (self->json, "dispatch", sp_dispatch_line_names[target->dispatch_line]);
  else
    write_list (self, "dispatch", target->dispatch, SP_JSON_LINES, write_dispatch_site);

  if (target->ethernet_dispatch != SP_ETHERNET_DISPATCH_NEVER)
    sp_json_write_boolean (self->json, "ethernet_dispatch",
                           target->ethernet_dispatch == SP_ETHERNET_DISPATCH_ON);
}

static void
write_interconnect (Writer *self)
{
  sp_json_open_array (self->json, "interconnect", SP_JSON_COMPACT);
  for (guint bit = 0; bit < SP_N_INTERCONNECTS; bit++)
    if (self->target->interconnect & 1U << bit)
      sp_json_write_string (self->json, NULL, sp_interconnect_names[bit]);
  sp_json_close (self->json);
}

static void
write_tiles (Writer *self)
{
  GArray *const *tiles = self->target->tiles;

  if (tiles[SP_TILE_ETHERNET]->len + tiles[SP_TILE_PCIE]->len + tiles[SP_TILE_MANAGEMENT]->len == 0
      && !sp_extras_have (self->extras, "tiles"))
    return;

  sp_json_open_object (self->json, "tiles", SP_JSON_LINES);
  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    if (tiles[kind]->len > 0)
      write_routers (self->json, sp_tile_kind_names[kind], (const SpRouter *) tiles[kind]->data,
                     tiles[kind]->len);
  sp_extras_close_object (self->extras, "tiles", self->json);
}

static void
write_rates (SpJsonWriter *json, const SpRates *rates)
{
  for (guint i = 0; i < SP_N_RATES; i++)
    if (sp_rates_get (rates, i) != 0
        || (sp_rate_infos[i].version == 1 && sp_rate_infos[i].kind != SP_RATE_OVERRIDE))
      sp_json_write_double (json, sp_rate_infos[i].key, sp_rates_get (rates, i));
}

void
sp_accuracy_write_json (const SpAccuracy *self, SpJsonWriter *json, const char *key)
{
  if (self->n_cases == 0)
    {
      sp_json_write_raw (json, key, "null");
      return;
    }

  sp_json_open_object (json, key, SP_JSON_COMPACT);
  sp_json_write_uint (json, "cases", self->n_cases);
  sp_json_write_double (json, "median", self->median);
  sp_json_write_double (json, "p90", self->p90);
  sp_json_close (json);
}

static void
write_accuracy (Writer *self)
{
  const SpAccuracy *accuracy = self->target->accuracy;
  gboolean has_any = sp_extras_have (self->extras, "held_out_errors");

  for (guint i = 0; i < SP_N_PATTERNS; i++)
    has_any |= accuracy[i].n_cases > 0;
  if (!has_any)
    return;

  sp_json_open_object (self->json, "held_out_errors", SP_JSON_LINES);
  for (guint i = 0; i < SP_N_PATTERNS; i++)
    if (accuracy[i].n_cases > 0)
      sp_accuracy_write_json (&accuracy[i], self->json, sp_pattern_keys[i]);
  sp_extras_close_object (self->extras, "held_out_errors", self->json);
}

void
sp_target_draft_write_json (const SpTargetDraft *self, SpJsonWriter *json, const char *key)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (self->extra);
  Writer writer = { json, extras, self };

  sp_json_open_object (json, key, SP_JSON_LINES);
  if (self->name != NULL)
    sp_json_write_string (json, "name", self->name);
  sp_json_write_uint (json, "chips", self->n_chips);
  if (self->n_switches > 0)
    sp_json_write_uint (json, "switches", self->n_switches);
  write_grid (&writer);
  write_harvested (&writer);
  write_list (&writer, "reserved", self->reserved, SP_JSON_LINES, write_reserved);
  write_dispatch (&writer);
  write_interconnect (&writer);
  sp_json_write_string (json, "network", sp_network_names[self->network]);
  if (self->multicast != SP_MULTICAST_ROUTES)
    sp_json_write_string (json, "multicast", sp_multicast_tree_names[self->multicast]);
  sp_json_write_uint (json, "tasks_per_site", self->tasks_per_site);
  if (self->concurrent_tasks > 1)
    sp_json_write_uint (json, "concurrent_tasks", self->concurrent_tasks);
  if (self->site_memory_bytes > 0)
    sp_json_write_uint (json, "site_memory_bytes", self->site_memory_bytes);
  write_list (&writer, "memories", self->banks, SP_JSON_LINES, write_bank);
  write_tiles (&writer);
  if (self->chip_routing != SP_CHIP_ROUTING_SINGLE)
    sp_json_write_string (json, "chip_routing", sp_chip_routing_names[self->chip_routing]);
  if (self->chip_multicast)
    sp_json_write_boolean (json, "chip_multicast", TRUE);
  write_list (&writer, "chip_links", self->chip_links, SP_JSON_LINES, write_chip_link);
  write_list (&writer, "stubs", self->stubs, SP_JSON_LINES, write_stub);
  write_list (&writer, "chip_positions", self->chip_positions, SP_JSON_COMPACT, write_chip_position);
  if (self->chips_turned)
    sp_json_write_boolean (json, "chips_turned", TRUE);
  write_rates (json, &self->rates);
  write_accuracy (&writer);
  sp_extras_close_object (extras, "", json);
}

void
sp_target_write_json (const SpTarget *self, SpJsonWriter *json, const char *key)
{
  sp_target_draft_write_json (&self->stated, json, key);
}

guint
sp_target_get_version (const SpTarget *self)
{
  const SpTargetDraft *stated = &self->stated;
  gboolean is_plain = stated->multicast == SP_MULTICAST_ROUTES
                      && stated->chip_routing == SP_CHIP_ROUTING_SINGLE && !stated->chip_multicast
                      && stated->n_switches == 0 && stated->concurrent_tasks <= 1
                      && !sp_target_has_dispatch (self);

  for (guint i = 0; i < stated->chip_links->len; i++)
    is_plain = is_plain && !sp_target_get_chip_link (self, i)->is_failed;

  guint version = is_plain ? 1 : 2;

  for (guint i = 0; i < SP_N_RATES; i++)
    if (sp_rates_get (&self->stated.rates, i) != 0)
      version = MAX (version, sp_rate_infos[i].version);

  return version;
}
