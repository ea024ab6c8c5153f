#include "model/formats/sp-format-table.h"

/* clang-format off */
#define FORMATS(ROW) \
  ROW (document) \
  ROW (artifact) \
  ROW (trace) \
  ROW (npe_workload) \
  ROW (timeline) \
  ROW (placement) \
  ROW (core_ranges) \
  ROW (links) \
  ROW (chrome_trace) \
  ROW (ttnn) \
  ROW (topology) \
  ROW (target) \
  ROW (dot) \
  ROW (graphml) \
  ROW (matrix_market) \
  ROW (metis) \
  ROW (tgff) \
  ROW (sdf3) \
  ROW (vtr_flows) \
  ROW (dimacs) \
  ROW (hmetis) \
  ROW (other_graph) \
  ROW (descriptor) \
  ROW (mesh_graph) \
  ROW (placement_csv) \
  ROW (matrix) \
  ROW (edge_list)
/* clang-format on */

#define DECLARE(name) extern const SpFileFormat sp_format_##name;
#define LIST(name) &sp_format_##name,

FORMATS (DECLARE)

const SpFileFormat *const sp_file_formats[] = { FORMATS (LIST) NULL };

const SpFileFormat *
sp_file_format_find (const char *name)
{
  const SpFileFormat *const *row = sp_file_formats;

  while (*row != NULL && !g_str_equal ((*row)->name, name))
    row++;

  return *row;
}

const SpFileFormat *
sp_file_format_find_writer (SpFormat format)
{
  const SpFileFormat *const *row = sp_file_formats;

  while (*row != NULL && ((*row)->write == NULL || (*row)->written_as != format))
    row++;

  return *row;
}
