#include "app/window/sp-window-private.h"
#include "model/formats/placement/sp-ttnn.h"
#include "model/placement/sp-nocs.h"
#include "widgets/draw/report/sp-html-report.h"
#include "widgets/draw/sp-picture.h"
#include "widgets/draw/sweep/sp-plot.h"
#include "widgets/tables/sp-tables.h"
#include "widgets/timeline/sp-timeline-pane.h"

#define MAX_NOTICES 1

static const struct
{
  const char *name;
  const char *title;
  const char *ending;
} formats[] = {
  [SP_FORMAT_DOCUMENT] = { "document", N_ ("Export Document"), ".siteplan.json" },
  [SP_FORMAT_PLACEMENT] = { "placement", N_ ("Export Placement"), ".placement.json" },
  [SP_FORMAT_CSV] = { "csv", N_ ("Export Placement as CSV"), ".placement.csv" },
  [SP_FORMAT_CORE_RANGES] = { "core-ranges", N_ ("Export Core Ranges"), ".core-ranges.json" },
  [SP_FORMAT_TTNN] = { "ttnn", N_ ("Export Python for ttnn"), ".ttnn.py" },
  [SP_FORMAT_LINKS] = { "links", N_ ("Export Link Loads"), ".links.csv" },
  [SP_FORMAT_CHROME_TRACE]
  = { "chrome-trace", N_ ("Export the Timeline for Perfetto"), ".chrome-trace.json" },
};

typedef struct
{
  SpDocument *snapshot;
  GFile *file;
  GFile *open_file; /* neither of these two may be replaced; either may be NULL */
  GFile *source;
  SpFormat format;
  gboolean is_picture;
  gboolean is_report;       /* against the picture's baseline */
  SpPictureOptions picture; /* owns its baseline and its folds */
  SpTaskId *selection;
  SpRows *rows;       /* of a table, or NULL */
  GPtrArray *notices; /* what ttnn would not take */
  SpSweep *sweep;     /* whose plot or table it is, or NULL */
} Export;

static void
export_free (Export *export)
{
  g_object_unref (export->snapshot);
  g_object_unref (export->file);
  g_clear_object (&export->open_file);
  g_clear_object (&export->source);
  g_clear_object (&export->picture.baseline);
  g_clear_pointer (&export->picture.open, g_array_unref);
  g_clear_object (&export->sweep);
  g_free (export->selection);
  g_clear_pointer (&export->rows, sp_rows_unref);
  g_ptr_array_unref (export->notices);
  g_free (export);
}

static GBytes *
draw_picture (Export *export, GError **error)
{
  g_autofree char *name = sp_file_dup_name (export->file);

  if (!sp_picture_format_from_name (name, &export->picture.format, error))
    return NULL;

  if (export->sweep != NULL)
    return sp_plot_render (export->sweep, export->picture.format, export->picture.dark, error);

  return sp_picture_render (export->snapshot, &export->picture, error);
}

static GBytes *
list_rows (SpRows *rows, GCancellable *cancellable, GError **error)
{
  sp_rows_find (rows, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : sp_rows_to_csv (rows);
}

static gboolean
is_placement (const Export *export)
{
  return !export->is_picture && !export->is_report && export->rows == NULL && export->sweep == NULL;
}

static gboolean
write_export (Export *export, SpProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  if (!sp_file_check_spares (export->file, export->open_file, error)
      || !sp_file_check_spares (export->file, export->source, error))
    return FALSE;

  if (export->format == SP_FORMAT_TTNN)
    g_free (sp_ttnn_write (export->snapshot, NULL, 0, export->notices));
  if (is_placement (export))
    return sp_files_save (export->snapshot, export->format, export->file, NULL, NULL, progress, cancellable,
                          error);

  if (export->is_report)
    bytes = sp_html_report_render (export->snapshot, export->picture.baseline, error);
  else if (export->sweep != NULL && !export->is_picture)
    bytes = sp_sweep_to_csv (export->sweep);
  else
    bytes = export->is_picture ? draw_picture (export, error) : list_rows (export->rows, cancellable, error);
  return bytes != NULL && sp_files_save_bytes (bytes, export->file, cancellable, error);
}

static void
export_in_thread (GTask *task, gpointer source, gpointer export, GCancellable *cancellable)
{
  GError *error = NULL;

  if (write_export (export, sp_job_get_progress (task), cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static gboolean
leaves_out_nocs (const Export *export)
{
  g_autoptr (GArray) changed
      = sp_workload_diff_nocs (sp_document_get_workload (export->snapshot),
                               sp_placement_get_workload (sp_document_get_opened (export->snapshot)));

  return is_placement (export) && export->format != SP_FORMAT_DOCUMENT && export->format != SP_FORMAT_LINKS
         && changed->len > 0;
}

static void
show_ttnn_notices (SpWindow *self, GPtrArray *notices)
{
  if (notices->len > MAX_NOTICES)
    {
      g_ptr_array_set_size (notices, MAX_NOTICES);
      g_ptr_array_add (notices, g_strdup (_ ("The code’s comments have the rest.")));
    }

  sp_banner_show_notices (self->result_banner, _ ("What ttnn Will Not Take"), notices);
}

static void
exported_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpWindow *self = SP_WINDOW (source);
  Export *export = g_task_get_task_data (G_TASK (result));
  g_autofree char *name = sp_file_dup_name (export->file);
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      sp_window_show_error (self, _ ("Could Not Export"), error);
    }
  else
    {
      sp_window_toast (self,
                       leaves_out_nocs (export)
                           ? _ ("Exported “%s”, without the changed NoCs: only a document holds them")
                           : _ ("Exported “%s”"),
                       name);
      if (is_placement (export))
        sp_banner_show_notices (self->result_banner, _ ("What the Export Assumes"),
                                sp_document_get_info (export->snapshot)->assumptions);
      show_ttnn_notices (self, export->notices);
    }

  sp_file_session_end_write (self->session, error == NULL);
}

/* Takes @export, whose format, picture or rows are filled in. */
static void
start (SpWindow *self, Export *export, GFile *file)
{
  g_autofree char *name = sp_file_dup_name (file);
  g_autofree char *title = g_strdup_printf (_ ("Exporting “%s”"), name);
  g_autoptr (GTask) task = sp_jobs_add (self->jobs, title, exported_cb);

  export->snapshot = sp_document_snapshot (self->document);
  export->file = g_object_ref (file);
  export->notices = g_ptr_array_new_with_free_func (g_free);
  g_set_object (&export->open_file, sp_window_get_file (self));
  g_set_object (&export->source, sp_file_session_get_source (self->session));
  sp_file_session_begin_write (self->session);

  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, export, (GDestroyNotify) export_free);
  g_task_run_in_thread (task, export_in_thread);
}

static void
export_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  Export *export = g_new0 (Export, 1);

  export->format = request->format;
  start (self, export, file);
}

static Export *
new_picture (SpWindow *self, SpPictureView view)
{
  Export *export = g_new0 (Export, 1);
  SpDocument *baseline = sp_view_state_get_baseline (self->state);
  gsize n_selected = 0;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);

  export->is_picture = TRUE;
  export->selection = g_memdup2 (selection, n_selected * sizeof (SpTaskId));
  export->picture = (SpPictureOptions){
    .view = view,
    .baseline = baseline != NULL ? sp_document_snapshot (baseline) : NULL,
    .overlay = *sp_view_state_get_overlay (self->state),
    .focus = sp_view_state_get_focus (self->state),
    .selection = export->selection,
    .n_selected = n_selected,
    .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
  };
  return export;
}

static void
picture_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  start (self, new_picture (self, SP_VIEW_PLACEMENT), file);
}

static void
graph_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  Export *export = new_picture (self, SP_VIEW_GRAPH);

  export->picture.open = sp_review_pane_dup_folding (self->review_pane, &export->picture.fold_by);
  start (self, export, file);
}

static void
timeline_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  Export *export = new_picture (self, SP_VIEW_TIMELINE);

  if (self->show_timeline)
    export->picture.extract
        = sp_timeline_pane_get_extract (SP_TIMELINE_PANE (adw_bin_get_child (self->timeline_bin)));
  start (self, export, file);
}

static void
report_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  Export *export = g_new0 (Export, 1);
  SpDocument *baseline = sp_view_state_get_baseline (self->state);

  export->is_report = TRUE;
  export->picture.baseline = baseline != NULL ? sp_document_snapshot (baseline) : NULL;
  start (self, export, file);
}

void
sp_window_export_sweep (SpWindow *self, SpSweep *sweep, gboolean is_plot, GFile *file)
{
  Export *export = g_new0 (Export, 1);

  export->sweep = g_object_ref (sweep);
  export->is_picture = is_plot;
  export->picture.dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  start (self, export, file);
}

static SpTables *
get_tables (SpWindow *self)
{
  return SP_TABLES (adw_bin_get_child (self->tables_bin));
}

static void
table_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  Export *export = g_new0 (Export, 1);

  export->rows = sp_tables_new_rows (get_tables (self));
  start (self, export, file);
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);

  if (sp_window_ask_about_preview (self, name, parameter))
    return;

  for (SpFormat format = 0; format < G_N_ELEMENTS (formats); format++)
    if (g_strcmp0 (formats[format].name, g_variant_get_string (parameter, NULL)) == 0)
      sp_window_choose_file (
          self,
          &(SpFileRequest){ _ (formats[format].title), GTK_FILE_CHOOSER_ACTION_SAVE, format, export_chosen },
          formats[format].ending);
}

static void
export_picture_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);

  if (!sp_window_ask_about_preview (self, name, parameter))
    sp_window_choose_file (self,
                           &(SpFileRequest){ _ ("Export Picture as SVG, PNG or PDF"),
                                             GTK_FILE_CHOOSER_ACTION_SAVE, .chosen = picture_chosen },
                           ".svg");
}

static void
export_graph_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_window_choose_file (SP_WINDOW (widget),
                         &(SpFileRequest){ _ ("Export the Graph as SVG, PNG or PDF"),
                                           GTK_FILE_CHOOSER_ACTION_SAVE, .chosen = graph_chosen },
                         ".graph.svg");
}

static void
export_timeline_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  if (!sp_window_ask_about_preview (SP_WINDOW (widget), name, parameter))
    sp_window_choose_file (SP_WINDOW (widget),
                           &(SpFileRequest){ _ ("Export the Timeline as SVG, PNG or PDF"),
                                             GTK_FILE_CHOOSER_ACTION_SAVE, .chosen = timeline_chosen },
                           ".timeline.svg");
}

static void
export_report_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);

  if (!sp_window_ask_about_preview (self, name, parameter))
    sp_window_choose_file (
        self, &(SpFileRequest){ _ ("Export Report"), GTK_FILE_CHOOSER_ACTION_SAVE, .chosen = report_chosen },
        ".report.html");
}

static void
export_table_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autofree char *ending = NULL;

  if (get_tables (self) == NULL || sp_window_ask_about_preview (self, name, parameter))
    return;

  ending = g_strdup_printf (".%s.csv", sp_tables_get_name (get_tables (self)));
  sp_window_choose_file (
      self, &(SpFileRequest){ _ ("Export as CSV"), GTK_FILE_CHOOSER_ACTION_SAVE, .chosen = table_chosen },
      ending);
}

static void
copy_ttnn_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *code = NULL;
  gsize n_tasks = 0;
  const SpTaskId *tasks = sp_view_state_get_selection (self->state, &n_tasks);

  if (sp_window_ask_about_preview (self, name, parameter))
    return;

  code = sp_ttnn_write (self->document, tasks, n_tasks, notices);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), code);
  sp_window_toast (self, "%s",
                   n_tasks > 0 ? _ ("Copied the selection’s groups as ttnn code")
                               : _ ("Copied every group as ttnn code"));
  show_ttnn_notices (self, notices);
}

void
sp_window_install_export_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.copy-ttnn", NULL, copy_ttnn_action);
  gtk_widget_class_install_action (widget_class, "win.export", "s", export_action);
  gtk_widget_class_install_action (widget_class, "win.export-picture", NULL, export_picture_action);
  gtk_widget_class_install_action (widget_class, "win.export-graph", NULL, export_graph_action);
  gtk_widget_class_install_action (widget_class, "win.export-timeline", NULL, export_timeline_action);
  gtk_widget_class_install_action (widget_class, "win.export-report", NULL, export_report_action);
  gtk_widget_class_install_action (widget_class, "win.export-table", NULL, export_table_action);
}
