#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/target/sp-target-edit.h"
#include "model/target/sp-target-lists.h"

/* It is saved in files, so it is not translated. */
#define EDITED " (edited)"

/* New chips lose the lines that chip 0 has lost. */
static void
extend_harvesting (SpTargetDraft *draft, guint n_chips)
{
  g_autoptr (GArray) old = g_array_copy (draft->harvested);
  g_autofree guint8 *goes = g_new0 (guint8, old->len + 1);
  const SpHarvestedLine *lines = (const SpHarvestedLine *) old->data;

  for (guint i = 0; i < old->len; i++)
    goes[i] = lines[i].chip >= n_chips;
  sp_target_draft_remove (draft, draft->harvested, goes);

  for (guint i = 0; i < old->len; i++)
    for (guint chip = draft->n_chips; lines[i].chip == 0 && chip < n_chips; chip++)
      {
        SpHarvestedLine lost = { (SpChipId) chip, lines[i].is_row, lines[i].line };

        g_array_append_val (draft->harvested, lost);
      }
}

static void
drop_sites_beyond (SpTargetDraft *draft, GArray *sites, guint width, guint height, guint n_chips)
{
  g_autofree guint8 *goes = g_new0 (guint8, sites->len + 1);

  for (guint i = 0; i < sites->len; i++)
    {
      SpSite site = g_array_index (sites, SpSite, i);

      goes[i] = site.x >= width || site.y >= height || site.chip >= n_chips;
    }

  sp_target_draft_remove (draft, sites, goes);
}

static void
drop_reserved_beyond (SpTargetDraft *draft, guint width, guint height, guint n_chips)
{
  drop_sites_beyond (draft, draft->reserved, width, height, n_chips);
  drop_sites_beyond (draft, draft->dispatch, width, height, n_chips);
}

/* What is stated of each chip, apart from its cables. */
static gboolean
prepare_chips (SpTargetDraft *draft, guint n_chips, GError **error)
{
  if (n_chips == 0 || n_chips > SP_MAX_CHIPS)
    return sp_past_limit (error, _ ("chips: found %u, expected from 1 to the limit of %u"), n_chips,
                          SP_MAX_CHIPS);

  extend_harvesting (draft, n_chips);
  drop_reserved_beyond (draft, G_MAXUINT, G_MAXUINT, n_chips);
  return TRUE;
}

gboolean
sp_target_draft_set_wiring (SpTargetDraft *draft, SpWiring wiring, GError **error)
{
  g_return_val_if_fail (wiring.topology != SP_TOPOLOGY_OTHER, FALSE);

  if (!prepare_chips (draft, wiring.n_chips, error))
    return FALSE;

  sp_wiring_replace (draft, wiring);
  return TRUE;
}

gboolean
sp_target_draft_set_chips (SpTargetDraft *draft, guint n_chips, SpTopology topology, GError **error)
{
  return sp_target_draft_set_wiring (draft, (SpWiring){ topology, n_chips, 0 }, error);
}

gboolean
sp_target_draft_set_n_chips (SpTargetDraft *draft, guint n_chips, GError **error)
{
  if (!prepare_chips (draft, n_chips, error))
    return FALSE;

  sp_wiring_adjust (draft, n_chips, sp_wiring_guess (draft).topology);
  return TRUE;
}

SpTargetDraft *
sp_target_edit_variant (const SpTarget *self)
{
  SpTargetDraft *draft = sp_target_edit (self);
  const char *name = sp_target_get_name (self);

  if (name != NULL && !g_str_has_suffix (name, EDITED))
    {
      g_free (draft->name);
      draft->name = g_strconcat (name, EDITED, NULL);
    }

  return draft;
}

/* A plain mesh is stretched: what was on an edge stays on that edge, and the middle in the middle. */
static guint16
stretch (guint16 position, guint old_size, guint new_size)
{
  if (position > 0 && position == old_size - 1)
    return (guint16) (new_size - 1);

  return (guint16) (position == old_size / 2 && position > 0 ? new_size / 2 : position * new_size / old_size);
}

static void
stretch_routers (const SpTargetDraft *draft, SpRouter *routers, guint count, guint width, guint height)
{
  for (guint i = 0; i < count; i++)
    routers[i] = (SpRouter){ stretch (routers[i].x, draft->grid_width, width),
                             stretch (routers[i].y, draft->grid_height, height) };
}

static void
resize_plain_mesh (SpTargetDraft *draft, guint width, guint height)
{
  stretch_routers (draft, (SpRouter *) draft->bank_ports->data, draft->bank_ports->len, width, height);
  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    stretch_routers (draft, (SpRouter *) draft->tiles[kind]->data, draft->tiles[kind]->len, width, height);
  for (guint i = 0; i < draft->chip_links->len; i++)
    stretch_routers (draft, g_array_index (draft->chip_links, SpChipLink, i).ports, 2, width, height);
  for (guint i = 0; i < draft->stubs->len; i++)
    stretch_routers (draft, &g_array_index (draft->stubs, SpStub, i).port, 1, width, height);

  sp_target_draft_set_mesh (draft, width, height);
}

/* A physical grid keeps its routers and tiles: it loses its last lines of sites, or gains some at its end. */
static void
resize_lines (GArray *lines, guint *grid_size, guint count)
{
  if (lines->len > count)
    g_array_set_size (lines, count);

  while (lines->len < count)
    {
      guint16 line = (guint16) (g_array_index (lines, guint16, lines->len - 1) + 1);

      g_array_append_val (lines, line);
      *grid_size = MAX (*grid_size, line + 1U);
    }
}

static void
drop_harvesting (SpTargetDraft *draft, gboolean of_rows)
{
  g_autofree guint8 *goes = g_new0 (guint8, draft->harvested->len + 1);

  for (guint i = 0; i < draft->harvested->len; i++)
    goes[i] = !g_array_index (draft->harvested, SpHarvestedLine, i).is_row == !of_rows;

  sp_target_draft_remove (draft, draft->harvested, goes);
}

static gboolean
resize (SpTargetDraft *draft, gboolean is_height, guint size, GError **error)
{
  guint width = is_height ? draft->columns->len : size;
  guint height = is_height ? size : draft->rows->len;

  if (size == 0 || size > G_MAXUINT16)
    return sp_invalid (error, _ ("mesh: found %u × %u, expected from 1 to 65535 a side"), width, height);

  drop_harvesting (draft, is_height);
  drop_reserved_beyond (draft, width, height, draft->n_chips);

  if (sp_target_draft_is_plain_mesh (draft))
    resize_plain_mesh (draft, width, height);
  else
    {
      resize_lines (draft->columns, &draft->grid_width, width);
      resize_lines (draft->rows, &draft->grid_height, height);
    }

  return TRUE;
}

gboolean
sp_target_draft_set_width (SpTargetDraft *draft, guint width, GError **error)
{
  return resize (draft, FALSE, width, error);
}

gboolean
sp_target_draft_set_height (SpTargetDraft *draft, guint height, GError **error)
{
  return resize (draft, TRUE, height, error);
}

static char *
spell_shorthand (guint width, guint height, SpWiring wiring)
{
  if (wiring.topology == SP_TOPOLOGY_LINE)
    return wiring.n_chips == 1 ? g_strdup_printf ("mesh:%ux%u", width, height)
                               : g_strdup_printf ("mesh:%ux%u:%u", width, height, wiring.n_chips);
  if (wiring.columns == 0)
    return g_strdup_printf ("mesh:%ux%u:%s:%u", width, height,
                            wiring.topology == SP_TOPOLOGY_RING ? "ring" : "switch", wiring.n_chips);

  return g_strdup_printf ("mesh:%ux%u:%s:%ux%u", width, height,
                          wiring.topology == SP_TOPOLOGY_GRID ? "grid" : "torus", wiring.columns,
                          wiring.n_chips / wiring.columns);
}

SpTarget *
sp_target_new_wired (guint width, guint height, SpWiring wiring, GError **error)
{
  g_autoptr (SpTargetDraft) draft = sp_target_draft_new ();
  SpTarget *self;

  sp_target_draft_set_mesh (draft, width, height);
  if (wiring.topology != SP_TOPOLOGY_LINE)
    draft->chip_routing = SP_CHIP_ROUTING_BALANCED;

  self = sp_target_draft_set_wiring (draft, wiring, error) ? sp_target_seal (draft, error) : NULL;
  if (self == NULL)
    return NULL;

  self->shorthand = spell_shorthand (width, height, wiring);
  self->stated.name = g_strdup (self->shorthand);
  return self;
}

SpTarget *
sp_target_new_mesh (guint width, guint height, guint n_chips, GError **error)
{
  return sp_target_new_wired (width, height, (SpWiring){ SP_TOPOLOGY_LINE, n_chips, 0 }, error);
}
