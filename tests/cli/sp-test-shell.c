#include "tests/cli/sp-test-shell.h"

#include <sys/wait.h>

#include "tests/support/sp-test-folder.h"

const SpOutput *
sp_test_run (int status, const char *command)
{
  static SpOutput output;
  const char *argv[] = { "/bin/sh", "-c", command, NULL };
  g_autoptr (GError) error = NULL;
  int wait_status;

  g_clear_pointer (&output.out, g_free);
  g_clear_pointer (&output.err, g_free);
  g_spawn_sync (sp_test_get_folder (), (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output.out,
                &output.err, &wait_status, &error);
  g_assert_no_error (error);

  if (!WIFEXITED (wait_status) || WEXITSTATUS (wait_status) != status)
    g_error ("%s\nexited with %d, not %d:\n%s%s", command, WEXITSTATUS (wait_status), status, output.out,
             output.err);
  return &output;
}

JsonObject *
sp_test_run_json (int status, const char *command)
{
  static JsonNode *root;
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&root, json_node_unref);
  root = json_from_string (sp_test_run (status, command)->out, &error);
  g_assert_no_error (error);
  return json_node_get_object (root);
}

gint64
sp_test_get_total (const char *arguments, const char *key)
{
  g_autofree char *command = g_strconcat ("siteplan-cli cost --json ", arguments, NULL);

  return json_object_get_int_member (sp_test_run_json (0, command), key);
}

void
sp_test_assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_error ("expected %s, found:\n%s", pattern, text);
}

void
sp_test_assert_fails (const char *command, const char *pattern)
{
  const SpOutput *output = sp_test_run (2, command);

  g_assert_cmpstr (output->out, ==, "");
  sp_test_assert_matches (output->err, pattern);
  g_assert_cmpstr (strchr (output->err, '\n'), ==, "\n");
}

void
sp_test_write (const char *name, const char *contents)
{
  g_autofree char *path = g_build_filename (sp_test_get_folder (), name, NULL);
  g_autofree char *text = g_strdelimit (g_strdup (contents), "'", '"');

  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

void
sp_test_write_pair (void)
{
  sp_test_write ("pair.json", "{'siteplan':1,'target':'mesh:4x4:2',"
                              "'tasks':[{'name':'a','site':{'x':0,'y':0}},{'name':'b','site':{'x':3,'y':0}}],"
                              "'flows':[{'from':'a','to':['b'],'bytes':100}]}");
}
