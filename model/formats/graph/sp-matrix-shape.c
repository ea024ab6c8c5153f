#include "model/formats/graph/sp-matrix-shape.h"

#include "model/formats/graph/sp-edge-columns.h"

/* Up to this wide, a square of numbers could as well be an edge list. */
#define EDGE_WIDTH 3

static gboolean
is_among (const char *cell, const char *const *words)
{
  while (*words != NULL && g_ascii_strcasecmp (cell, *words) != 0)
    words++;

  return *words != NULL;
}

gboolean
sp_matrix_is_gap (const char *cell)
{
  return !g_ascii_isdigit (*cell)
         && is_among (cell, (const char *const[]){ "", "-", "nan", "na", "inf", NULL });
}

gboolean
sp_matrix_is_total (const char *label)
{
  return is_among (label, (const char *const[]){ "total", "totals", "grand total", "all", NULL });
}

static gboolean
is_zero (const char *cell)
{
  guint64 count;

  return sp_matrix_is_gap (cell) || sp_amount_parse_count (cell, 0, &count);
}

static gboolean
is_label (const char *cell)
{
  return !sp_matrix_is_gap (cell) && !sp_amount_is_number (cell);
}

/* Numbers, after what may be a label. */
static gboolean
is_body (const GPtrArray *cells)
{
  for (guint i = 1; i < cells->len; i++)
    if (is_label (cells->pdata[i]))
      return FALSE;

  return cells->len >= 2;
}

static gboolean
counts_up (const GPtrArray *cells)
{
  guint64 first = 0;
  guint64 number;
  gboolean does = sp_amount_parse_count (sp_csv_cell (cells, 0), 1, &first);

  for (guint i = 1; does && i < cells->len; i++)
    does = sp_amount_parse_count (cells->pdata[i], G_MAXUINT, &number) && number == first + i;

  return does;
}

static guint
measure_width (const SpTableSample *sample, guint top)
{
  guint width = 0;

  for (guint row = top; row < sample->rows->len; row++)
    width = MAX (width, sp_table_sample_get_cells (sample, row)->len);

  return width;
}

static char *
dup_id (const char *label)
{
  char *whole = sp_graph_dup_whole_id (label);

  return whole != NULL ? whole : g_strdup (label);
}

/* How many labels both a row and a column have. */
static guint
count_shared_labels (const SpTableSample *sample, const SpMatrixShape *shape)
{
  g_autoptr (GHashTable) labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint count = 0;

  for (guint row = shape->top; row < sample->rows->len; row++)
    g_hash_table_add (labels, dup_id (sp_csv_cell (sp_table_sample_get_cells (sample, row), 0)));

  for (guint i = shape->first_label; i < shape->header->len; i++)
    {
      g_autofree char *id = dup_id (shape->header->pdata[i]);

      count += (guint) g_hash_table_remove (labels, id);
    }

  return count;
}

/* A first row of numbers may as well be traffic after a blank diagonal cell. Ids ascend, or are small. */
static gboolean
could_be_ids (const SpMatrixShape *shape)
{
  gboolean ascends = TRUE;
  guint64 highest = 0;
  guint64 id;

  for (guint i = shape->first_label; i < shape->header->len; i++)
    if (sp_amount_parse_count (shape->header->pdata[i], G_MAXUINT64, &id))
      {
        ascends &= i == shape->first_label || id > highest;
        highest = MAX (highest, id);
      }
    else if (!is_label (shape->header->pdata[i]))
      return FALSE;

  return ascends || highest <= 2 * (guint64) shape->n_columns;
}

/* Whether the corner and the cell below and right of it are both gaps. */
static gboolean
starts_with_gaps (const SpMatrixShape *shape, const GPtrArray *first)
{
  return sp_matrix_is_gap (shape->header->pdata[0]) && sp_matrix_is_gap (sp_csv_cell (first, 1));
}

/* Labels along the top and down the side. A pivot table's need not be the same ones. */
static gboolean
try_both_labels (const SpTableSample *sample, guint top, SpMatrixShape *shape)
{
  const GPtrArray *header = sp_table_sample_get_cells (sample, top - 1);
  const GPtrArray *first = sp_table_sample_get_cells (sample, top);
  const char *corner = sp_csv_cell (header, 0);
  gboolean has_corner = *corner == '\0' || measure_width (sample, top) <= header->len;
  gboolean is_numbered = !is_label (sp_csv_cell (header, 1));
  guint n_rows = sample->rows->len - top;
  guint n_shared;

  if (header->len < 2 || first->len == 0 || (*corner != '\0' && !is_body (first))
      || (sp_amount_is_number (corner) && (has_corner || !counts_up (header))))
    return FALSE;

  *shape = (SpMatrixShape){ top, header, has_corner, TRUE, header->len - has_corner };
  if (is_numbered && (n_rows > 2 * shape->n_columns || (*corner != '\0' && shape->n_columns < EDGE_WIDTH)))
    return FALSE;

  n_shared = count_shared_labels (sample, shape);
  if (is_numbered && !could_be_ids (shape)
      && (starts_with_gaps (shape, first) || n_shared < MIN (n_rows, shape->n_columns)))
    return FALSE;
  if (is_numbered && (n_shared == 0 || (*corner != '\0' && sp_matrix_is_gap (corner))))
    return FALSE;
  if (n_shared >= 2 && 2 * n_shared > MIN (n_rows, shape->n_columns))
    return TRUE;

  return has_corner && is_body (first) && is_numbered == sp_amount_is_number (first->pdata[0])
         && (*corner == '\0' || (n_shared > 0 && sp_heading_parse (corner).role == SP_ROLE_SOURCE))
         && (sample->delimiter != '\t' || *sp_csv_cell (first, 0) != '\0')
         && !sp_edge_columns_are_named (sample);
}

static gboolean
has_empty_diagonal (const SpTableSample *sample, const SpMatrixShape *shape)
{
  for (guint i = 0; i < shape->n_columns; i++)
    {
      const GPtrArray *cells = sp_table_sample_get_cells (sample, shape->top + i);

      if (cells->len != shape->n_columns || !is_zero (cells->pdata[i]))
        return FALSE;
    }

  return TRUE;
}

/* Whether every row has two whole ids and a size above zero. */
static gboolean
could_be_edges (const SpTableSample *sample, guint top, guint source)
{
  for (guint row = top; row < sample->rows->len; row++)
    {
      const GPtrArray *cells = sp_table_sample_get_cells (sample, row);
      guint64 id;

      if (!sp_amount_parse_count (sp_csv_cell (cells, source), G_MAXUINT64, &id)
          || !sp_amount_parse_count (sp_csv_cell (cells, source + 1), G_MAXUINT64, &id)
          || (cells->len > source + 2 && is_zero (cells->pdata[source + 2])))
        return FALSE;
    }

  return TRUE;
}

/* "source,mix,sink" may be three tasks, but not "source,target,bytes". */
static gboolean
could_be_labels (const GPtrArray *header)
{
  for (guint i = 0; i < header->len; i++)
    if (sp_heading_parse (header->pdata[i]).role == SP_ROLE_SIZE)
      return FALSE;

  return header->len >= EDGE_WIDTH;
}

/* One that is only nearly square is taken too, so that it is refused and not read as edges. */
static gboolean
try_square (const SpTableSample *sample, guint top, SpMatrixShape *shape)
{
  const GPtrArray *first = sp_table_sample_get_cells (sample, top);
  const char *corner = sp_csv_cell (first, 0);
  guint width = measure_width (sample, top);
  guint n_rows = sample->rows->len - top;

  *shape = (SpMatrixShape){ top, .n_columns = width };
  if (is_label (corner))
    {
      *shape = (SpMatrixShape){ top, .has_row_labels = TRUE, .n_columns = width - 1 };
      return width > EDGE_WIDTH && (sample->is_cut ? n_rows < width : n_rows == width - 1)
             && !sp_edge_columns_are_named (sample);
    }

  if (is_label (sp_csv_cell (sp_table_sample_get_cells (sample, top + 1), 0)))
    return FALSE;

  if (first->len == width && counts_up (first) && (sample->is_cut || n_rows == width + 1))
    *shape = (SpMatrixShape){ top + 1, first, .n_columns = width };
  else if (top > 0 && sp_table_sample_get_cells (sample, top - 1)->len == width
           && sp_table_count_numbers (sp_table_sample_get_cells (sample, top - 1)) < width - 1)
    shape->header = sp_table_sample_get_cells (sample, top - 1);

  if (sample->rows->len - shape->top == width && has_empty_diagonal (sample, shape))
    return !sp_edge_columns_are_named (sample) || (shape->header != NULL && could_be_labels (shape->header));
  if (sp_edge_columns_are_named (sample) || (first->len != width && sample->delimiter == SP_CSV_BLANKS))
    return FALSE;
  if (sample->rows->len - shape->top == width)
    return (width > EDGE_WIDTH
            || (width == EDGE_WIDTH && shape->header == NULL && !could_be_edges (sample, top, 0)))
           && (shape->header == NULL || *sp_csv_cell (shape->header, 0) != '\0');

  return width > EDGE_WIDTH && n_rows <= 2 * width
         && (sample->is_cut
             || (shape->header == NULL
                 && !(could_be_edges (sample, top, 0) && sp_table_sample_has_path (sample, top, 0))));
}

/* pandas saves a list of edges under ",0,1,2", as it does a small matrix. */
static gboolean
could_be_indexed_edges (const SpTableSample *sample)
{
  guint top;
  guint n_columns = sp_table_sample_count_numbered_columns (sample, &top);
  gboolean has_diagonal = FALSE;

  if (n_columns == 0)
    return FALSE;
  if (is_label (sp_csv_cell (sp_table_sample_get_cells (sample, top), 1)))
    return TRUE;

  for (guint i = 1; i <= n_columns; i++)
    has_diagonal |= !is_zero (sp_csv_cell (sp_table_sample_get_cells (sample, top + i - 1), i));

  if (sample->rows->len - top > n_columns)
    return TRUE;

  return could_be_edges (sample, top, 1)
         && (sample->rows->len - top < n_columns
             || (has_diagonal && sp_table_sample_has_path (sample, top, 1)));
}

gboolean
sp_matrix_find_shape (const SpTableSample *sample, SpMatrixShape *shape)
{
  guint top = 0;

  while (top < sample->rows->len && !is_body (sp_table_sample_get_cells (sample, top)))
    top++;
  if (top == sample->rows->len || could_be_indexed_edges (sample))
    return FALSE;

  /* The labels are just above the numbers, unless they are numbers too or a row has a slip in it. */
  for (guint row = MAX (top, 2) - 1; row <= top + 1; row++)
    if (try_both_labels (sample, row, shape))
      return TRUE;

  return try_square (sample, top, shape);
}
