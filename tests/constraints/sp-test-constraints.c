#include "tests/constraints/sp-test-constraints.h"

char *
sp_test_grouped_json (const char *target, const char *tasks, const char *more)
{
  g_auto (GStrv) words = g_strsplit (tasks, " ", -1);
  GString *json = g_string_new (NULL);

  g_string_append_printf (json, "{'siteplan':1,'target':%s,'tasks':[", target);
  for (guint i = 0; words[i] != NULL; i++)
    {
      gboolean is_pinned = g_str_has_suffix (words[i], "!");
      g_auto (GStrv) parts = g_strsplit_set (words[i], ":!", -1);
      SpSite site;

      g_assert_true (sp_site_parse (parts[1], &site, NULL));
      g_string_append_printf (json, "%s{'name':'t%u','site':{'x':%u,'y':%u,'chip':%u},'pinned':%s",
                              i > 0 ? "," : "", i, site.x, site.y, site.chip, is_pinned ? "true" : "false");
      if (*parts[0] != '\0')
        g_string_append_printf (json, ",'group':'%s'", parts[0]);
      g_string_append_c (json, '}');
    }

  g_string_append_printf (json, "]%s}", more);
  return g_string_free (json, FALSE);
}

SpDocument *
sp_test_open_grouped (const char *target, const char *tasks, const char *more)
{
  g_autofree char *json = sp_test_grouped_json (target, tasks, more);

  return sp_test_open_json (json);
}

guint
sp_test_count_problems (SpDocument *document, const char *code)
{
  g_autoptr (GPtrArray) problems = sp_document_check (document);
  guint count = 0;

  for (guint i = 0; i < problems->len; i++)
    count += code == NULL || g_str_equal (sp_problem_get_code (problems->pdata[i]), code);

  return count;
}

void
sp_test_move (SpDocument *document, SpTaskId task, SpSite site)
{
  sp_document_propose_move (document, task, &site);
  g_assert_true (sp_document_commit (document, NULL, NULL));
}

SpDocument *
sp_test_reopen (SpDocument *document)
{
  g_autofree char *saved = sp_test_export (document, SP_FORMAT_DOCUMENT);

  return sp_test_open_text ("saved.siteplan.json", saved);
}
