#include <glib/gi18n-lib.h>

#include "model/api/sp-figures.h"
#include "model/api/sp-questions.h"

static void
write_json (SpJsonWriter *json, const GPtrArray *problems)
{
  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_figures_write_problems (json, "problems", problems);
  sp_json_close (json);
}

static void
append_problems (GString *out, const GPtrArray *problems)
{
  guint n_errors = 0;

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *line = sp_figures_format_problem (problems->pdata[i]);

      g_string_append_printf (out, "%s\n", line);
      n_errors += sp_problem_is_error (problems->pdata[i]);
    }

  g_string_append_printf (out, g_dngettext (GETTEXT_PACKAGE, "%u error", "%u errors", n_errors), n_errors);
  g_string_append_printf (out, ", ");
  g_string_append_printf (
      out, g_dngettext (GETTEXT_PACKAGE, "%u warning", "%u warnings", problems->len - n_errors),
      problems->len - n_errors);
  g_string_append_printf (out, "\n");
}

gboolean
sp_answer_problems (SpDocument *document, GHashTable *options, SpResult *result, GError **error)
{
  g_autoptr (GPtrArray) problems = sp_document_check (document);

  write_json (result->json, problems);
  if (problems->len == 0)
    g_string_append_printf (result->text, "%s\n", _ ("No problems."));
  else
    append_problems (result->text, problems);
  return TRUE;
}

gboolean
sp_answer_new_problems (SpDocument *document, GHashTable *options, SpResult *result, GError **error)
{
  gsize n_moves;
  gboolean is_changed
      = sp_document_get_step (document) > 0 || sp_document_get_proposal (document, &n_moves) != NULL;
  g_autoptr (GPtrArray) added
      = is_changed ? sp_figures_find_added_problems (document, sp_document_get_opened (document))
                   : sp_problems_new ();

  write_json (result->json, added);
  sp_figures_append_problems (result->text, added);
  if (added->len > 0)
    g_string_append_c (g_string_erase (result->text, 0, 1), '\n');
  return TRUE;
}
