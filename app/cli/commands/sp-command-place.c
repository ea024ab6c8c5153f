#include <glib/gi18n.h>

#include "../sp-command.h"
#include "../sp-wait.h"

/* Numbers are taken as text, so that a bad one gets a message that says what is expected. */
static char *objective_text;
static char *seconds_text;
static char *moves_text;
static char *seed_text;
static char *threads_text;
static gboolean allow_fabric;
static char **keep_texts;
static gboolean is_free;
static gboolean choose_nocs;

static GVariant *
list_options (void)
{
  g_auto (GVariantDict) options = G_VARIANT_DICT_INIT (NULL);
  g_autofree char *keep = keep_texts != NULL ? g_strjoinv (",", keep_texts) : NULL;

  sp_cli_add_option (&options, "objective", objective_text);
  sp_cli_add_option (&options, "seconds", seconds_text);
  sp_cli_add_option (&options, "moves", moves_text);
  sp_cli_add_option (&options, "seed", seed_text);
  sp_cli_add_option (&options, "threads", threads_text);
  /* The library takes "" for an empty list, but here it is a variable that a script did not set. */
  sp_cli_add_option (&options, "keep", g_strcmp0 (keep, "") == 0 ? " " : keep);
  g_variant_dict_insert (&options, "free", "b", is_free);
  g_variant_dict_insert (&options, "allow-fabric", "b", allow_fabric);
  g_variant_dict_insert (&options, "nocs", "b", choose_nocs);
  return g_variant_dict_end (&options);
}

static SpResult *
place (const SpInvocation *invocation, SpDocument *document, GError **error)
{
  SpWait wait = sp_wait_begin ();
  SpResult *result = sp_document_optimize (document, list_options (), wait.cancellable, sp_wait_show_progress,
                                           NULL, error);

  if (sp_wait_end (&wait))
    sp_invocation_note (_ ("interrupted; keeping the best placement so far"));
  if (result == NULL)
    sp_invocation_name_in_error (invocation, error);
  return result;
}

static SpExitStatus
run_command (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (SpResult) result = NULL;

  if (invocation->json && sp_invocation_writes_to_stdout (invocation))
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("--json and “-o -” both write to standard output; give -o a file"));
      return SP_EXIT_FAILED;
    }

  document = sp_invocation_open (invocation, invocation->operands[0], error);
  if (document != NULL
      && sp_invocation_check_output (invocation, document, sp_cli_get_save_format (document), error))
    result = place (invocation, document, error);
  if (result == NULL || !sp_invocation_save (invocation, document, sp_cli_get_save_format (document), error))
    return SP_EXIT_FAILED;

  sp_invocation_keep_notes (invocation, invocation->operands[0], result);
  sp_invocation_note_added_problems (invocation, document);
  sp_invocation_print (invocation, result);
  return SP_EXIT_DONE;
}

/* clang-format off */
static const GOptionEntry entries[] = {
  { "objective", 0, 0, G_OPTION_ARG_STRING, &objective_text,
    N_("What to minimise: cycles (the default), byte-hops, latency or throughput"), N_("NAME") },
  { "seconds", 0, 0, G_OPTION_ARG_STRING, &seconds_text,
    N_("Search for at most this long (default 5)"), "S" },
  { "moves", 0, 0, G_OPTION_ARG_STRING, &moves_text,
    N_("Try this many moves on each thread instead"), "N" },
  { "seed", 0, 0, G_OPTION_ARG_STRING, &seed_text,
    N_("The seed of the search (default 0)"), "N" },
  { "threads", 0, 0, G_OPTION_ARG_STRING, &threads_text,
    N_("Threads to search on (default: the processors, up to 8)"), "N" },
  { "keep", 0, 0, G_OPTION_ARG_STRING_ARRAY, &keep_texts,
    N_("Constrain every group: rectangle, region, one-chip, stay-on-chip, same-on-every-chip"), N_("KIND,…") },
  { "free", 0, 0, G_OPTION_ARG_NONE, &is_free,
    N_("Drop the constraints that a trace implies"), NULL },
  { "allow-fabric", 0, 0, G_OPTION_ARG_NONE, &allow_fabric,
    N_("Let transfers recorded on one chip cross chips"), NULL },
  { "nocs", 0, 0, G_OPTION_ARG_NONE, &choose_nocs,
    N_("Choose the NoC of each flow or stream too"), NULL },
  G_OPTION_ENTRY_NULL,
};

const SpCommand sp_command_place = {
  .name = "place",
  .usage = N_("FILE -o OUT"),
  .summary = N_("Place the tasks automatically"),
  .description = N_("Pinned tasks stay where they are, every rule is kept, and the result is never\n"
                    "worse than a legal FILE. Ctrl+C stops the search and writes the best so far.\n"
                    "The same --moves, --seed and --threads give the same result."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT | SP_TAKES_JSON,
  .options = entries,
  .run = run_command,
};
/* clang-format on */
