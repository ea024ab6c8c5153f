/* The tables on the rack's million flows and on a tenth of that: the time from a request to the frame that
 * shows its rows, and the main thread's share, for which the window cannot answer. Best of three. */
#include <time.h>

#include "tests/panels/sp-test-stage.h"
#include "tests/support/sp-test-workloads.h"
#include "widgets/tables/sp-table.h"

#define N_RUNS 3

typedef struct
{
  const char *name;
  const SpRowKind *kind;
  int column;         /* to sort by, or -1 */
  const char *filter; /* with neither, the table is opened */
} Row;

static const Row rows[] = {
  { "flows, open", &sp_flow_rows, -1 },           { "flows, sort by bytes", &sp_flow_rows, 2 },
  { "flows, sort by hops", &sp_flow_rows, 3 },    { "flows, sort by name", &sp_flow_rows, 0 },
  { "flows, filter", &sp_flow_rows, -1, "123" },  { "links, open", &sp_link_rows, -1 },
  { "links, filter", &sp_link_rows, -1, "12-3" }, { "tasks, open", &sp_task_rows, -1 },
  { "tasks, sort by name", &sp_task_rows, 0 },
};

/* Milliseconds. */
typedef struct
{
  double wall;
  double cpu;
  double main_cpu;
} Time;

static double
read_clock (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return (double) time.tv_sec * 1e3 + (double) time.tv_nsec / 1e6;
}

static Time
now (void)
{
  return (Time){ read_clock (CLOCK_MONOTONIC), read_clock (CLOCK_PROCESS_CPUTIME_ID),
                 read_clock (CLOCK_THREAD_CPUTIME_ID) };
}

static void
request (SpStage *stage, const Row *row)
{
  GtkColumnView *view = GTK_COLUMN_VIEW (sp_stage_find (stage, GTK_TYPE_COLUMN_VIEW, 0));
  g_autoptr (GtkColumnViewColumn) column
      = g_list_model_get_item (gtk_column_view_get_columns (view), row->column);

  if (row->filter != NULL)
    sp_table_set_filter (SP_TABLE (sp_stage_find (stage, SP_TYPE_TABLE, 0)), row->filter, FALSE);
  else
    gtk_column_view_sort_by_column (view, column, GTK_SORT_ASCENDING);
}

static Time
time_row (SpStage *stage, const Row *row)
{
  Time start = now ();
  Time end;

  adw_bin_set_child (ADW_BIN (stage->panel), sp_table_new (stage->state, row->kind));
  sp_stage_settle (stage);
  if (row->column >= 0 || row->filter != NULL)
    {
      start = now ();
      request (stage, row);
      sp_stage_settle (stage);
    }

  end = now ();
  adw_bin_set_child (ADW_BIN (stage->panel), NULL);
  return (Time){ end.wall - start.wall, end.cpu - start.cpu, end.main_cpu - start.main_cpu };
}

static Time
time_best (SpStage *stage, const Row *row)
{
  Time best = time_row (stage, row);

  for (int run = 1; run < N_RUNS; run++)
    {
      Time time = time_row (stage, row);

      best = (Time){ MIN (best.wall, time.wall), MIN (best.cpu, time.cpu),
                     MIN (best.main_cpu, time.main_cpu) };
    }

  return best;
}

static GtkWidget *
new_holder (SpViewState *state)
{
  return adw_bin_new ();
}

int
main (void)
{
  g_autoptr (SpStage) small = NULL;
  g_autoptr (SpStage) large = NULL;

  adw_init ();
  small = sp_stage_new (sp_test_rack (3, 1, 1), new_holder);
  large = sp_stage_new (sp_test_rack (8, 4, 1), new_holder);

  g_print ("%-22s %15u flows %15u flows\n", "ms",
           sp_document_get_workload (small->document)->stated.flows->len,
           sp_document_get_workload (large->document)->stated.flows->len);
  g_print ("%-22s %21s %21s   CPU ratio\n", "", "time    CPU   main", "time    CPU   main");
  for (const Row *row = rows; row < rows + G_N_ELEMENTS (rows); row++)
    {
      Time few = time_best (small, row);
      Time many = time_best (large, row);

      g_print ("%-22s %7.0f%7.0f%7.0f %7.0f%7.0f%7.0f %11.1f\n", row->name, few.wall, few.cpu, few.main_cpu,
               many.wall, many.cpu, many.main_cpu, many.cpu / few.cpu);
    }

  return 0;
}
