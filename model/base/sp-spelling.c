#include "model/base/sp-spelling.h"

#include <glib/gi18n-lib.h>

#define MAX_WORD_BYTES 64
#define MAX_QUOTED_CHARACTERS 60

static gboolean
is_same_letter (char a, char b)
{
  return g_ascii_tolower (a) == g_ascii_tolower (b);
}

/* Bytes to insert, delete, replace or swap with a neighbour, ignoring case. */
static guint
count_edits (const char *a, guint a_length, const char *b, guint b_length)
{
  guint8 edits[MAX_WORD_BYTES + 1][MAX_WORD_BYTES + 1];

  for (guint i = 0; i <= a_length; i++)
    for (guint j = 0; j <= b_length; j++)
      {
        guint best = i + j;

        if (i > 0 && j > 0)
          best = MIN (MIN (edits[i - 1][j], edits[i][j - 1]) + 1U,
                      edits[i - 1][j - 1] + (is_same_letter (a[i - 1], b[j - 1]) ? 0U : 1U));
        if (i > 1 && j > 1 && is_same_letter (a[i - 1], b[j - 2]) && is_same_letter (a[i - 2], b[j - 1]))
          best = MIN (best, edits[i - 2][j - 2] + 1U);

        edits[i][j] = (guint8) best;
      }

  return edits[a_length][b_length];
}

void
sp_spelling_consider (SpSpelling *self, const char *name)
{
  guint word_length = (guint) strnlen (self->word, MAX_WORD_BYTES + 1);
  guint name_length = (guint) strnlen (name, MAX_WORD_BYTES + 1);
  guint longer = MAX (word_length, name_length);
  guint allowed = MIN (longer / 3, 3);
  guint distance;

  if (longer > MAX_WORD_BYTES || longer - MIN (word_length, name_length) > allowed)
    return;

  distance = count_edits (self->word, word_length, name, name_length);
  if (distance <= allowed && (self->nearest == NULL || distance < self->distance))
    {
      self->nearest = name;
      self->distance = distance;
    }
}

const char *
sp_spelling_find_nearest (const char *word, const char *const *names, gssize n_names)
{
  SpSpelling spelling = { .word = word };

  for (gssize i = 0; n_names < 0 ? names[i] != NULL : i < n_names; i++)
    sp_spelling_consider (&spelling, names[i]);

  return spelling.nearest;
}

char *
sp_spelling_suggest (const char *nearest)
{
  g_autofree char *quoted = NULL;

  if (nearest == NULL)
    return g_strdup ("");

  quoted = sp_spelling_quote (nearest);
  return g_strdup_printf (_ ("; did you mean %s?"), quoted);
}

char *
sp_spelling_shorten (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) strnlen (text, 1024));
  g_autofree char *start = NULL;

  if (g_utf8_strlen (valid, -1) <= MAX_QUOTED_CHARACTERS)
    return g_steal_pointer (&valid);

  start = g_utf8_substring (valid, 0, MAX_QUOTED_CHARACTERS);
  return g_strconcat (start, "…", NULL);
}

char *
sp_spelling_quote (const char *text)
{
  g_autofree char *start = sp_spelling_shorten (text);
  g_autoptr (GString) shown = g_string_new (NULL);

  for (const char *next = start; *next != '\0'; next = g_utf8_next_char (next))
    {
      gunichar character = g_utf8_get_char (next);

      if (g_unichar_iscntrl (character))
        g_string_append_printf (shown, "\\u%04x", character);
      else
        g_string_append_unichar (shown, character);
    }

  return g_strdup_printf (_ ("“%s”"), shown->str);
}

gboolean
sp_spelling_choose (const char *option,
                    const char *value,
                    const char *const *names,
                    guint *index,
                    GError **error)
{
  g_autofree char *choices = g_strjoinv (", ", (char **) names);
  g_autofree char *quoted = NULL;
  g_autofree char *suggestion = NULL;

  if (value == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("%s is missing: expected one of %s"),
                   option, choices);
      return FALSE;
    }

  for (*index = 0; names[*index] != NULL; ++*index)
    if (g_ascii_strcasecmp (value, names[*index]) == 0)
      return TRUE;

  quoted = sp_spelling_quote (value);
  suggestion = sp_spelling_suggest (sp_spelling_find_nearest (value, names, -1));
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s: expected one of %s, found %s%s"),
               option, choices, quoted, suggestion);
  return FALSE;
}
