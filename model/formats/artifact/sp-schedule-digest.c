/* A certificate holds the FNV-1a hash of the schedule as the compiler writes it: compact, with each object's
 * keys in their declared order. The hash is only ever compared here, and never written. */

#include "model/formats/artifact/sp-artifact-private.h"
#include "model/io/sp-json-reader.h"
#include "model/io/sp-number.h"

#define FNV_START G_GUINT64_CONSTANT (0xcbf29ce484222325)
#define FNV_PRIME G_GUINT64_CONSTANT (0x100000001b3)

/* Nothing above the list of programs is ever reordered, so each program is hashed as soon as it is read. */
#define DEPTH_OF_PROGRAMS 1

/* One order that agrees with that of every type in a schedule. */
static const char *const declared_keys[] = {
  "programs", "site",        "engine",     "stages",     "ops",       "x",           "y",
  "chip",     "stage",       "op",         "iters",      "ins",       "acc_reload",  "out",
  "var",      "count",       "extent",     "kind",       "arg",       "body",        "trip",
  "max",      "from",        "tensor",     "sem",        "at",        "by",          "value",
  "until",    "block_h",     "block_w",    "stride_w",   "stride_h",  "into",        "buf",
  "pages",    "group",       "hold_path",  "to",         "tiles",     "convert",     "accumulate",
  "base",     "steps",       "terms",      "indirect",   "index",     "tile_stride", "elems_per_tile",
  "bound",    "block",       "sub_blocks", "num_blocks", "operand",   "acc",         "dataflow",
  "interm",   "granularity", "stride",     "modulus",    "osh",       "osw",         "ibw",
  "m",        "s",           "cond",       "then",       "otherwise", "eps_nano",    "over",
  "n_in",     "cells",       "result",     "unit",       "ty",        "a",           "b",
  "cmp",      "ca",          "cb",         "t",          "e",         "addr",        "val",
  "bias",     "size",
};

typedef struct
{
  guint rank; /* in declared_keys, from 1; 0 for a key that is not there */
  gsize start;
  gsize end;
} Member;

typedef struct
{
  SpJsonReader *json;
  GHashTable *ranks;
  GArray *members; /* Member: those of the open objects */
  GString *text;   /* what is not hashed yet */
  guint64 hash;
  gboolean drops_unknown_keys;
  gboolean has_unknown_keys;
} Digest;

static void append_value (Digest *digest, guint depth);

static guint64
hash_more (guint64 hash, const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    hash = (hash ^ (guint8) text[i]) * FNV_PRIME;
  return hash;
}

static void
flush (Digest *digest)
{
  digest->hash = hash_more (digest->hash, digest->text->str, digest->text->len);
  g_string_truncate (digest->text, 0);
}

static int
compare_members (const Member *a, const Member *b)
{
  return (int) a->rank - (int) b->rank;
}

/* An object with an unknown key comes from a later compiler, whose order only the file can tell. */
static gboolean
needs_sorting (const Member *members, guint n_members)
{
  gboolean is_sorted = TRUE;

  for (guint i = 0; i < n_members; i++)
    {
      if (members[i].rank == 0)
        return FALSE;
      is_sorted &= i == 0 || members[i - 1].rank < members[i].rank;
    }
  return !is_sorted;
}

static void
sort_members (GString *text, Member *members, guint n_members)
{
  gsize start = members[0].start;
  g_autofree char *unsorted = g_memdup2 (text->str + start, text->len - start);

  qsort (members, n_members, sizeof (Member), (GCompareFunc) compare_members);
  g_string_truncate (text, start);
  for (guint i = 0; i < n_members; i++)
    {
      g_string_append (text, i > 0 ? "," : "");
      g_string_append_len (text, unsorted + members[i].start - start,
                           (gssize) (members[i].end - members[i].start));
    }
}

static void
append_object (Digest *digest, guint depth)
{
  GString *text = digest->text;
  guint first = digest->members->len;

  g_string_append_c (text, '{');
  sp_json_begin_object (digest->json);
  for (const char *key = sp_json_next_key (digest->json); key != NULL; key = sp_json_next_key (digest->json))
    {
      Member member = { .rank = GPOINTER_TO_UINT (g_hash_table_lookup (digest->ranks, key)) };
      gboolean is_unknown = member.rank == 0 && !g_ascii_isupper (*key); /* a capital starts a variant */

      digest->has_unknown_keys |= is_unknown;
      if (is_unknown && digest->drops_unknown_keys)
        {
          sp_json_skip (digest->json);
          continue;
        }

      g_string_append (text, digest->members->len > first ? "," : "");
      member.start = text->len;
      g_string_append_c (text, '"');
      g_string_append (text, key);
      g_string_append (text, "\":");
      append_value (digest, depth + 1);
      member.end = text->len;
      g_array_append_val (digest->members, member);
    }

  if (depth > 0
      && needs_sorting (&g_array_index (digest->members, Member, first), digest->members->len - first))
    sort_members (text, &g_array_index (digest->members, Member, first), digest->members->len - first);
  g_array_set_size (digest->members, first);
  g_string_append_c (text, '}');
}

static void
append_array (Digest *digest, guint depth)
{
  g_string_append_c (digest->text, '[');
  sp_json_begin_array (digest->json);
  for (guint i = 0; sp_json_next_element (digest->json); i++)
    {
      g_string_append (digest->text, i > 0 ? "," : "");
      append_value (digest, depth + 1);
      if (depth == DEPTH_OF_PROGRAMS)
        flush (digest);
    }
  g_string_append_c (digest->text, ']');
}

/* Another tool may have written 4 as 4.0. */
static void
append_number (Digest *digest)
{
  gsize start = digest->text->len;
  guint64 magnitude;
  gboolean is_negative;

  sp_json_read_raw (digest->json, digest->text);
  if (strpbrk (digest->text->str + start, ".eE") == NULL
      || sp_number_parse_whole (digest->text->str + start, &magnitude, &is_negative) != SP_NUMBER_WHOLE)
    return;
  g_string_truncate (digest->text, start + (is_negative ? 1 : 0));
  sp_number_append_uint (digest->text, magnitude);
}

static void
append_value (Digest *digest, guint depth)
{
  SpJsonKind kind = sp_json_peek (digest->json);

  if (kind == SP_JSON_OBJECT)
    append_object (digest, depth);
  else if (kind == SP_JSON_ARRAY)
    append_array (digest, depth);
  else if (kind == SP_JSON_NUMBER)
    append_number (digest);
  else
    sp_json_read_raw (digest->json, digest->text);
}

static gboolean
matches_as_declared (GBytes *schedule, guint64 expected, gboolean drops_unknown_keys)
{
  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (schedule, NULL, NULL);
  g_autoptr (GHashTable) ranks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) members = g_array_sized_new (FALSE, FALSE, sizeof (Member), 64);
  g_autoptr (GString) text = g_string_new (NULL);
  Digest digest = { json, ranks, members, text, FNV_START, drops_unknown_keys };

  for (guint i = 0; i < G_N_ELEMENTS (declared_keys); i++)
    g_hash_table_insert (ranks, (char *) declared_keys[i], GUINT_TO_POINTER (i + 1));
  append_value (&digest, 0);
  flush (&digest);
  if (digest.hash == expected)
    return TRUE;

  /* Keys that another tool added are dropped by the compiler's reader, and so were never hashed. */
  return digest.has_unknown_keys && !drops_unknown_keys && matches_as_declared (schedule, expected, TRUE);
}

gboolean
sp_schedule_has_digest (GBytes *schedule, guint64 digest)
{
  gsize size;
  const char *text = g_bytes_get_data (schedule, &size);

  /* A file straight from the compiler needs no parsing. */
  return hash_more (FNV_START, text, size) == digest
         || (size > 0 && matches_as_declared (schedule, digest, FALSE));
}
