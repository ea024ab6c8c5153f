#pragma once

#include <glib.h>

/* Of an array of doubles, which it sorts; between ranks it interpolates. */
double sp_test_percentile (GArray *values, double percent);
