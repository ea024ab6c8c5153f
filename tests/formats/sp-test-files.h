/* Files for the tests of formats. In JSON given to these functions, ' stands for ". */
#pragma once

#include "model/formats/sp-files.h"
#include "tests/support/sp-test-folder.h"

GFile *sp_test_file (const char *name);
GFile *sp_test_write_file (const char *name, const char *text, gssize length);
char *sp_test_read_file (GFile *file);

/* Each asserts that the file opens. */
SpDocument *sp_test_open (GFile *file);
SpDocument *sp_test_open_text (const char *name, const char *text);
SpDocument *sp_test_open_json (const char *text);

/* Each asserts that the error names the file and has @message in it. */
void sp_test_assert_refused (const char *name, const char *text, const char *message);
void sp_test_assert_json_refused (const char *text, const char *message);

char *sp_test_export (SpDocument *document, SpFormat format);

/* A line for each. */
char *sp_test_join_notices (const GPtrArray *notices);

void sp_test_assert_contains (const char *text, const char *part);

static inline guint64
sp_test_total (SpDocument *document, SpTotal total)
{
  return sp_cost_get_total (sp_document_get_cost (document), total);
}
