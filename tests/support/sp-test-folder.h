#pragma once

#include <glib.h>

/* A folder of the running test's own, which goes with all it holds when the test ends.
 * G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks. */
const char *sp_test_get_folder (void);
