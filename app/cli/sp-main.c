#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#include "sp-options.h"
#include "sp-unknown-word.h"

static const SpCommand *const commands[] = {
  &sp_command_cost,   &sp_command_check,  &sp_command_move,   &sp_command_place, &sp_command_diff,
  &sp_command_export, &sp_command_render, &sp_command_report, &sp_command_new,   &sp_command_target,
  &sp_command_ops,    &sp_command_fit,    &sp_command_sweep,
};

/* GLib's own handlers convert to the locale's character set, which under LC_ALL=C turns names and JSON into
 * question marks. Control characters in a name are shown as pictures, so that the terminal obeys none. */
static void
write_text (const char *text, FILE *stream)
{
  for (const char *c = text; *c != '\0'; c++)
    if ((guchar) *c < ' ' && *c != '\n' && *c != '\t')
      fprintf (stream, "\xe2\x90%c", 0x80 + *c);
    else
      putc_unlocked (*c, stream);
}

static void
write_to_stdout (const char *text)
{
  write_text (text, stdout);
}

static void
write_to_stderr (const char *text)
{
  write_text (text, stderr);
}

static void
print_help (void)
{
  g_autoptr (GPtrArray) terms = g_ptr_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_ptr_array_add (terms, (char *) commands[i]->name);
      g_ptr_array_add (terms, _ (commands[i]->summary));
    }

  g_print ("%s\n  %s\n\n", _ ("Usage:"), _ ("siteplan-cli COMMAND [OPTION…]"));
  g_print ("%s\n\n", _ ("Cost, check and edit placements on multi-chip accelerator meshes."));
  g_print ("%s\n", _ ("Commands:"));
  sp_cli_print_terms (terms);
  g_print ("\n%s\n", _ ("A FILE is a document, a compiler artifact, a NoC trace or a graph.\n"
                        "“siteplan-cli COMMAND --help” lists the options of a command, and\n"
                        "“siteplan-cli --version” prints the version."));
}

static const SpCommand *
find_command (const char *name, GError **error)
{
  const char *names[G_N_ELEMENTS (commands) + 1] = { NULL };
  g_autofree char *unknown = NULL;

  if (name == NULL || name[0] == '-')
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("expected a command first"));
      return NULL;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      if (g_str_equal (name, commands[i]->name))
        return commands[i];
      names[i] = commands[i]->name;
    }

  unknown = sp_unknown_word_describe (name, name, "", names);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("there is no command %s"), unknown);
  return NULL;
}

static SpExitStatus
report (SpExitStatus status, const GError *error, const char *help_topic)
{
  if (error != NULL && error->domain == G_OPTION_ERROR)
    sp_invocation_note (_ ("%s (see “%s --help”)"), error->message, help_topic);
  else if (error != NULL)
    sp_invocation_note ("%s", error->message);
  return status;
}

/* @arguments start with the command's name. */
static SpExitStatus
run_command (char **arguments)
{
  g_auto (SpInvocation) invocation = { .notes = g_ptr_array_new_with_free_func (g_free),
                                       .inputs = g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (GError) error = NULL;
  const SpCommand *command = find_command (arguments[0], &error);
  g_autofree char *full_name = NULL;
  gboolean wants_help = FALSE;
  SpExitStatus status;

  if (command == NULL)
    return report (SP_EXIT_FAILED, error, "siteplan-cli");

  full_name = g_strconcat ("siteplan-cli ", command->name, NULL);
  if (!sp_options_parse (command, arguments, &invocation, &wants_help, &error))
    return report (SP_EXIT_FAILED, error, full_name);

  if (wants_help)
    {
      sp_options_print_help (command);
      return SP_EXIT_DONE;
    }

  status = command->run (&invocation, &error);
  if (status != SP_EXIT_FAILED && fflush (stdout) == 0 && !ferror (stdout))
    for (guint i = 0; i < invocation.notes->len; i++)
      sp_invocation_note ("%s", (const char *) invocation.notes->pdata[i]);
  return report (status, error, full_name);
}

static SpExitStatus
run (char **arguments)
{
  static const char *const help_words[] = { "--help", "-h", "help", NULL };

  if (g_strcmp0 (arguments[0], "--version") == 0)
    g_print ("siteplan-cli %s\n", SP_VERSION);
  else if (arguments[0] == NULL || !g_strv_contains (help_words, arguments[0]))
    return run_command (arguments);
  else if (arguments[1] != NULL)
    return run_command ((char *[]){ arguments[1], (char *) "--help", NULL });
  else
    print_help ();
  return SP_EXIT_DONE;
}

int
main (int argc, char **argv)
{
  SpExitStatus status;

  setlocale (LC_ALL, "");
  textdomain (GETTEXT_PACKAGE);
  signal (SIGXFSZ, SIG_IGN); /* so that a file too large for the process is a failed save, not a crash */
  g_set_print_handler (write_to_stdout);
  g_set_printerr_handler (write_to_stderr);
  setvbuf (stderr, NULL, _IOLBF, 0);

  status = run (argc > 0 ? argv + 1 : argv);
  if (fflush (stdout) == 0 && !ferror (stdout))
    return (int) status;

  sp_invocation_note (_ ("standard output: %s"), g_strerror (errno));
  return SP_EXIT_FAILED;
}
