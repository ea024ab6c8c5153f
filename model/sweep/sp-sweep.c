/* What a sweep holds and tells. */
#include "model/sweep/sp-sweep-private.h"

G_DEFINE_FINAL_TYPE (SpSweep, sp_sweep, G_TYPE_OBJECT)

static void
sp_sweep_finalize (GObject *object)
{
  SpSweep *self = SP_SWEEP (object);

  for (guint i = 0; self->rows != NULL && i < self->n_rows; i++)
    {
      g_clear_pointer (&self->rows[i].cells, g_ptr_array_unref);
      g_clear_pointer (&self->rows[i].moves, g_array_unref);
      g_free (self->rows[i].cost);
      g_free (self->rows[i].error);
    }

  g_free (self->rows);
  g_free (self->title);
  g_array_unref (self->keys);
  g_clear_object (&self->document);
  g_clear_object (&self->placement);

  G_OBJECT_CLASS (sp_sweep_parent_class)->finalize (object);
}

static void
sp_sweep_class_init (SpSweepClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_sweep_finalize;
}

static void
sp_sweep_init (SpSweep *self)
{
  self->keys = g_array_new (FALSE, FALSE, sizeof (SpSweepKey));
  self->n_rows = 1;
  g_array_set_clear_func (self->keys, (GDestroyNotify) sp_sweep_key_clear);
}

SpSweep *
sp_sweep_new (void)
{
  return g_object_new (SP_TYPE_SWEEP, NULL);
}

void
sp_sweep_set_place_seconds (SpSweep *self, double seconds)
{
  self->place_seconds = seconds;
}

void
sp_sweep_set_document (SpSweep *self, SpDocument *document)
{
  const SpDocumentInfo *info = sp_document_get_info (document);
  g_autofree char *file_name = info->file != NULL ? g_file_get_basename (info->file) : NULL;

  g_return_if_fail (self->document == NULL);

  self->document = sp_document_snapshot (document);
  if (info->name != NULL)
    self->title = g_strdup (info->name);
  else if (file_name != NULL)
    self->title = g_filename_display_name (file_name);
}

void
sp_sweep_set_opened_file (SpSweep *self, SpDocument *document, GFile *placement)
{
  g_return_if_fail (sp_document_get_info (document)->file != NULL);

  sp_sweep_set_document (self, document);
  self->reads_file = TRUE;
  g_set_object (&self->placement, placement);
}

const char *
sp_sweep_get_title (SpSweep *self)
{
  return self->title;
}

guint
sp_sweep_get_n_rows (SpSweep *self)
{
  return self->n_rows;
}

guint
sp_sweep_get_n_done (SpSweep *self)
{
  return (guint) g_atomic_int_get (&self->n_done);
}

guint
sp_sweep_get_n_keys (SpSweep *self)
{
  return self->keys->len;
}

const char *
sp_sweep_get_key (SpSweep *self, guint key)
{
  return sp_sweep_key (self, key)->name;
}

const char *const *
sp_sweep_get_values (SpSweep *self, guint key)
{
  return (const char *const *) sp_sweep_key (self, key)->values;
}

guint
sp_sweep_get_choice (SpSweep *self, guint row, guint key)
{
  for (guint later = key + 1; later < self->keys->len; later++)
    row /= sp_sweep_key (self, later)->n_values;

  return row % sp_sweep_key (self, key)->n_values;
}

const char *
sp_sweep_get_value (SpSweep *self, guint row, guint key)
{
  return sp_sweep_key (self, key)->values[sp_sweep_get_choice (self, row, key)];
}

char *
sp_sweep_describe_row (SpSweep *self, guint row)
{
  GString *text = g_string_new (NULL);

  for (guint key = 0; key < self->keys->len; key++)
    g_string_append_printf (text, "%s%s = %s", text->len > 0 ? ", " : "", sp_sweep_get_key (self, key),
                            sp_sweep_get_value (self, row, key));

  return g_string_free (text, FALSE);
}

const char *
sp_sweep_get_error (SpSweep *self, guint row)
{
  return self->rows[row].error;
}

guint
sp_sweep_count_errors (SpSweep *self)
{
  guint count = 0;

  for (guint row = 0; row < self->n_rows; row++)
    count += self->rows[row].error != NULL;

  return count;
}

double
sp_sweep_get_seconds (SpSweep *self, guint row)
{
  return self->rows[row].seconds;
}
