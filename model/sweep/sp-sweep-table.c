/* The figures of the rows, which are the JSON of a cost laid flat, and their CSV. */
#include <math.h>

#include "model/formats/native/sp-cost-json.h"
#include "model/io/sp-csv-writer.h"
#include "model/io/sp-json-reader.h"
#include "model/sweep/sp-sweep-private.h"

/* Spreadsheets and CSV readers limit the length of a cell. */
#define MAX_LISTED 100

/* Numbers keep their text, and null is empty. */
static void
append_value (GString *text, SpJsonReader *json)
{
  guint count = 0;

  if (sp_json_peek (json) == SP_JSON_STRING)
    g_string_append (text, sp_json_read_string (json));
  else if (sp_json_peek (json) == SP_JSON_ARRAY)
    for (sp_json_begin_array (json); sp_json_next_element (json); count++)
      {
        if (count > 0 && count <= MAX_LISTED)
          g_string_append (text, count < MAX_LISTED ? "; " : "; …");

        if (count < MAX_LISTED)
          append_value (text, json);
        else
          sp_json_skip (json);
      }
  else if (!sp_json_skip_null (json))
    sp_json_read_raw (json, text);
}

static void
add_cells (GPtrArray *cells, SpJsonReader *json, const char *outer)
{
  for (sp_json_begin_object (json); sp_json_next_key (json) != NULL;)
    {
      const char *key = sp_json_get_key (json);
      g_autofree char *name = outer != NULL ? g_strconcat (outer, ".", key, NULL) : g_strdup (key);
      GString *text;

      if (sp_json_peek (json) == SP_JSON_OBJECT)
        {
          add_cells (cells, json, name);
          continue;
        }

      text = g_string_new (NULL);
      append_value (text, json);
      g_ptr_array_add (cells, g_steal_pointer (&name));
      g_ptr_array_add (cells, g_string_free (text, FALSE));
    }
}

GPtrArray *
sp_sweep_list_cells (SpDocument *document, char **json)
{
  g_autoptr (SpJsonWriter) writer = sp_json_writer_new (NULL, NULL);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (SpJsonReader) reader = NULL;
  GPtrArray *cells = g_ptr_array_new_with_free_func (g_free);

  sp_json_write_cost (writer, NULL, document);
  *json = g_strdup (sp_json_writer_get_text (writer));
  bytes = g_bytes_new_static (*json, strlen (*json));
  reader = sp_json_reader_new_for_bytes (bytes, NULL, NULL);
  add_cells (cells, reader, NULL);
  return cells;
}

const char *
sp_sweep_get_figure (SpSweep *self, guint row, const char *name)
{
  const GPtrArray *cells = self->rows[row].cells;

  for (guint i = 0; cells != NULL && i < cells->len; i += 2)
    if (g_str_equal (cells->pdata[i], name))
      return cells->pdata[i + 1];

  return NULL;
}

double
sp_sweep_get_tokens_per_second (SpSweep *self, guint row)
{
  const char *text = sp_sweep_get_figure (self, row, "tokens_per_second_per_user");

  return text != NULL && *text != '\0' && !isnan (self->rows[row].seconds) ? g_ascii_strtod (text, NULL)
                                                                           : NAN;
}

static gboolean
is_varied (SpSweep *self, const char *name)
{
  for (guint key = 0; key < self->keys->len; key++)
    if (g_str_equal (sp_sweep_get_key (self, key), name))
      return TRUE;

  return FALSE;
}

/* A figure that only some rows have goes after the one that it follows there. A figure that is varied too,
 * such as `chips`, has its column already. */
static void
merge_names (SpSweep *self, GPtrArray *names, const GPtrArray *cells)
{
  guint next = 0;

  for (guint i = 0; i < cells->len; i += 2)
    if (g_ptr_array_find_with_equal_func (names, cells->pdata[i], g_str_equal, &next))
      next++;
    else if (!is_varied (self, cells->pdata[i]))
      g_ptr_array_insert (names, (int) next++, cells->pdata[i]);
}

/* An object that is null in some rows needs no column beside those of its members. */
static void
drop_null_objects (GPtrArray *names)
{
  for (guint i = names->len; i-- > 0;)
    {
      g_autofree char *prefix = g_strconcat (names->pdata[i], ".", NULL);

      if (g_ptr_array_find_with_equal_func (names, prefix, (GEqualFunc) g_str_has_prefix, NULL))
        g_ptr_array_remove_index (names, i);
    }
}

/* So that the header is the same even if every row fails. */
static GPtrArray *
list_usual_cells (void)
{
  g_autoptr (SpDocument) empty = g_object_new (SP_TYPE_DOCUMENT, NULL);
  g_autofree char *json = NULL;

  return sp_sweep_list_cells (empty, &json);
}

/* A negative number must not be guarded as a formula is. */
static void
add_cell (GString *csv, const char *text)
{
  char *end;
  double number = g_ascii_strtod (text, &end);

  if ((*text == '-' || *text == '+') && *end == '\0' && isfinite (number))
    sp_csv_add_double (csv, number);
  else
    sp_csv_add_text (csv, text);
}

static void
add_row (SpSweep *self, GString *csv, guint row, const GPtrArray *names)
{
  for (guint key = 0; key < self->keys->len; key++)
    add_cell (csv, sp_sweep_get_value (self, row, key));

  for (guint i = 0; i <= names->len; i++)
    {
      const char *text
          = i < names->len ? sp_sweep_get_figure (self, row, names->pdata[i]) : self->rows[row].error;

      if (text != NULL && *text != '\0')
        sp_csv_add_text (csv, text);
      else
        g_string_append_c (csv, ',');
    }

  sp_csv_end_row (csv);
}

GBytes *
sp_sweep_to_csv (SpSweep *self)
{
  g_autoptr (GPtrArray) usual = list_usual_cells ();
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  GString *csv = g_string_new (NULL);

  merge_names (self, names, usual);
  for (guint row = 0; row < self->n_rows; row++)
    if (self->rows[row].cells != NULL)
      merge_names (self, names, self->rows[row].cells);
  drop_null_objects (names);

  for (guint key = 0; key < self->keys->len; key++)
    sp_csv_add_text (csv, sp_sweep_get_key (self, key));
  for (guint i = 0; i < names->len; i++)
    sp_csv_add_text (csv, names->pdata[i]);
  sp_csv_add_text (csv, "error");
  sp_csv_end_row (csv);

  for (guint row = 0; row < self->n_rows; row++)
    add_row (self, csv, row, names);

  return g_string_free_to_bytes (csv);
}
