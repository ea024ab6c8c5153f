/* What the tests of traces, descriptors and time share. In every `text`, ' stands for ". */
#pragma once

#include "model/document/sp-document-private.h"
#include "tests/support/sp-test-folder.h"
#include "tests/support/sp-test-percentile.h"

/* Writes a file into the running test's own folder, and returns its path. */
char *sp_test_write (const char *name, const char *text);

/* The path of a file in tests/formats/tenstorrent. It lasts for the running test. */
const char *sp_test_get_sample (const char *name);

/* @target may be NULL. */
SpDocument *sp_test_try_open (const char *path, const char *target, GError **error);
SpDocument *sp_test_open (const char *path, const char *target);
SpDocument *sp_test_open_text (const char *text, const char *target);

/* The document, saved and opened again. */
SpDocument *sp_test_reopen (SpDocument *document);

void sp_test_assert_refused (const char *text, const char *target, const char *words);
void sp_test_assert_mentions (const char *text, const char *words);
gboolean sp_test_has_notice (SpDocument *document, const char *words);

guint64 sp_test_total (SpDocument *document, SpTotal total);

/* The bytes on all cables from one chip to another. */
guint64 sp_test_cable_load (SpDocument *document, SpChipId from, SpChipId to);

/* A row of traces/wormhole/expected.csv, and its trace. */
typedef struct
{
  char *name;
  SpDocument *document;
  guint64 bytes;
  guint64 byte_hops;
  guint64 busiest_link_bytes;
  guint64 memory_bytes;
  guint64 measured_cycles;
  guint64 npe_cycles;
  guint64 npe_paced_cycles;
} SpTestTrace;

/* An array of SpTestTrace, or NULL, with the test skipped, if the optional data is absent. */
GArray *sp_test_open_wormhole_traces (void);
