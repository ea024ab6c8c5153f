#include "model/workload/sp-fixture-text.h"

#include "model/target/sp-target-private.h"

char *
sp_fixture_format (SpEndpoint fixture)
{
  gboolean is_memory = fixture.kind == SP_ENDPOINT_MEMORY;
  GString *text = g_string_new (is_memory ? "memory" : sp_tile_kind_names[fixture.port]);

  if (!sp_endpoint_is_interleaved (fixture))
    g_string_append_printf (text, " %u", fixture.index);
  if (is_memory && fixture.port > 0)
    g_string_append_printf (text, " port %u", fixture.port);
  if (fixture.chip != SP_LOCAL_CHIP)
    g_string_append_printf (text, " on chip %u", fixture.chip);

  return g_string_free (text, FALSE);
}

/* Leaves @number as it is if that part was left out. */
static gboolean
take_number (const GMatchInfo *match, const char *part, guint64 max, guint64 *number)
{
  g_autofree char *digits = g_match_info_fetch_named (match, part);

  return digits == NULL || *digits == '\0' || g_ascii_string_to_unsigned (digits, 10, 0, max, number, NULL);
}

gboolean
sp_fixture_parse (const char *text, SpEndpoint *fixture)
{
  g_autoptr (GRegex) regex
      = g_regex_new ("^(?<kind>[a-z]+)(?: +all| *(?<index>[0-9]+))?"
                     "(?: +port *(?<port>[0-9]+))?(?: +(?:on +)?chip *(?<chip>[0-9]+))?$",
                     G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *kind = NULL;
  guint64 index = SP_ALL_BANKS;
  guint64 port = 0;
  guint64 chip = SP_LOCAL_CHIP;

  if (!g_regex_match (regex, text, 0, &match) || !take_number (match, "index", SP_ALL_BANKS - 1, &index)
      || !take_number (match, "port", G_MAXUINT8, &port)
      || !take_number (match, "chip", SP_LOCAL_CHIP - 1, &chip))
    return FALSE;

  kind = g_match_info_fetch_named (match, "kind");
  for (guint8 tile = 0; tile < SP_N_TILE_KINDS; tile++)
    if (g_ascii_strcasecmp (kind, sp_tile_kind_names[tile]) == 0)
      {
        *fixture = (SpEndpoint){ (guint32) index, (SpChipId) chip, tile, SP_ENDPOINT_TILE };
        return index != SP_ALL_BANKS && port == 0;
      }

  *fixture = sp_endpoint_memory ((guint32) index, (guint8) port, (SpChipId) chip);
  return g_ascii_strcasecmp (kind, "memory") == 0;
}
