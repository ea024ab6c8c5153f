#include "model/io/sp-csv-writer.h"

#include "model/io/sp-number.h"

/* Apostrophes are looked past, so that text which already starts with one can be restored too. */
static gboolean
looks_like_formula (const char *text)
{
  char first = text[strspn (text, "' ")];

  return first != '\0' && strchr ("=+-@\t\r\n", first) != NULL;
}

static void
begin_cell (GString *csv)
{
  if (csv->len > 0 && csv->str[csv->len - 1] != '\n')
    g_string_append_c (csv, ',');
}

void
sp_csv_add_text (GString *csv, const char *text)
{
  gsize length = strlen (text);
  gboolean is_quoted = length == 0 || strpbrk (text, "\",;\t\r\n") != NULL || text[0] == ' ' || text[0] == '#'
                       || text[length - 1] == ' ';

  begin_cell (csv);
  if (is_quoted)
    g_string_append_c (csv, '"');
  if (looks_like_formula (text))
    g_string_append_c (csv, '\'');

  for (; *text != '\0'; text++)
    {
      if (*text == '"')
        g_string_append_c (csv, '"');
      g_string_append_c (csv, *text);
    }

  if (is_quoted)
    g_string_append_c (csv, '"');
}

void
sp_csv_add_uint (GString *csv, guint64 value)
{
  begin_cell (csv);
  sp_number_append_uint (csv, value);
}

void
sp_csv_add_double (GString *csv, double value)
{
  begin_cell (csv);
  sp_number_append_double (csv, value);
}

void
sp_csv_end_row (GString *csv)
{
  g_string_append_c (csv, '\n');
}

const char *
sp_csv_restore_text (const char *cell)
{
  return cell[0] == '\'' && looks_like_formula (cell) ? cell + 1 : cell;
}
