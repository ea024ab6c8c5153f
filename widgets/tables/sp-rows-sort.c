#include "widgets/tables/sp-rows-sort.h"

typedef struct
{
  guint64 key;
  guint32 id;
} Entry;

/* One of the distinct texts of a column. */
typedef struct
{
  char *collation_key;
  guint number;
} Text;

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const Entry *) a)->key;
  guint64 second = ((const Entry *) b)->key;

  return (first > second) - (first < second);
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Text *) a)->collation_key, ((const Text *) b)->collation_key);
}

/* Collation keys are slow to make and most texts repeat, so each distinct one is ranked once. */
static void
key_by_text (GArray *entries, SpRowSource *source, const SpColumn *column, GCancellable *cancellable)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (Text));
  g_autofree guint *ranks = NULL;

  for (guint i = 0; i < entries->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      Entry *entry = &g_array_index (entries, Entry, i);
      g_autofree char *text = column->get_text (source, entry->id);

      entry->key = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, text));
      if (entry->key == 0)
        {
          Text distinct = { g_utf8_collate_key_for_filename (text, -1), texts->len + 1 };

          g_array_append_val (texts, distinct);
          g_hash_table_insert (numbers, g_steal_pointer (&text), GUINT_TO_POINTER (distinct.number));
          entry->key = distinct.number;
        }
    }

  g_array_sort (texts, compare_texts);
  ranks = g_new0 (guint, texts->len + 1);
  for (guint rank = 0; rank < texts->len; rank++)
    {
      ranks[g_array_index (texts, Text, rank).number] = rank;
      g_free (g_array_index (texts, Text, rank).collation_key);
    }

  for (guint i = 0; i < entries->len; i++)
    g_array_index (entries, Entry, i).key = ranks[g_array_index (entries, Entry, i).key];
}

void
sp_rows_sort (GArray *ids,
              SpRowSource *source,
              const SpColumn *column,
              gboolean is_descending,
              GCancellable *cancellable)
{
  g_autoptr (GArray) entries = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Entry)), ids->len);

  for (guint i = 0; i < ids->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      guint32 id = g_array_index (ids, guint32, i);

      g_array_index (entries, Entry, i)
          = (Entry){ column->get_number != NULL ? column->get_number (source, id) : 0, id };
    }

  if (column->get_number == NULL)
    key_by_text (entries, source, column, cancellable);

  if (g_cancellable_is_cancelled (cancellable))
    return;

  for (guint i = 0; is_descending && i < ids->len; i++)
    g_array_index (entries, Entry, i).key ^= G_MAXUINT64;

  g_array_sort (entries, compare_entries);
  for (guint i = 0; i < ids->len; i++)
    g_array_index (ids, guint32, i) = g_array_index (entries, Entry, i).id;
}
