#include "model/io/sp-json-syntax.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"

#define EXCERPT_BYTES 24

static const char *
skip_space (const char *text, const char *end)
{
  while (text < end && (g_ascii_isspace (*text) || *text == '\v'))
    text++;

  return text;
}

const char *
sp_json_syntax_skip_gap (const char *text, const char *end)
{
  text = skip_space (text, end);
  return text < end && (*text == ',' || *text == ':') ? skip_space (text + 1, end) : text;
}

/* The top six bits of a \u escape, which tell the halves of a pair from other characters. */
static int
read_escape_class (const char *text, const char *end)
{
  if (end - text < 6 || text[0] != '\\' || text[1] != 'u')
    return 0;

  return (g_ascii_xdigit_value (text[2]) * 16 + g_ascii_xdigit_value (text[3])) & 0xfc;
}

gboolean
sp_json_syntax_has_lone_surrogate (const char *text, const char *end)
{
  while (text < end)
    {
      int class = read_escape_class (text, end);

      if (class == 0xdc || (class == 0xd8 && read_escape_class (text + 6, end) != 0xdc))
        return TRUE;

      if (class == 0xd8)
        text += 12;
      else
        text += *text == '\\' ? 2 : 1;
    }

  return FALSE;
}

static char *
describe_found (const char *text, const char *end)
{
  g_autofree char *excerpt = g_strndup (text, (gsize) MIN (end - text, EXCERPT_BYTES));
  const char *valid_end;

  g_utf8_validate (excerpt, -1, &valid_end);
  excerpt[MIN ((gsize) (valid_end - excerpt), strcspn (excerpt, "\r\n"))] = '\0';

  return *excerpt != '\0' ? sp_spelling_quote (excerpt) : g_strdup (_ ("bytes that are not UTF-8 text"));
}

char *
sp_json_syntax_explain (SpSyntaxState state,
                        const char *text,
                        const char *end,
                        gboolean is_truncated,
                        const char **fault)
{
  static const struct
  {
    char separator;
    const char *without_separator;
    const char *expected;
  } grammar[] = {
    /* In the order of SpSyntaxState. */
    { 0, NULL, N_ ("JSON") },
    { 0, NULL, N_ ("a value or “]”") },
    { ',', N_ ("“,” or “]”"), N_ ("a value after the comma") },
    { 0, NULL, N_ ("a key in double quotes or “}”") },
    { ',', N_ ("“,” or “}”"), N_ ("a key in double quotes after the comma") },
    { ':', N_ ("“:”"), N_ ("a value") },
    { 0, NULL, N_ ("nothing after the top-level value") },
  };
  const char *expected = grammar[state].expected;
  gboolean allows_string = state != SP_SYNTAX_NOTHING;
  g_autofree char *found = NULL;

  text = skip_space (text, end);
  if (grammar[state].separator != 0)
    {
      allows_string = text < end && *text == grammar[state].separator;
      if (allows_string)
        text = skip_space (text + 1, end);
      else
        expected = grammar[state].without_separator;
    }
  *fault = text;

  if (state == SP_SYNTAX_TOP_VALUE && text == end)
    return g_strdup (_ ("the file is empty"));
  if (is_truncated && state != SP_SYNTAX_NOTHING)
    return g_strdup_printf (_ ("expected %s, but the file ends; it may be truncated"), _ (expected));
  if (allows_string && text < end && *text == '"')
    return g_strdup (_ ("this string is not closed on its line, or has a bad escape or a control character"));

  found = describe_found (text, end);
  return g_strdup_printf (_ ("expected %s, found %s"), _ (expected), found);
}
