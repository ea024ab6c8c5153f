#include "widgets/draw/paint/sp-label.h"

#include <math.h>

#define MAX_NAME_BYTES 256
#define MAX_LINES 3
#define LONGEST_STEM 5
#define SHORTEST_STEM 3
#define BREAK '\n' /* stands for SP_ZERO_WIDTH_SPACE while a text is being tried */

typedef struct
{
  SpPen *pen;
  SpPoint room;
  double smallest_size;
  GString *text;
} Fitting;

static gboolean
is_letter (const char *c)
{
  return g_ascii_isalpha (*c) || (*c & 0x80) != 0;
}

/* Such as "12", "0.1" or "3,4". */
static const char *
skip_number (const char *c)
{
  while (g_ascii_isdigit (*c) || (*c != '\0' && strchr (".,-", *c) != NULL && g_ascii_isdigit (c[1])))
    c++;

  return c;
}

/* The end of the word, number or other character at @c. */
static const char *
skip_part (const char *c)
{
  if (!is_letter (c))
    return g_ascii_isdigit (*c) ? skip_number (c) : c + 1;

  while (is_letter (c))
    c++;

  return c;
}

static char *
skip_digits_back (const char *start, char *end)
{
  while (end > start && g_ascii_isdigit (end[-1]))
    end--;

  return end;
}

/* Cuts off a last number, if @before comes before it. */
static void
drop_suffix (char *name, const char *before)
{
  char *number = skip_digits_back (name, name + strlen (name));
  gsize length = strlen (before);

  if (*number != '\0' && number > name + length && strncmp (number - length, before, length) == 0)
    *(number - length) = '\0';
}

/* Readers and generators add a chip to a name, and a count of further stages. Neither tells a task from its
 * neighbours. Returns what is left of @name. */
static const char *
drop_tags (char *name)
{
  const char *end = name[0] == 'c' ? skip_number (name + 1) : name;

  drop_suffix (name, " +");
  drop_suffix (name, ".c");
  drop_suffix (name, "_c");
  return end > name + 1 && end[0] == ':' && end[1] != '\0' ? end + 1 : name;
}

/* With at most @stem letters of each word. A shortened name has no room for its "@". */
static void
spell_words (GString *text, const char *name, glong stem)
{
  g_string_truncate (text, 0);
  for (const char *c = name, *end; *c != '\0'; c = end)
    {
      glong length;

      end = skip_part (c);
      length = g_utf8_pointer_to_offset (c, end);
      if (is_letter (c) && length > stem)
        g_string_append_len (text, c, g_utf8_offset_to_pointer (c, stem) - c);
      else if (g_ascii_iscntrl (*c) || (*c == '@' && stem <= LONGEST_STEM))
        g_string_append_c (text, ' ');
      else
        g_string_append_len (text, c, end - c);

      if (strchr ("._:[@/-", *c) != NULL
          || (is_letter (c) && length >= SHORTEST_STEM && g_ascii_isdigit (*end)))
        g_string_append_c (text, BREAK);
    }
}

static void
spell_initials (GString *text, const char *name)
{
  gboolean follows_number = FALSE;

  g_string_truncate (text, 0);
  for (const char *c = name; *c != '\0'; c = skip_part (c))
    if (is_letter (c) || g_ascii_isdigit (*c))
      {
        if (follows_number)
          g_string_append_c (text, ' ');

        follows_number = !is_letter (c);
        g_string_append_len (text, c, (follows_number ? skip_number (c) : g_utf8_next_char (c)) - c);
      }
}

/* Or else the first character. */
static void
spell_last_number (GString *text, const char *name)
{
  const char *last = NULL;

  for (const char *c = name; *c != '\0'; c = skip_part (c))
    last = g_ascii_isdigit (*c) ? c : last;

  g_string_truncate (text, 0);
  if (last != NULL)
    g_string_append_len (text, last, skip_number (last) - last);
  else
    g_string_append_unichar (text, g_utf8_get_char (name));
}

/* 0 if a word is too long for a line. */
static int
count_lines (const Fitting *self, double size)
{
  double line = 0;
  double word = 0;
  int n_lines = 1;

  for (const char *c = self->text->str; *c != '\0'; c = g_utf8_next_char (c))
    {
      double advance = *c == BREAK ? 0 : sp_pen_get_advance (self->pen, g_utf8_get_char (c), size);

      line += advance;
      word = *c == ' ' || *c == BREAK ? 0 : word + advance;
      if (word > self->room.x)
        return 0;

      if (word > 0 && line > self->room.x)
        {
          line = word;
          n_lines++;
        }
    }

  return n_lines;
}

static gboolean
fits_at (const Fitting *self, double size, SpTextStyle *style)
{
  int n_lines = count_lines (self, size);

  if (n_lines == 0 || n_lines > MAX_LINES || n_lines * floor (1.2 * size) > self->room.y)
    return FALSE;

  style->size = size;
  style->width = n_lines > 1 ? self->room.x : 0;
  style->max_lines = n_lines;
  return TRUE;
}

/* Takes the largest size that fits. */
static gboolean
fits (const Fitting *self, SpTextStyle *style)
{
  int size = (int) style->size;

  if (self->text->len == 0 || !fits_at (self, self->smallest_size, style))
    return FALSE;

  while (size > self->smallest_size && !fits_at (self, size, style))
    size--;

  return TRUE;
}

static gboolean
fits_in_words (const Fitting *self, const char *name, glong stem, SpTextStyle *style)
{
  spell_words (self->text, name, stem);
  return fits (self, style);
}

static gboolean
shorten (const Fitting *self, const char *name, SpTextStyle *style)
{
  const char *space;

  for (glong stem = LONGEST_STEM; stem >= SHORTEST_STEM; stem--)
    if (fits_in_words (self, name, stem, style))
      return TRUE;

  spell_initials (self->text, name);
  while (!fits (self, style))
    {
      space = strchr (self->text->str, ' ');
      if (space == NULL)
        {
          spell_last_number (self->text, name);
          return fits (self, style);
        }

      g_string_erase (self->text, 0, space + 1 - self->text->str);
    }

  return TRUE;
}

static gboolean
fit (const Fitting *self, char *name, SpTextStyle *style)
{
  const char *bare;

  if (fits_in_words (self, name, MAX_NAME_BYTES, style))
    return TRUE;

  bare = drop_tags (name);
  return fits_in_words (self, bare, MAX_NAME_BYTES, style) || shorten (self, bare, style);
}

char *
sp_label_fit (SpPen *pen, const char *name, SpPoint room, double smallest_size, SpTextStyle *style)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Fitting fitting = { pen, room, smallest_size, text };
  g_autofree char *start = NULL;
  const char *end;

  g_utf8_validate_len (name, strnlen (name, MAX_NAME_BYTES), &end);
  start = g_strndup (name, (gsize) (end - name));
  if (*start == '\0' || room.y < smallest_size || !fit (&fitting, start, style))
    return NULL;

  g_string_replace (text, (const char[]){ BREAK, '\0' }, style->max_lines > 1 ? SP_ZERO_WIDTH_SPACE : "", 0);
  return g_string_free (g_steal_pointer (&text), FALSE);
}
