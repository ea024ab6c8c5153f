#include <glib/gi18n.h>

#include "app/cli/sp-options.h"
#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/generators/sp-generate-matmul.h"

/* 32 by 32 numbers of 16 bits. */
#define TILE_BYTES 2048

static const char *const kinds[] = { "matmul", NULL };

static const char *const sharing_names[] = {
  [SP_SHARING_NONE] = "none",
  [SP_SHARING_PER_CORE_BLOCK] = "per-core-block",
  [SP_SHARING_MULTICAST] = "multicast",
  NULL,
};

enum
{
  OPTION_TILES,
  OPTION_GRID,
  OPTION_SHARING,
  OPTION_CHIPS,
};

static char *tiles_text;
static char *grid_text;
static char *sharing_name;
static char *chips_text;

static const GOptionEntry options[] = {
  [OPTION_TILES] = { "tiles", 0, 0, G_OPTION_ARG_FILENAME, &tiles_text,
                     N_ ("The size of the matmul, in tiles"), "MTxNTxKT" },
  [OPTION_GRID] = { "grid", 0, 0, G_OPTION_ARG_FILENAME, &grid_text, N_ ("The tasks on each chip"), "WxH" },
  [OPTION_SHARING] = { "sharing", 0, 0, G_OPTION_ARG_FILENAME, &sharing_name,
                       N_ ("none, per-core-block or multicast"), "SHARING" },
  [OPTION_CHIPS]
  = { "chips", 0, 0, G_OPTION_ARG_FILENAME, &chips_text, N_ ("Split K over this many chips"), "N" },
  G_OPTION_ENTRY_NULL,
};

/* Reads as many numbers, joined by x, as the option's argument has in --help. */
static gboolean
parse_sizes (const GOptionEntry *option, guint64 max, guint64 *sizes, GError **error)
{
  const char *text = *(const char **) option->arg_data;
  g_auto (GStrv) names = g_strsplit (option->arg_description, "x", -1);
  g_auto (GStrv) parts = NULL;
  g_autofree char *quoted = NULL;
  gboolean valid;

  if (text == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("--%s %s is missing"), option->long_name,
                   option->arg_description);
      return FALSE;
    }

  parts = g_regex_split_simple ("[xX]|×", text, G_REGEX_RAW, 0);
  valid = g_strv_length (parts) == g_strv_length (names);
  for (guint i = 0; valid && parts[i] != NULL; i++)
    valid = g_ascii_string_to_unsigned (g_strstrip (parts[i]), 10, 1, max, &sizes[i], NULL);

  if (!valid)
    {
      quoted = sp_spelling_quote (text);
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("--%s: expected %s, in whole numbers from 1 to %llu, found %s"), option->long_name,
                   option->arg_description, (unsigned long long) max, quoted);
    }
  return valid;
}

static gboolean
parse_shape (SpMatmul *shape, guint *n_chips, GError **error)
{
  guint64 tiles[3] = { 0 };
  guint64 grid[2] = { 0 };
  guint64 chips = 1;
  guint sharing;

  if (!parse_sizes (&options[OPTION_TILES], G_MAXUINT32, tiles, error)
      || !parse_sizes (&options[OPTION_GRID], G_MAXUINT16, grid, error)
      || (chips_text != NULL && !parse_sizes (&options[OPTION_CHIPS], SP_MAX_CHIPS, &chips, error))
      || !sp_options_choose ("--sharing", sharing_name, sharing_names, &sharing, error))
    return FALSE;

  *n_chips = (guint) chips;
  *shape = (SpMatmul){
    .mt = tiles[0],
    .nt = tiles[1],
    .kt = tiles[2],
    .tile_bytes = TILE_BYTES,
    .grid_x = (guint) grid[0],
    .grid_y = (guint) grid[1],
    .sharing = sharing,
  };
  return TRUE;
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpPlacement) placement = NULL;
  g_autoptr (SpDocument) document = NULL;
  SpMatmul shape;
  guint n_chips;
  guint kind;

  if (!sp_options_choose ("new", invocation->operands[0], kinds, &kind, error)
      || !parse_shape (&shape, &n_chips, error))
    return SP_EXIT_FAILED;

  target = invocation->target != NULL ? sp_invocation_load_target (invocation, invocation->target, error)
                                      : sp_target_new_mesh (shape.grid_x, shape.grid_y, n_chips, error);
  placement = target != NULL ? sp_matmul_generate (target, &shape, n_chips, error) : NULL;
  if (placement == NULL)
    return SP_EXIT_FAILED;

  document = sp_document_new_for_placement (placement, NULL);
  return sp_invocation_save (invocation, document, SP_FORMAT_DOCUMENT, error) ? SP_EXIT_DONE : SP_EXIT_FAILED;
}

const SpCommand sp_command_new = {
  .name = "new",
  .usage = N_ ("matmul --tiles MTxNTxKT --grid WxH --sharing SHARING -o OUT"),
  .summary = N_ ("Make a matmul document"),
  .description = N_ ("Without --target, each chip is a mesh of the grid’s size. A tile has 2,048 bytes."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_TAKES_TARGET | SP_NEEDS_OUTPUT,
  .options = options,
  .run = run,
};
