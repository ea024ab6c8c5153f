/* The cursor: containers, keys, paths and errors. sp-json-values.c reads what lies between. */
#include "model/io/sp-json-reader-private.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/io/sp-json-lexer.h"
#include "model/io/sp-json-strict.h"

/* Past this many keys, an object looks for duplicates in a hash table. */
#define FEW_KEYS 32
#define MAX_PATH_LEVELS 16

/* An open array or object. */
typedef struct
{
  gboolean is_object;
  guint64 count; /* of elements or keys so far */

  const char *const *known; /* the caller's table of keys */
  guint64 had[2];           /* bits by index in `known` */
  int guess;                /* the index after that of the last key */
  const char *known_key;    /* the present key, if it is in `known` */

  gsize first_other; /* into SpJsonReader.other_keys */
  gsize last_other;
  gsize end_of_others;
  GHashTable *many_others;
} Level;

struct _SpJsonReader
{
  SpJsonQueue *queue;
  GError *error;
  const char *strict_path; /* or NULL */
  GString *echo;           /* where sp_json_read_raw() collects tokens, or NULL */
  gsize echo_start;        /* its length before the first of them */
  GString *other_keys;     /* the open objects' keys that no table has, each with its NUL */
  gboolean key_has_nul;    /* which is an error unless its value is skipped */
  guint depth;
  Level levels[SP_JSON_MAX_DEPTH + 1];
};

SpJsonReader *
sp_json_reader_new (GInputStream *stream, guint64 size, SpProgress *progress, GCancellable *cancellable)
{
  SpJsonReader *self = g_new0 (SpJsonReader, 1);

  self->queue = sp_json_lexer_new (stream, size, progress, cancellable);
  self->other_keys = g_string_new (NULL);
  return self;
}

SpJsonReader *
sp_json_reader_new_for_bytes (GBytes *bytes, SpProgress *progress, GCancellable *cancellable)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);

  return sp_json_reader_new (stream, g_bytes_get_size (bytes), progress, cancellable);
}

void
sp_json_reader_free (SpJsonReader *self)
{
  for (guint i = 0; i < self->depth; i++)
    g_clear_pointer (&self->levels[i].many_others, g_hash_table_unref);

  g_string_free (self->other_keys, TRUE);
  g_clear_error (&self->error);
  sp_json_lexer_free (self->queue);
  g_free (self);
}

gboolean
sp_json_failed (const SpJsonReader *self)
{
  return self->error != NULL;
}

static const char *
get_level_key (const SpJsonReader *self, const Level *level)
{
  return level->known_key != NULL ? level->known_key : self->other_keys->str + level->last_other;
}

const char *
sp_json_get_key (const SpJsonReader *self)
{
  return self->depth > 0 ? get_level_key (self, &self->levels[self->depth - 1]) : "";
}

static void
append_key_to_path (GString *path, const char *key)
{
  gsize plain = strspn (key, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
  g_autofree char *quoted = plain > 0 && plain < 64 && key[plain] == '\0' ? NULL : sp_spelling_quote (key);

  g_string_append_printf (path, "%s%s", path->len > 0 ? "." : "", quoted != NULL ? quoted : key);
}

char *
sp_json_get_path (const SpJsonReader *self)
{
  GString *path = g_string_new (NULL);

  for (guint i = 0; i < MIN (self->depth, MAX_PATH_LEVELS) && self->levels[i].count > 0; i++)
    if (self->levels[i].is_object)
      append_key_to_path (path, get_level_key (self, &self->levels[i]));
    else
      g_string_append_printf (path, "[%" G_GUINT64_FORMAT "]", self->levels[i].count - 1);

  if (self->depth > MAX_PATH_LEVELS)
    g_string_append (path, "…");

  return g_string_free (path, FALSE);
}

void
sp_json_reader_set_strict (SpJsonReader *self, const char *path)
{
  self->strict_path = path;
}

gboolean
sp_json_is_strict_here (const SpJsonReader *self)
{
  g_autofree char *path = self->strict_path != NULL ? sp_json_get_path (self) : NULL;

  return path != NULL && g_str_has_prefix (path, self->strict_path)
         && (*self->strict_path == '\0' || strchr (".[", path[strlen (self->strict_path)]) != NULL);
}

static void
fail_at (SpJsonReader *self, gboolean at_next, int code, const char *message)
{
  g_autofree char *path = sp_json_get_path (self);
  guint64 line;
  guint64 column;

  sp_json_lexer_locate (self->queue, at_next, &line, &column);
  if (self->strict_path != NULL)
    self->error = g_error_new (SP_ERROR, code, "%s%s%s", path, *path != '\0' ? ": " : "", message);
  else if (*path != '\0')
    self->error = g_error_new (SP_ERROR, code, _ ("line %llu, column %llu, at %s: %s"),
                               (unsigned long long) line, (unsigned long long) column, path, message);
  else
    self->error = g_error_new (SP_ERROR, code, _ ("line %llu, column %llu: %s"), (unsigned long long) line,
                               (unsigned long long) column, message);
}

void
sp_json_fail (SpJsonReader *self, SpError code, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (self->error != NULL)
    return;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  fail_at (self, FALSE, code, message);
}

void
sp_json_fail_within (SpJsonReader *self, const GError *error)
{
  g_autofree char *path = sp_json_get_path (self);

  if (self->error != NULL)
    return;

  self->error = g_error_copy (error);
  if (*path != '\0')
    g_prefix_error (&self->error, "%s: ", path);
}

static void
adopt_lexer_error (SpJsonReader *self)
{
  const GError *error = sp_json_lexer_get_error (self->queue);

  if (error->domain == SP_ERROR)
    fail_at (self, TRUE, error->code, error->message);
  else
    self->error = g_error_copy (error);
}

/* An SpJsonKind or an SpTokenKind; SP_TOKEN_ERROR once the reader has failed. */
static inline guint
peek_token (SpJsonReader *self)
{
  guint kind;

  if (G_UNLIKELY (self->error != NULL))
    return SP_TOKEN_ERROR;

  kind = sp_json_lexer_peek (self->queue)->kind;
  if (G_UNLIKELY (kind == SP_TOKEN_ERROR))
    adopt_lexer_error (self);

  return kind;
}

SpJsonKind
sp_json_peek (SpJsonReader *self)
{
  guint kind = peek_token (self);

  return kind <= SP_JSON_OBJECT ? kind : SP_JSON_NONE;
}

const char *
sp_json_peek_text (SpJsonReader *self, SpJsonKind kind)
{
  return peek_token (self) == kind ? self->queue->texts + self->queue->next->text : NULL;
}

static inline const char *
take_token (SpJsonReader *self)
{
  const char *text = sp_json_lexer_take (self->queue);

  if (G_UNLIKELY (self->echo != NULL))
    sp_json_lexer_echo (self->queue, self->echo->len > self->echo_start, self->echo);

  return text;
}

static void
fail_nul_in_key (SpJsonReader *self)
{
  sp_json_fail (self, SP_ERROR_INVALID, _ ("this key has a NUL character"));
}

const char *
sp_json_take (SpJsonReader *self)
{
  if (G_UNLIKELY (self->key_has_nul))
    fail_nul_in_key (self);
  else if (G_UNLIKELY (self->queue->next->has_nul))
    fail_at (self, TRUE, SP_ERROR_INVALID, _ ("this string has a NUL character"));

  return take_token (self);
}

static char *
describe_next (SpJsonReader *self)
{
  const char *text = self->queue->texts + self->queue->next->text;
  g_autofree char *quoted = NULL;

  switch (self->queue->next->kind)
    {
    case SP_JSON_NULL:
      return g_strdup ("null");
    case SP_JSON_BOOLEAN:
      return g_strdup (*text == 't' ? "true" : "false");
    case SP_JSON_NUMBER:
      return g_strdup_printf ("%.40s%s", text, strlen (text) > 40 ? "…" : "");
    case SP_JSON_STRING:
      quoted = sp_spelling_quote (text);
      return g_strdup_printf (_ ("the text %s"), quoted);
    case SP_JSON_ARRAY:
      return g_strdup (_ ("an array"));
    case SP_JSON_OBJECT:
      return g_strdup (_ ("an object"));
    default:
      return g_strdup (_ ("nothing"));
    }
}

void
sp_json_fail_expected (SpJsonReader *self, const char *expected)
{
  g_autofree char *found = NULL;
  g_autofree char *message = NULL;

  if (peek_token (self) == SP_TOKEN_ERROR)
    return;

  found = describe_next (self);
  message = g_strdup_printf (_ ("expected %s, found %s"), expected, found);
  fail_at (self, TRUE, SP_ERROR_INVALID, message);
}

gboolean
sp_json_reader_finish (SpJsonReader *self, GError **error)
{
  if (peek_token (self) == SP_TOKEN_END)
    return TRUE;

  sp_json_fail_expected (self, _ ("nothing after the top-level value"));
  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

guint64
sp_json_get_start (SpJsonReader *self)
{
  peek_token (self);
  return sp_json_lexer_get_next_start (self->queue);
}

guint64
sp_json_get_end (const SpJsonReader *self)
{
  return sp_json_lexer_get_taken_end (self->queue);
}

static gboolean
begin_level (SpJsonReader *self, SpJsonKind kind)
{
  gsize start = self->depth > 0 ? self->levels[self->depth - 1].end_of_others : 0;

  if (peek_token (self) != kind)
    {
      sp_json_fail_expected (self, kind == SP_JSON_OBJECT ? _ ("an object") : _ ("an array"));
      return FALSE;
    }

  sp_json_take (self);
  self->levels[self->depth++] = (Level){
    .is_object = kind == SP_JSON_OBJECT, .first_other = start, .last_other = start, .end_of_others = start
  };
  return TRUE;
}

/* Whether the innermost container has more; if not, it is closed. */
static inline gboolean
continue_level (SpJsonReader *self)
{
  guint kind = peek_token (self);
  Level *level;

  if (kind != SP_TOKEN_CLOSE)
    return kind < SP_TOKEN_CLOSE;

  sp_json_take (self);
  level = &self->levels[--self->depth];
  g_clear_pointer (&level->many_others, g_hash_table_unref);
  return FALSE;
}

gboolean
sp_json_begin_array (SpJsonReader *self)
{
  return begin_level (self, SP_JSON_ARRAY);
}

gboolean
sp_json_begin_object (SpJsonReader *self)
{
  return begin_level (self, SP_JSON_OBJECT);
}

gboolean
sp_json_next_element (SpJsonReader *self)
{
  if (!continue_level (self))
    return FALSE;

  self->levels[self->depth - 1].count++;
  return TRUE;
}

static inline int
find_known_key (const Level *level, const char *key)
{
  const char *const *known = level->known;

  for (int i = level->guess; known[i] != NULL; i++)
    if (known[i][0] == key[0] && strcmp (known[i], key) == 0)
      return i;

  for (int i = 0; i < level->guess && known[i] != NULL; i++)
    if (known[i][0] == key[0] && strcmp (known[i], key) == 0)
      return i;

  return SP_JSON_UNKNOWN_KEY;
}

/* FALSE if the object has had the key before. */
static gboolean
add_other_key (SpJsonReader *self, Level *level, const char *key)
{
  GString *keys = self->other_keys;
  guint n_before = 0;

  level->known_key = NULL;
  level->last_other = level->end_of_others;
  g_string_truncate (keys, level->last_other);
  g_string_append_len (keys, key, (gssize) strlen (key) + 1);
  level->end_of_others = keys->len;

  for (gsize i = level->first_other; i < level->last_other; i += strlen (keys->str + i) + 1)
    {
      if (keys->str[i] == key[0] && strcmp (keys->str + i, key) == 0)
        return FALSE;

      if (++n_before == FEW_KEYS)
        {
          if (level->many_others == NULL)
            level->many_others = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
          return g_hash_table_add (level->many_others, g_strdup (key));
        }
    }

  return TRUE;
}

static inline gboolean
add_known_key (Level *level, int key)
{
  guint64 bit = G_GUINT64_CONSTANT (1) << key % 64;
  gboolean is_new = (level->had[key / 64] & bit) == 0;

  level->had[key / 64] |= bit;
  level->guess = key + 1;
  level->known_key = level->known[key];
  return is_new;
}

gboolean
sp_json_next_member (SpJsonReader *self, const char *const *keys, int *key)
{
  Level *level;
  const char *text;

  if (!continue_level (self))
    {
      /* An empty object has not noted the table, which sp_json_require() needs. */
      self->levels[self->depth].known = keys;
      return FALSE;
    }

  level = &self->levels[self->depth - 1];
  level->known = keys;
  level->count++;
  self->key_has_nul = self->queue->next->has_nul;
  text = take_token (self);
  *key = find_known_key (level, text);
  if (*key == SP_JSON_UNKNOWN_KEY ? add_other_key (self, level, text) : add_known_key (level, *key))
    return TRUE;

  sp_json_fail (self, SP_ERROR_INVALID, _ ("duplicate key; an object may have each key only once"));
  return FALSE;
}

const char *
sp_json_next_key (SpJsonReader *self)
{
  static const char *const no_keys[] = { NULL };
  int key;

  return sp_json_next_member (self, no_keys, &key) ? sp_json_get_key (self) : NULL;
}

gboolean
sp_json_had (const SpJsonReader *self, int key)
{
  return self->error == NULL && (self->levels[self->depth].had[key / 64] >> key % 64 & 1) != 0;
}

/* The key of the object just closed that may have been meant for @name, or NULL. */
static const char *
find_misspelling (const SpJsonReader *self, const char *name)
{
  const Level *level = &self->levels[self->depth];
  const char *keys = self->other_keys->str;
  SpSpelling spelling = { .word = name };

  for (gsize i = level->first_other; i < level->end_of_others; i += strlen (keys + i) + 1)
    sp_spelling_consider (&spelling, keys + i);

  return spelling.nearest;
}

gboolean
sp_json_require (SpJsonReader *self, int key)
{
  const char *name;
  const char *misspelling;

  if (self->error != NULL || sp_json_had (self, key))
    return self->error == NULL;

  name = self->levels[self->depth].known[key];
  misspelling = find_misspelling (self, name);
  if (misspelling != NULL)
    sp_json_fail (self, SP_ERROR_INVALID, _ ("the key “%s” is missing; is “%s” a misspelling of it?"), name,
                  misspelling);
  else
    sp_json_fail (self, SP_ERROR_INVALID, _ ("the key “%s” is missing"), name);

  return FALSE;
}

void
sp_json_skip (SpJsonReader *self)
{
  self->key_has_nul = FALSE;
  switch (sp_json_peek (self))
    {
    case SP_JSON_ARRAY:
      sp_json_begin_array (self);
      while (sp_json_next_element (self))
        sp_json_skip (self);
      break;
    case SP_JSON_OBJECT:
      sp_json_begin_object (self);
      while (sp_json_next_key (self) != NULL)
        sp_json_skip (self);
      break;
    case SP_JSON_NONE:
      sp_json_fail_expected (self, _ ("a value"));
      break;
    default:
      take_token (self);
    }
}

void
sp_json_read_raw (SpJsonReader *self, GString *text)
{
  if (self->key_has_nul)
    fail_nul_in_key (self);

  self->echo = text;
  self->echo_start = text->len;
  sp_json_skip (self);
  self->echo = NULL;
}
