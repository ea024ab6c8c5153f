/* Artifacts as text, in and out. */
#pragma once

#include "model/formats/artifact/sp-artifact.h"

/* The text of a sample from the optional data; NULL, with the test skipped, if it is absent. */
char *sp_test_artifact_load (const char *name);

char *sp_test_artifact_load_example (void);

/* A compact envelope of @n_sites matmul sites, each with three engines' programs. Its digest fits nothing. */
GBytes *sp_test_artifact_generate (guint n_sites);

SpDocument *sp_test_artifact_try_open (const char *text, GError **error);
SpDocument *sp_test_artifact_open (const char *text);
char *sp_test_artifact_write (SpDocument *document, SpFormat format);

/* The moves of a drag, with the swap if the site is full. */
GArray *sp_test_artifact_drag (SpDocument *document, SpSite from, SpSite to);

/* Takes @moves. */
gboolean sp_test_artifact_commit (SpDocument *document, GArray *moves, GError **error);

/* Opens @text, forces a drag and writes the result, as one run of the command line does. */
char *sp_test_artifact_move (const char *text, SpSite from, SpSite to);

/* The distinct codes of the document's problems of that severity, sorted, with a space between. */
char *sp_test_artifact_list_codes (SpDocument *document, SpSeverity severity);

/* @text with the first @old replaced, or with all of them. It must have one. */
char *sp_test_replace_first (const char *text, const char *old, const char *new);
char *sp_test_replace_all (const char *text, const char *old, const char *new);

/* The same JSON with its keys sorted at every depth, in json-glib's layout. */
char *sp_test_sort_keys (const char *text, gboolean pretty);

#define sp_assert_codes(document, severity, expected)                                                        \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *codes_ = sp_test_artifact_list_codes (document, severity);                              \
    g_assert_cmpstr (codes_, ==, expected);                                                                  \
  }                                                                                                          \
  G_STMT_END

#define sp_assert_contains(text, part)                                                                       \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (strstr (text, part) == NULL)                                                                         \
      g_assert_cmpstr (text, ==, part);                                                                      \
  }                                                                                                          \
  G_STMT_END
