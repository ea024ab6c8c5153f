#pragma once

#include <glib.h>

/* The path of a sample in tests/formats or, failing that, of a file or folder of the optional public data:
 * under $SITEPLAN_TEST_DATA, or else ../shared/data beside the source tree. NULL if it is not there: the
 * running test is then skipped if all that data is absent, and fails otherwise. */
char *sp_test_data_path (const char *relative_path);
