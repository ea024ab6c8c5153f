/* A row is an SpTaskId. */
#include <glib/gi18n.h>

#include "model/cost/sp-traffic.h"
#include "widgets/tables/sp-row-kind.h"

static char *
get_name (SpRowSource *source, guint32 row)
{
  return sp_row_source_describe_task (source, row);
}

static char *
get_group (SpRowSource *source, guint32 row)
{
  const char *group = sp_workload_task (sp_placement_get_workload (source->placement), row)->group;

  return g_strdup (group != NULL ? group : "");
}

static guint64
get_x (SpRowSource *source, guint32 row)
{
  return sp_placement_get_site (source->placement, row).x;
}

static guint64
get_y (SpRowSource *source, guint32 row)
{
  return sp_placement_get_site (source->placement, row).y;
}

static guint64
get_chip (SpRowSource *source, guint32 row)
{
  return sp_placement_get_site (source->placement, row).chip;
}

static guint64
get_sent (SpRowSource *source, guint32 row)
{
  guint64 sent;
  guint64 received;

  sp_traffic_of_task (sp_placement_get_workload (source->placement), row, &sent, &received);
  return sent;
}

static guint64
get_received (SpRowSource *source, guint32 row)
{
  guint64 sent;
  guint64 received;

  sp_traffic_of_task (sp_placement_get_workload (source->placement), row, &sent, &received);
  return received;
}

static guint64
get_memory (SpRowSource *source, guint32 row)
{
  return sp_workload_task (sp_placement_get_workload (source->placement), row)->memory_bytes;
}

static guint64
get_pinned (SpRowSource *source, guint32 row)
{
  return sp_placement_is_pinned (source->placement, row) != 0;
}

static gboolean
has_traffic (const SpPlacement *placement)
{
  return !sp_workload_is_traffic_unknown (sp_placement_get_workload (placement));
}

static void
list_rows (SpRowSource *source, GArray *rows)
{
  for (guint32 row = 0; row < sp_placement_get_n_tasks (source->placement); row++)
    if (source->is_selected == NULL || source->is_selected[row])
      g_array_append_val (rows, row);
}

static const char *
explain_empty (const SpRowSource *source)
{
  return _ ("No tasks yet");
}

static gboolean
is_selected (const SpRowSource *source, guint32 row, SpViewState *state)
{
  return sp_view_state_is_selected (state, row);
}

static void
select_rows (const SpRowSource *source, const guint32 *rows, gsize n_rows, SpViewState *state)
{
  sp_view_state_select (state, rows, n_rows);
}

static const SpColumn columns[] = {
  { N_ ("Task"), "task", SP_UNIT_PROSE, 12, get_name },
  { N_ ("Group"), "group", SP_UNIT_PROSE, 10, get_group },
  { "x", "x", SP_UNIT_COUNT, 3, NULL, get_x },
  { "y", "y", SP_UNIT_COUNT, 3, NULL, get_y },
  { N_ ("Chip"), "chip", SP_UNIT_COUNT, 3, NULL, get_chip },
  { N_ ("Sent"), "sent_bytes", SP_UNIT_BYTES, 8, NULL, get_sent, has_traffic },
  { N_ ("Received"), "received_bytes", SP_UNIT_BYTES, 8, NULL, get_received, has_traffic },
  { N_ ("Memory"), "memory_bytes", SP_UNIT_BYTES, 8, NULL, get_memory },
  { N_ ("Pinned"), "pinned", SP_UNIT_FLAG, 3, NULL, get_pinned },
};

const SpRowKind sp_task_rows = {
  .name = "tasks",
  .title = N_ ("Tasks"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .largest_first = -1,
  .selects_many = TRUE,
  .list = list_rows,
  .explain_empty = explain_empty,
  .is_selected = is_selected,
  .select = select_rows,
};
