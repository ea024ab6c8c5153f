/* A mesh graph descriptor: the shape that the fabric makes of the chips. It names no channels or harvesting.
 */
#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/formats/common/sp-file-format.h"
#include "model/formats/tenstorrent/descriptors/sp-architecture.h"
#include "model/io/sp-text-proto.h"

#define MAX_MESH_GRAPH_BYTES (1 << 20)

enum
{
  ROWS,
  COLUMNS,
  N_AXES
};

typedef struct
{
  const SpProtoField *field;
  const SpArchitecture *architecture;
  guint sizes[N_AXES];
  gboolean is_ring[N_AXES];
  guint n_cables; /* between neighbours */
} Mesh;

static const SpProtoField *
require (const SpProtoField *message, const char *name, GError **error)
{
  const SpProtoField *field = sp_proto_field_find (message, name, 0);

  if (message != NULL && field == NULL)
    sp_proto_field_fail (message, error, SP_ERROR_INVALID, _ ("the key “%s” is missing"), name);

  return field;
}

static gboolean
refuse (const SpProtoField *field, const char *expected, GError **error)
{
  g_autofree char *quoted = sp_spelling_quote (field->text);

  return sp_proto_field_fail (field, error, SP_ERROR_INVALID, _ ("%s: expected %s, found %s"), field->name,
                              expected, quoted);
}

static gboolean
read_count (const SpProtoField *field, guint *count, GError **error)
{
  g_autofree char *expected = g_strdup_printf (_ ("a whole number from 1 to %d"), SP_MAX_CHIPS);
  guint64 number = 0;

  if (field == NULL)
    return FALSE;
  if (!g_ascii_string_to_unsigned (field->text, 10, 1, SP_MAX_CHIPS, &number, NULL))
    return refuse (field, expected, error);

  *count = (guint) number;
  return TRUE;
}

/* The one of the root's @list that has the name in @reference, which may be NULL after an error. */
static const SpProtoField *
look_up (const SpProtoField *root, const char *list, const SpProtoField *reference, GError **error)
{
  for (guint i = 0; reference != NULL && i < root->fields->len; i++)
    {
      const SpProtoField *field = root->fields->pdata[i];
      const SpProtoField *name = sp_proto_field_find (field, "name", 0);

      if (g_str_equal (field->name, list) && name != NULL && g_str_equal (name->text, reference->text))
        return field;
    }

  if (reference != NULL)
    refuse (reference, _ ("the name of a descriptor in this file"), error);
  return NULL;
}

static const SpProtoField *
find_mesh (const SpProtoField *root, GError **error)
{
  const SpProtoField *instance = sp_proto_field_find (root, "top_level_instance", 0);

  if (instance == NULL)
    return require (root,
                    sp_proto_field_find (root, "mesh_descriptors", 1) == NULL ? "mesh_descriptors"
                                                                              : "top_level_instance",
                    error);

  for (guint depth = 0; instance != NULL && sp_proto_field_find (instance, "graph", 0) != NULL; depth++)
    {
      const SpProtoField *graph
          = look_up (root, "graph_descriptors",
                     require (sp_proto_field_find (instance, "graph", 0), "graph_descriptor", error), error);

      if (graph != NULL
          && (sp_proto_field_find (graph, "instances", 1) != NULL || depth == SP_TEXT_PROTO_MAX_DEPTH))
        {
          sp_proto_field_fail (
              graph, error, SP_ERROR_UNSUPPORTED,
              _ ("a graph of more than one mesh is not supported; name one mesh in “top_level_instance”"));
          return NULL;
        }
      instance = require (graph, "instances", error);
    }

  return look_up (root, "mesh_descriptors",
                  require (require (instance, "mesh", error), "mesh_descriptor", error), error);
}

static gboolean
read_shape (Mesh *self, const SpProtoField *topology, GError **error)
{
  if (topology == NULL)
    return FALSE;
  if (sp_proto_field_find (topology, "dims", COLUMNS) == NULL
      || sp_proto_field_find (topology, "dims", N_AXES) != NULL)
    return sp_proto_field_fail (topology, error, SP_ERROR_INVALID,
                                _ ("expected two “dims”: rows and columns"));

  for (guint axis = 0; axis < N_AXES; axis++)
    {
      const SpProtoField *type = sp_proto_field_find (topology, "dim_types", axis);

      if (!read_count (sp_proto_field_find (topology, "dims", axis), &self->sizes[axis], error))
        return FALSE;

      self->is_ring[axis] = type != NULL && g_ascii_strcasecmp (type->text, "RING") == 0;
      if (type != NULL && !self->is_ring[axis] && g_ascii_strcasecmp (type->text, "LINE") != 0)
        return refuse (type, _ ("LINE or RING"), error);
    }

  return self->sizes[ROWS] * self->sizes[COLUMNS] <= SP_MAX_CHIPS
         || sp_proto_field_fail (topology, error, SP_ERROR_LIMIT, _ ("expected from 1 to %d chips, found %u"),
                                 SP_MAX_CHIPS, self->sizes[ROWS] * self->sizes[COLUMNS]);
}

static gboolean
read_mesh (Mesh *self, GError **error)
{
  const SpProtoField *arch = require (self->field, "arch", error);

  if (arch == NULL)
    return FALSE;

  self->architecture = sp_architecture_find (arch->text);
  if (self->architecture == NULL)
    return refuse (arch, _ ("WORMHOLE_B0 or BLACKHOLE"), error);

  return read_shape (self, require (self->field, "device_topology", error), error)
         && (self->sizes[ROWS] * self->sizes[COLUMNS] == 1
             || read_count (require (require (self->field, "channels", error), "count", error),
                            &self->n_cables, error));
}

/* The chip to the south or east, or @chip itself if there is none. A ring of two has no cables of its own. */
static guint
find_neighbour (const Mesh *self, guint chip, guint axis)
{
  guint step = axis == ROWS ? self->sizes[COLUMNS] : 1;
  guint place;

  g_assert (step > 0 && self->sizes[axis] > 0);
  place = chip / step % self->sizes[axis];
  if (place + 1 < self->sizes[axis])
    return chip + step;

  return self->is_ring[axis] && self->sizes[axis] > 2 ? chip - place * step : chip;
}

/* Each cable takes the lowest free channel of both its chips. */
static gboolean
add_cables (const Mesh *self, SpTargetDraft *draft, GError **error)
{
  g_autofree guint *n_used = g_new0 (guint, draft->n_chips);

  for (guint i = 0; i < draft->n_chips * N_AXES; i++)
    {
      SpCableEnd near = { .chip = (SpChipId) (i / N_AXES) };
      SpCableEnd far = { .chip = (SpChipId) find_neighbour (self, near.chip, i % N_AXES) };

      for (guint cable = 0; cable < self->n_cables && far.chip != near.chip; cable++)
        {
          SpChipLink link;

          if (!sp_target_find_ethernet_tile (draft, n_used[near.chip]++, &near.port)
              || !sp_target_find_ethernet_tile (draft, n_used[far.chip]++, &far.port))
            return sp_proto_field_fail (
                sp_proto_field_find (self->field, "channels", 0), error, SP_ERROR_INVALID,
                _ ("a chip’s %u Ethernet channels are too few for %u to each neighbour"),
                draft->tiles[SP_TILE_ETHERNET]->len, self->n_cables);

          link = sp_architecture_make_cable (self->architecture, near, far);
          g_array_append_val (draft->chip_links, link);
        }
    }

  return TRUE;
}

static void
report_assumptions (const Mesh *self, GPtrArray *notices)
{
  static const char *const known[] = { "name", "arch", "device_topology", "host_topology", "channels", NULL };

  g_ptr_array_add (
      notices, g_strdup (_ ("A mesh graph gives no chip ids, channels or harvesting. The chips are numbered "
                            "row by row and taken to be whole, and cables take the lowest channels.")));
  for (guint i = 0; i < self->field->fields->len; i++)
    {
      const SpProtoField *field = self->field->fields->pdata[i];

      if (!g_strv_contains (known, field->name))
        {
          g_ptr_array_add (
              notices,
              g_strdup_printf (_ ("The mesh’s “%s”, and any other such field, is not read."), field->name));
          break;
        }
    }
}

static SpTarget *
make_target (const Mesh *self, const char *name, GError **error)
{
  g_autoptr (SpTarget) chip = sp_architecture_load_chip (self->architecture);
  g_autoptr (SpTargetDraft) draft
      = sp_architecture_new_cluster (chip, self->sizes[ROWS] * self->sizes[COLUMNS], name);

  for (guint row = 0; row < self->sizes[ROWS]; row++)
    for (guint column = 0; column < self->sizes[COLUMNS]; column++)
      {
        SpChipPosition position = { (int) column, (int) row };

        g_array_append_val (draft->chip_positions, position);
      }

  return add_cables (self, draft, error) ? sp_target_seal (draft, error) : NULL;
}

static SpTarget *
read_mesh_graph (SpInput *input, GPtrArray *notices, GError **error)
{
  g_autoptr (GBytes) text = sp_input_read_text (input, MAX_MESH_GRAPH_BYTES, error);
  g_autoptr (SpProtoField) root = text != NULL ? sp_text_proto_parse (text, error) : NULL;
  g_autofree char *name = sp_input_dup_stem (input);
  Mesh mesh = { .field = root != NULL ? find_mesh (root, error) : NULL };

  if (mesh.field == NULL || !read_mesh (&mesh, error))
    return NULL;

  if (notices != NULL)
    report_assumptions (&mesh, notices);
  return make_target (&mesh, name, error);
}

static SpMatch
probe_mesh_graph (const SpProbe *probe)
{
  if (sp_probe_matches (probe,
                        "^[ \\t]*(mesh_descriptors|graph_descriptors|top_level_instance)\\s*:?\\s*[{<[]",
                        G_REGEX_MULTILINE))
    return SP_MATCH_STRONG;

  return probe->keys == NULL && sp_input_has_extension (probe->input, ".textproto") ? SP_MATCH_LIKELY
                                                                                    : SP_MATCH_NONE;
}

const SpFileFormat sp_format_mesh_graph = {
  .name = "mesh-graph",
  .description = N_ ("a Tenstorrent mesh graph descriptor"),
  .advice = N_ ("open a workload, then choose this as its target or use --target"),
  .probe = probe_mesh_graph,
  .read_target = read_mesh_graph,
};
