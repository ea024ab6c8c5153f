#include "tests/panels/sp-test-stage.h"
#include "widgets/tables/sp-tables.h"

#define FIRST_FLOW "t10|t2|300 B|3|900 B|1"
#define SECOND_FLOW "t2|" SP_AWKWARD_NAME "|1000 B|4|3.9 KiB|1"
#define THIRD_FLOW SP_AWKWARD_NAME "|=2+2|200 B|5|1000 B|1"

static SpStage *
open_table (SpPane pane)
{
  SpStage *stage = sp_stage_new (sp_stage_new_chain (), sp_tables_new);

  sp_view_state_present (stage->state, pane);
  sp_stage_settle (stage);
  return stage;
}

static void
sort (SpStage *stage, guint index, GtkSortType order)
{
  GtkColumnView *view = GTK_COLUMN_VIEW (sp_stage_find (stage, GTK_TYPE_COLUMN_VIEW, 0));
  g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (gtk_column_view_get_columns (view), index);

  gtk_column_view_sort_by_column (view, column, order);
  sp_stage_settle (stage);
}

static void
filter (SpStage *stage, const char *text)
{
  GtkWidget *entry = sp_stage_find (stage, GTK_TYPE_SEARCH_ENTRY, 0);

  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  g_signal_emit_by_name (entry, "search-changed");
  sp_stage_settle (stage);
}

static void
test_sort (void)
{
  g_autoptr (SpStage) stage = open_table (SP_PANE_FLOWS);

  sp_assert_row (stage, 0, SECOND_FLOW);
  sp_assert_row (stage, 1, FIRST_FLOW);
  sp_assert_row (stage, 2, THIRD_FLOW);

  sort (stage, 3, GTK_SORT_ASCENDING);
  sp_assert_row (stage, 0, FIRST_FLOW);
  sort (stage, 3, GTK_SORT_DESCENDING);
  sp_assert_row (stage, 0, THIRD_FLOW);

  /* Numbers in names sort by value. */
  sort (stage, 0, GTK_SORT_DESCENDING);
  sp_assert_row (stage, 0, FIRST_FLOW);
  sp_assert_row (stage, 1, SECOND_FLOW);
}

static void
test_filter (void)
{
  g_autoptr (SpStage) stage = open_table (SP_PANE_FLOWS);

  filter (stage, "T2");
  sp_assert_shows (stage, "2 rows");
  filter (stage, "<b> t2");
  sp_assert_shows (stage, "1 row");
  sp_assert_row (stage, 0, SECOND_FLOW);
  filter (stage, "t3");
  sp_assert_shows (stage, "No row matches the filter");
}

static void
test_selection (void)
{
  g_autoptr (SpStage) stage = open_table (SP_PANE_TASKS);
  GtkSelectionModel *rows
      = gtk_column_view_get_model (GTK_COLUMN_VIEW (sp_stage_find (stage, GTK_TYPE_COLUMN_VIEW, 0)));
  const SpTaskId *selection;
  gsize n_selected;

  sort (stage, 3, GTK_SORT_DESCENDING);
  sp_stage_select_row (stage, 0, FALSE);
  sp_stage_select_row (stage, 1, TRUE);
  selection = sp_view_state_get_selection (stage->state, &n_selected);
  g_assert_cmpuint (n_selected, ==, 2);
  g_assert_cmpuint (selection[0], ==, AWKWARD);
  g_assert_cmpuint (selection[1], ==, FORMULA);

  sp_view_state_select (stage->state, &(SpTaskId){ T10 }, 1);
  for (guint row = 0; row < 4; row++)
    g_assert_cmpint (gtk_selection_model_is_selected (rows, row), ==, row == 2);

  sp_stage_press (stage, "Flows");
  sp_stage_press (stage, "Selection");
  sp_assert_shows (stage, "1 row");
  sp_assert_row (stage, 0, FIRST_FLOW);
  sp_stage_select_row (stage, 0, FALSE);
  g_assert_cmpint (sp_view_state_get_focus (stage->state).kind, ==, SP_FOCUS_FLOW);
  g_assert_true (sp_view_state_is_selected (stage->state, T2));
}

static void
test_links (void)
{
  g_autoptr (SpStage) stage = open_table (SP_PANE_LINKS);

  /* No two flows share a link or a port: 3 + 4 + 5 links, and two ports each. */
  sp_assert_shows (stage, "18 rows");
  filter (stage, "link 3-2 3-3");
  sp_stage_select_row (stage, 0, FALSE);
  g_assert_true (sp_view_state_is_selected (stage->state, FORMULA));
  g_assert_false (sp_view_state_is_selected (stage->state, T2));
}

static void
test_edits (void)
{
  g_autoptr (SpStage) stage = open_table (SP_PANE_FLOWS);
  g_autoptr (SpTarget) smaller = sp_target_new_mesh (4, 3, 1, NULL);

  sp_document_propose (stage->document, &(SpMove){ T10, { 2, 0 } }, 1);
  g_assert_true (sp_document_commit (stage->document, NULL, NULL));
  sp_stage_settle (stage);
  sp_assert_row (stage, 1, "t10|t2|300 B|1|300 B|1");

  sp_stage_press (stage, "Problems");
  g_assert_true (sp_document_set_target (stage->document, smaller, "Shrink", NULL));
  while (sp_stage_find_text (stage, "OutOfBounds") == NULL)
    sp_stage_settle (stage);
  sp_stage_select_row (stage, 0, FALSE);
  g_assert_true (sp_view_state_is_selected (stage->state, FORMULA));
}

static void
test_export (void)
{
  g_autoptr (SpStage) stage = open_table (SP_PANE_FLOWS);
  g_autoptr (SpRows) rows = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *csv = NULL;

  filter (stage, "<b>");
  sort (stage, 2, GTK_SORT_ASCENDING);
  rows = sp_tables_new_rows (SP_TABLES (stage->panel));
  sp_rows_find (rows, NULL);
  bytes = sp_rows_to_csv (rows);
  csv = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_cmpstr (csv, ==,
                   "from,to,bytes,hops,byte_hops,chip_link_bytes,messages,noc,phase,label\n"
                   "\"<b>&\"\"=1+1\",'=2+2,200,5,1000,0,1,0,0,\"\"\n"
                   "t2,\"<b>&\"\"=1+1\",1000,4,4000,0,1,0,0,\"\"\n");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  g_test_add_func ("/tables/any-column-sorts-either-way", test_sort);
  g_test_add_func ("/tables/a-row-must-have-every-word-of-the-filter", test_filter);
  g_test_add_func ("/tables/the-selection-is-shared-both-ways", test_selection);
  g_test_add_func ("/tables/a-link-selects-the-tasks-that-load-it", test_links);
  g_test_add_func ("/tables/rows-follow-edits", test_edits);
  g_test_add_func ("/tables/csv-has-the-rows-on-show-and-no-formula", test_export);
  return g_test_run ();
}
