#include "app/cli/sp-unknown-word.h"

#include "model/base/sp-spelling.h"

char *
sp_unknown_word_describe (const char *typed, const char *bare, const char *prefix, const char *const *names)
{
  const char *nearest = sp_spelling_find_nearest (bare, names, -1);
  g_autofree char *meant = nearest != NULL ? g_strconcat (prefix, nearest, NULL) : NULL;
  g_autofree char *quoted = sp_spelling_quote (typed);
  g_autofree char *suggestion = sp_spelling_suggest (meant);

  return g_strconcat (quoted, suggestion, NULL);
}
