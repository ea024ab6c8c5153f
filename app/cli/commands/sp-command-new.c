#include <glib/gi18n.h>

#include "../sp-command.h"

static GVariantDict given = G_VARIANT_DICT_INIT (NULL);
static const char *config; /* interned */

static gboolean
keep_option (const char *name, const char *value, gpointer data, GError **error)
{
  if (g_str_equal (name, "--config"))
    config = g_intern_string (value);
  sp_cli_add_option (&given, name + strspn (name, "-"), value);
  return TRUE;
}

/* Interned, as an entry does not own its texts. */
static const char *
get_text (GVariant *option, const char *key)
{
  const char *text = NULL;

  g_variant_lookup (option, key, "&s", &text);
  return g_intern_string (text);
}

/* Those of all generators, each name once. */
static void
add_options (GArray *entries)
{
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);
  g_autoptr (SpResult) listing = sp_list_generators ();
  g_autoptr (GVariant) generators = sp_result_get (listing, "", NULL);

  for (gsize i = 0; i < g_variant_n_children (generators); i++)
    {
      g_autoptr (GVariant) generator = sp_cli_get_element (generators, i);
      g_autoptr (GVariant) options = g_variant_lookup_value (generator, "options", NULL);

      for (gsize j = 0; j < g_variant_n_children (options); j++)
        {
          g_autoptr (GVariant) option = sp_cli_get_element (options, j);
          GOptionEntry entry = { get_text (option, "name"), 0,           G_OPTION_FLAG_FILENAME,
                                 G_OPTION_ARG_CALLBACK,     keep_option, get_text (option, "description"),
                                 get_text (option, "value") };

          if (g_hash_table_add (names, (char *) entry.long_name))
            g_array_append_val (entries, entry);
        }
    }
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpDocument) document = NULL;

  if (invocation->target != NULL)
    target = sp_invocation_load_target (invocation, invocation->target, error);
  if (invocation->target == NULL || target != NULL)
    document = sp_document_generate (invocation->operands[0], g_variant_dict_end (&given), target, error);

  return document != NULL
                 && (config == NULL || sp_invocation_check_inputs_survive (invocation, config, error))
                 && sp_invocation_apply_schedule (invocation, document, error)
                 && sp_invocation_save (invocation, document, SP_FORMAT_DOCUMENT, error)
             ? SP_EXIT_DONE
             : SP_EXIT_FAILED;
}

const SpCommand sp_command_new = {
  .name = "new",
  .usage = N_ ("matmul|transformer -o OUT"),
  .summary = N_ ("Make a document of a matmul, or of a model’s decode step"),
  .description
  = N_ ("A matmul needs --tiles, --grid and --sharing. Without --target, each chip is a mesh of the grid’s "
        "size.\n"
        "A transformer needs --config and --target, and takes --batch, --context and --formats."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_TAKES_TARGET | SP_NEEDS_OUTPUT,
  .add_options = add_options,
  .run = run,
};
