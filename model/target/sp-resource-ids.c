#include "model/target/sp-resource-ids.h"

/* An id is CHIP:KIND:A or CHIP:KIND:A-B. */
typedef enum
{
  KIND_EAST,                     /* the links, as SpDirection; A-B is the router that they leave */
  KIND_INJECTION = SP_NORTH + 1, /* the ports, by NoC and then by way; A-B is their router */
  KIND_MEMORY_INJECTION = KIND_INJECTION + 4, /* the same; A is among all banks' ports */
  KIND_BANK = KIND_MEMORY_INJECTION + 4,
  KIND_CABLE, /* A is the far chip, and B counts the cables to it */
} Kind;

static const char *const kinds[] = {
  "east",        "south",      "west",        "north",      "out0", "in0",   "out1", "in1",
  "memory_out0", "memory_in0", "memory_out1", "memory_in1", "bank", "cable", NULL,
};

static gboolean
joins (const SpChipLink *link, guint a, guint b)
{
  return (link->chips[0] == a && link->chips[1] == b) || (link->chips[0] == b && link->chips[1] == a);
}

static char *
name_cable (const SpTarget *target, const SpResource *cable)
{
  guint far = sp_target_get_chip_link (target, cable->index)->chips[1 - cable->side];
  guint n_earlier = 0;

  for (guint link = 0; link < cable->index; link++)
    n_earlier += joins (sp_target_get_chip_link (target, link), cable->chip, far);

  return g_strdup_printf ("%u:%s:%u-%u", cable->chip, kinds[KIND_CABLE], far, n_earlier);
}

char *
sp_resource_get_id (const SpTarget *target, guint32 resource)
{
  const SpResourceLayout *layout = sp_target_get_resources (target);
  SpResource part = sp_resource_decode (target, resource);
  guint port = 2 * part.noc + (part.kind == SP_RESOURCE_EJECTION);

  if (part.kind == SP_RESOURCE_CABLE)
    return name_cable (target, &part);
  if (part.kind == SP_RESOURCE_BANK)
    return g_strdup_printf ("%u:%s:%u", part.chip, kinds[KIND_BANK], part.index);
  if (resource >= layout->first_memory_port)
    return g_strdup_printf ("%u:%s:%u", part.chip, kinds[KIND_MEMORY_INJECTION + port],
                            (resource - layout->first_memory_port) / 2 % sp_target_get_n_bank_ports (target));

  return g_strdup_printf (
      "%u:%s:%u-%u", part.chip,
      kinds[part.kind == SP_RESOURCE_LINK ? (guint) part.direction : KIND_INJECTION + port], part.router.x,
      part.router.y);
}

static guint32
find_cable (const SpTarget *target, guint chip, guint far, guint n_earlier)
{
  for (guint link = 0; link < sp_target_get_n_chip_links (target); link++)
    if (joins (sp_target_get_chip_link (target, link), chip, far) && n_earlier-- == 0)
      return sp_resource_cable (target, link, sp_target_get_chip_link (target, link)->chips[0] != chip);

  return SP_NO_RESOURCE;
}

static guint32
find_on_chip (const SpTarget *target, SpChipId chip, guint kind, SpRouter at)
{
  guint port = (kind - KIND_INJECTION) % 4;

  if (kind == KIND_BANK)
    return at.x < sp_target_get_n_banks (target) ? sp_resource_bank (target, chip, at.x) : SP_NO_RESOURCE;
  if (kind >= KIND_INJECTION && port / 2 >= sp_target_n_nocs (target))
    return SP_NO_RESOURCE;
  if (kind >= KIND_MEMORY_INJECTION)
    return at.x < sp_target_get_n_bank_ports (target)
               ? sp_resource_memory_port (target, chip, at.x, port / 2) + port % 2
               : SP_NO_RESOURCE;
  if (at.x >= sp_target_get_grid_width (target) || at.y >= sp_target_get_grid_height (target))
    return SP_NO_RESOURCE;
  if (kind >= KIND_INJECTION)
    return sp_resource_port (target, chip, at, port / 2) + port % 2;

  return sp_target_is_routed (target) ? sp_resource_link (target, chip, at, kind) : SP_NO_RESOURCE;
}

static gboolean
parse_number (char *text, guint16 *number)
{
  guint64 value = 0;
  gboolean is_number = g_ascii_string_to_unsigned (g_strstrip (text), 10, 0, G_MAXUINT16, &value, NULL);

  *number = (guint16) value;
  return is_number;
}

guint32
sp_resource_from_id (const SpTarget *target, const char *id)
{
  g_auto (GStrv) parts = g_strsplit_set (id, ":-", 4);
  guint n_parts = g_strv_length (parts);
  SpRouter at = { 0 };
  SpChipId chip;
  guint kind = 0;

  if (n_parts < 3 || !parse_number (parts[0], &chip) || !parse_number (parts[2], &at.x)
      || (n_parts > 3 && !parse_number (parts[3], &at.y)))
    return SP_NO_RESOURCE;

  while (kinds[kind] != NULL && g_ascii_strcasecmp (kinds[kind], g_strstrip (parts[1])) != 0)
    kind++;

  if (kinds[kind] == NULL || (n_parts == 3) != (kind >= KIND_MEMORY_INJECTION && kind <= KIND_BANK))
    return SP_NO_RESOURCE;
  if (kind == KIND_CABLE)
    return find_cable (target, chip, at.x, at.y);

  return chip < sp_target_get_n_chips (target) ? find_on_chip (target, chip, kind, at) : SP_NO_RESOURCE;
}
