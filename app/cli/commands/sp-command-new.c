#include <glib/gi18n.h>

#include "app/cli/sp-options.h"
#include "model/generators/sp-generator.h"

static JsonObject *given;

static gboolean
keep_option (const char *name, const char *value, gpointer data, GError **error)
{
  json_object_set_string_member (given, name + strspn (name, "-"), value);
  return TRUE;
}

/* Those of all generators, each name once. */
static void
add_options (GArray *entries)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  if (given == NULL)
    given = json_object_new ();

  for (const SpGenerator *const *generator = sp_generators; *generator != NULL; generator++)
    for (const SpGeneratorOption *option = (*generator)->options; option->name != NULL; option++)
      if (g_hash_table_add (names, (char *) option->name))
        g_array_append_vals (entries,
                             &(GOptionEntry){ option->name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
                                              keep_option, option->description, option->value_name },
                             1);
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpDocument) document = NULL;

  if (invocation->target != NULL)
    target = sp_invocation_load_target (invocation, invocation->target, error);
  if (invocation->target == NULL || target != NULL)
    document = sp_generate (invocation->operands[0], given, target, error);

  return document != NULL && sp_invocation_apply_schedule (invocation, document, error)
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
