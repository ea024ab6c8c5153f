/* A kind of file. Each is one SpFileFormat, defined beside its reader, and one row of sp-format-table.c. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-input.h"

/* What a probe sees of a file. Formats go by content; the name only settles what that leaves open. */
typedef struct
{
  SpInput *input;
  const char *head; /* the first 16 KiB, less a byte-order mark and leading white space */
  GHashTable *keys; /* the top-level keys of a JSON object, or NULL if it is none */
} SpProbe;

/* The best match wins, and of equal ones the earlier row. */
typedef enum
{
  SP_MATCH_NONE,
  SP_MATCH_LAST_RESORT, /* its reader says best what is wrong; counts only if it reads what is wanted */
  SP_MATCH_WEAK,
  SP_MATCH_LIKELY, /* the rest of a large JSON object is not looked at */
  SP_MATCH_STRONG,
  SP_MATCH_CERTAIN, /* nor that of a small one */
} SpMatch;

/* What an exported placement says: tasks by name, and a site for each. */
typedef struct
{
  SpWorkloadDraft *names;
  GArray *sites; /* SpSite */
} SpSiteList;

/* Any function but the probe may be NULL. Errors give the place in the file, but not its name. Every @notices
 * is of char *. */
typedef struct
{
  const char *name;        /* for `export --format` and the fuzzer */
  const char *description; /* "a NoC trace", marked with N_() */
  const char *advice;      /* what to do with a file that holds no workload, likewise */
  SpMatch (*probe) (const SpProbe *probe);

  /* @target is NULL unless the user chose one. */
  SpDocument *(*read) (SpInput *input, SpTarget *target, GError **error);
  gboolean has_sites; /* what read() gives can serve as a placement */

  SpTarget *(*read_target) (SpInput *input, GPtrArray *notices, GError **error);
  gboolean (*read_sites) (SpInput *input, SpSiteList *list, GPtrArray *notices, GError **error);

  SpFormat written_as;
  gboolean (*write) (SpDocument *document,
                     GOutputStream *stream,
                     SpProgress *progress,
                     GCancellable *cancellable,
                     GError **error);
} SpFileFormat;

static inline gboolean
sp_probe_has_key (const SpProbe *self, const char *key)
{
  return self->keys != NULL && g_hash_table_contains (self->keys, key);
}

static inline gboolean
sp_probe_matches (const SpProbe *self, const char *pattern, GRegexCompileFlags flags)
{
  return self->keys == NULL && g_regex_match_simple (pattern, self->head, flags | G_REGEX_RAW, 0);
}

static inline SpMatch
sp_probe_any_object (const SpProbe *self)
{
  return self->keys != NULL ? SP_MATCH_LAST_RESORT : SP_MATCH_NONE;
}

static inline SpMatch
sp_probe_any_text (const SpProbe *self)
{
  return self->keys == NULL ? SP_MATCH_LAST_RESORT : SP_MATCH_NONE;
}
