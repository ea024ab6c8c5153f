#include "tests/support/sp-test-percentile.h"

static int
compare_doubles (gconstpointer first, gconstpointer second)
{
  double a = *(const double *) first;
  double b = *(const double *) second;

  return (a > b) - (a < b);
}

double
sp_test_percentile (GArray *values, double percent)
{
  double rank = (values->len - 1) * percent / 100;
  guint below = (guint) rank;
  double low;

  g_array_sort (values, compare_doubles);
  low = g_array_index (values, double, below);
  return low + (rank - below) * (g_array_index (values, double, MIN (below + 1, values->len - 1)) - low);
}
