#include "sp-options.h"

#include <glib/gi18n.h>

#include "sp-unknown-word.h"

typedef struct
{
  SpSharedOptions needs;
  GOptionEntry entry;
} SharedOption;

/* Text is taken as G_OPTION_ARG_FILENAME, which leaves its bytes alone: G_OPTION_ARG_STRING would refuse
 * all but ASCII under LC_ALL=C. */
static GArray *
list_entries (const SpCommand *command, SpInvocation *invocation, gboolean *wants_help)
{
  const SharedOption shared[] = {
    { SP_TAKES_TARGET,
      { "target", 0, 0, G_OPTION_ARG_FILENAME, &invocation->target,
        N_ ("The machine: a built-in name, mesh:WxH[:N] or a file"), "T" } },
    { SP_TAKES_PLACEMENT,
      { "placement", 0, 0, G_OPTION_ARG_FILENAME, &invocation->placement,
        N_ ("Apply an exported placement first"), "P" } },
    { SP_READS_FILE,
      { "op", 0, 0, G_OPTION_ARG_FILENAME, &invocation->operation,
        N_ ("The operation of a profiler’s folder, by id or name"), "OP" } },
    { SP_TAKES_TARGET,
      { "schedule", 0, 0, G_OPTION_ARG_FILENAME, &invocation->schedule,
        N_ ("concurrent or dataflow, whatever the file says"), "S" } },
    { SP_TAKES_JSON, { "json", 0, 0, G_OPTION_ARG_NONE, &invocation->json, N_ ("Print JSON") } },
    { SP_TAKES_OUTPUT,
      { "output", 'o', 0, G_OPTION_ARG_FILENAME, &invocation->output,
        N_ ("The file to write, or - for standard output"), "OUT" } },
    { SP_TAKES_OUTPUT,
      { "force", 0, 0, G_OPTION_ARG_NONE, &invocation->force,
        N_ ("Write what would otherwise be refused") } },
    { 0, { "help", 'h', 0, G_OPTION_ARG_NONE, wants_help, N_ ("Show this help") } },
    { 0, { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->operands } },
  };
  GArray *entries = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  for (const GOptionEntry *entry = command->options; entry != NULL && entry->long_name != NULL; entry++)
    g_array_append_vals (entries, entry, 1);
  if (command->add_options != NULL)
    command->add_options (entries);

  for (gsize i = 0; i < G_N_ELEMENTS (shared); i++)
    if ((command->shared & shared[i].needs) == shared[i].needs)
      g_array_append_val (entries, shared[i].entry);
  return entries;
}

static void
set_unknown_option_error (const GArray *entries, const char *argument, GError **error)
{
  g_autofree char *word = g_strndup (argument, strcspn (argument, "="));
  g_autofree const char **names = g_new0 (const char *, entries->len);
  g_autofree char *unknown = NULL;

  /* The last entry is that of the operands. */
  for (guint i = 0; i + 1 < entries->len; i++)
    names[i] = g_array_index (entries, GOptionEntry, i).long_name;

  unknown = sp_unknown_word_describe (word, word + strspn (word, "-"), "--", names);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION, _ ("there is no option %s"), unknown);
}

/* As when a script's variable is not set. */
static gboolean
has_empty_argument (const SpInvocation *invocation)
{
  return g_strcmp0 (invocation->output, "") == 0 || g_strcmp0 (invocation->placement, "") == 0
         || g_strcmp0 (invocation->operation, "") == 0
         || (invocation->operands != NULL
             && g_strv_contains ((const char *const *) invocation->operands, ""));
}

static gboolean
check_complete (const SpCommand *command, const SpInvocation *invocation, GError **error)
{
  if (invocation->n_operands < command->min_operands)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("too few arguments: expected %s"),
                 _ (command->usage));
  else if (invocation->n_operands > command->max_operands)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("“%s” is an argument too many: expected %s"), invocation->operands[command->max_operands],
                 _ (command->usage));
  else if ((command->shared & SP_NEEDS_OUTPUT) == SP_NEEDS_OUTPUT && invocation->output == NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("say where to write with -o OUT"));
  else if (invocation->schedule != NULL && !g_str_equal (invocation->schedule, "concurrent")
           && !g_str_equal (invocation->schedule, "dataflow"))
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--schedule: expected concurrent or dataflow, found “%s”"), invocation->schedule);
  else if (has_empty_argument (invocation))
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("an argument is empty"));
  else
    return TRUE;
  return FALSE;
}

gboolean
sp_options_parse (const SpCommand *command,
                  char **arguments,
                  SpInvocation *invocation,
                  gboolean *wants_help,
                  GError **error)
{
  g_autoptr (GArray) entries = list_entries (command, invocation, wants_help);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) unparsed = g_strdupv (arguments);

  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_ignore_unknown_options (context, TRUE);
  g_option_context_add_main_entries (context, &g_array_index (entries, GOptionEntry, 0), GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &unparsed, error))
    return FALSE;

  /* GLib leaves behind the options that it does not know, and sometimes a "--". */
  if (unparsed[1] != NULL && !g_str_equal (unparsed[1], "--"))
    {
      set_unknown_option_error (entries, unparsed[1], error);
      return FALSE;
    }

  invocation->n_operands = invocation->operands != NULL ? g_strv_length (invocation->operands) : 0;
  return *wants_help || check_complete (command, invocation, error);
}

static char *
spell_option (const GOptionEntry *entry)
{
  GString *text = g_string_new (NULL);

  if (entry->short_name != '\0')
    g_string_append_printf (text, "-%c, ", entry->short_name);
  g_string_append_printf (text, "--%s", entry->long_name);
  if (entry->arg_description != NULL)
    g_string_append_printf (text, " %s", entry->arg_description);
  return g_string_free (text, FALSE);
}

void
sp_options_print_help (const SpCommand *command)
{
  SpInvocation unused = { 0 };
  g_autoptr (GArray) entries = list_entries (command, &unused, NULL);
  g_autoptr (GPtrArray) terms = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < entries->len; i++)
    {
      const GOptionEntry *entry = &g_array_index (entries, GOptionEntry, i);

      if (entry->description == NULL)
        continue;

      g_ptr_array_add (terms, spell_option (entry));
      g_ptr_array_add (terms, g_strdup (_ (entry->description)));
    }

  g_print ("%s\n  siteplan-cli %s %s\n\n", _ ("Usage:"), command->name, _ (command->usage));
  g_print ("%s.\n\n%s\n", _ (command->summary), _ ("Options:"));
  sp_cli_print_terms (terms);
  if (command->description != NULL)
    g_print ("\n%s\n", _ (command->description));
}
