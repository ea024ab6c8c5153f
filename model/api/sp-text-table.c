#include "model/api/sp-text-table.h"

#define GAP 2

struct _SpTextTable
{
  const char *alignments;
  guint n_columns;
  guint *widths;
  GPtrArray *cells; /* char *, row by row */
};

SpTextTable *
sp_text_table_new (const char *alignments)
{
  SpTextTable *self = g_new (SpTextTable, 1);

  self->alignments = alignments;
  self->n_columns = (guint) strlen (alignments);
  self->widths = g_new0 (guint, self->n_columns);
  self->cells = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
sp_text_table_free (SpTextTable *self)
{
  g_ptr_array_unref (self->cells);
  g_free (self->widths);
  g_free (self);
}

/* In a terminal's cells, of which a Chinese character takes two and an accent none. */
static guint
measure (const char *text)
{
  guint width = 0;

  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    if (!g_unichar_iszerowidth (g_utf8_get_char (c)))
      width += g_unichar_iswide (g_utf8_get_char (c)) ? 2 : 1;
  return width;
}

void
sp_text_table_add (SpTextTable *self, ...)
{
  va_list cells;

  va_start (cells, self);
  for (guint column = 0; column < self->n_columns; column++)
    {
      char *cell = g_utf8_make_valid (va_arg (cells, const char *), -1);

      self->widths[column] = MAX (self->widths[column], measure (cell));
      g_ptr_array_add (self->cells, cell);
    }
  va_end (cells);
}

static void
append_row (GString *out, const SpTextTable *self, guint first_cell, guint indent)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint column = 0; column < self->n_columns; column++)
    {
      const char *cell = self->cells->pdata[first_cell + column];
      guint slack = self->widths[column] - measure (cell);
      guint before = self->alignments[column] == '>' ? slack : 0;

      g_string_append_printf (line, "%*s%s%*s", (int) before, "", cell, (int) (slack - before + GAP), "");
    }
  g_string_append_printf (out, "%*s%s\n", (int) indent, "", g_strchomp (line->str));
}

void
sp_text_table_append (const SpTextTable *self, guint indent, GString *out)
{
  for (guint cell = 0; cell < self->cells->len; cell += self->n_columns)
    append_row (out, self, cell, indent);
}
