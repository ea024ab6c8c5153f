#include "widgets/draw/report/sp-html.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"

static const char head[]
    = "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\"/>\n"
      "<meta http-equiv=\"Content-Security-Policy\" "
      "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"/>\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
      "<style>\n"
      ":root { color-scheme: light dark; --faint: #62656f; --line: #d3d4da; --better: #00796f;\n"
      "  --worse: #a85a10 }\n"
      "@media (prefers-color-scheme: dark) {\n"
      "  :root { --faint: #9c9ea9; --line: #414148; --better: #4fd8c4; --worse: #f0a75a } }\n"
      "body { font: 15px/1.5 system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em;\n"
      "  overflow-wrap: anywhere }\n"
      "h1 { margin-bottom: 0; line-height: 1.2 }\n"
      "h2 { margin-top: 1.8em; border-bottom: 1px solid var(--line); break-after: avoid }\n"
      "table { border-collapse: collapse; margin: 0.8em 0 }\n"
      "th, td { padding: 0.25em 1.4em 0.25em 0; text-align: left; vertical-align: top;\n"
      "  white-space: pre-wrap; unicode-bidi: isolate; min-width: 5em }\n"
      "td { border-top: 1px solid var(--line) }\n"
      "th, .faint { color: var(--faint); font-weight: normal }\n"
      "img { display: block; max-width: 100%; margin: 1em 0; border: 1px solid var(--line);\n"
      "  border-radius: 8px }\n"
      ".lead { font-size: 1.15em }\n"
      ".caution { border-left: 4px solid var(--worse); padding-left: 0.8em }\n"
      ".figure, .better, .worse { text-align: right; white-space: nowrap;\n"
      "  font-variant-numeric: tabular-nums }\n"
      ".better { color: var(--better) }\n"
      ".worse { color: var(--worse) }\n"
      "</style>\n";

struct _SpHtml
{
  GString *text;
  const char *columns; /* of the open table */
  guint n_rows;
};

/* Also fit for an attribute. What HTML cannot hold becomes a sign for it. */
static void
append_text (SpHtml *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GString) printable = g_string_new (NULL);
  g_autofree char *escaped = NULL;

  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);
      gboolean is_unfit = g_unichar_iscntrl (character) || (character & 0xfffe) == 0xfffe;

      g_string_append_unichar (printable, is_unfit && !g_ascii_isspace (*c) ? 0xfffd : character);
    }

  escaped = g_markup_escape_text (g_strdelimit (printable->str, "\f", ' '), -1);
  g_string_append (self->text, escaped);
}

SpHtml *
sp_html_new (const char *title)
{
  SpHtml *self = g_new0 (SpHtml, 1);

  self->text = g_string_new (head);
  sp_html_add (self, "title", NULL, title);
  g_string_append (self->text, "</head>\n<body>\n");
  sp_html_add (self, "h1", NULL, title);
  return self;
}

GBytes *
sp_html_free_to_bytes (SpHtml *self)
{
  GString *text = g_string_append (self->text, "</body>\n</html>\n");

  g_free (self);
  return g_string_free_to_bytes (text);
}

void
sp_html_free (SpHtml *self)
{
  g_bytes_unref (sp_html_free_to_bytes (self));
}

void
sp_html_add (SpHtml *self, const char *tag, const char *style, const char *text)
{
  if (style != NULL)
    g_string_append_printf (self->text, "<%s class=\"%s\">", tag, style);
  else
    g_string_append_printf (self->text, "<%s>", tag);

  append_text (self, text);
  g_string_append_printf (self->text, "</%s>\n", tag);
}

void
sp_html_take (SpHtml *self, const char *tag, const char *style, char *text)
{
  sp_html_add (self, tag, style, text);
  g_free (text);
}

static const char *
choose_style (char column, const char *text)
{
  if (column == 'c' && g_str_has_prefix (text, "▼"))
    return "better";
  if (column == 'c' && g_str_has_prefix (text, "▲"))
    return "worse";

  return column != 't' ? "figure" : NULL;
}

static void
add_cells (SpHtml *self, const char *tag, va_list cells)
{
  g_string_append (self->text, "<tr>\n");
  for (const char *column = self->columns; *column != '\0'; column++)
    {
      const char *text = va_arg (cells, const char *);

      sp_html_add (self, tag, choose_style (*column, text), text);
    }
  g_string_append (self->text, "</tr>\n");
}

void
sp_html_begin_table (SpHtml *self, const char *columns, ...)
{
  va_list headings;

  self->columns = columns;
  self->n_rows = 0;
  g_string_append (self->text, "<table>\n");
  va_start (headings, columns);
  add_cells (self, "th", headings);
  va_end (headings);
}

void
sp_html_add_row (SpHtml *self, ...)
{
  va_list cells;

  self->n_rows++;
  va_start (cells, self);
  add_cells (self, "td", cells);
  va_end (cells);
}

void
sp_html_end_table (SpHtml *self, guint n_items)
{
  guint n_more = n_items - MIN (self->n_rows, n_items);
  g_autofree char *count = sp_format_count (n_more);

  g_string_append (self->text, "</table>\n");
  if (n_more > 0)
    sp_html_take (
        self, "p", "faint",
        g_strdup_printf (ngettext ("%s more is left out.", "%s more are left out.", n_more), count));
}

void
sp_html_add_image (SpHtml *self, GBytes *image, const char *mime_type, const char *description)
{
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (image, NULL), g_bytes_get_size (image));

  g_string_append (self->text, "<img alt=\"");
  append_text (self, description);
  g_string_append_printf (self->text, "\" src=\"data:%s;base64,", mime_type);
  g_string_append (self->text, encoded);
  g_string_append (self->text, "\"/>\n");
}
