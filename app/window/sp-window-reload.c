#include "app/window/sp-window-private.h"
#include "model/formats/native/sp-fingerprint.h"
#include "model/placement/sp-arrange.h"

/* What the user has done since the file was read, in the task ids of its new content. */
typedef struct
{
  GArray *moves;    /* SpMove */
  GArray *pins;     /* SpTaskId */
  GArray *unpins;   /* SpTaskId */
  guint n_lost;     /* moved tasks that the file no longer has */
  SpTarget *target; /* if the user changed it; not owned */
} Edits;

typedef struct
{
  GFile *file;
  SpTarget *target;
  gboolean keeps_edits;
} Reload;

static void
reload_free (Reload *reload)
{
  g_object_unref (reload->file);
  g_clear_pointer (&reload->target, sp_target_unref);
  g_free (reload);
}

static Edits
collect_edits (const SpPlacement *as_read, const SpPlacement *edited, const SpWorkload *reread)
{
  Edits edits = {
    .moves = g_array_new (FALSE, FALSE, sizeof (SpMove)),
    .pins = g_array_new (FALSE, FALSE, sizeof (SpTaskId)),
    .unpins = g_array_new (FALSE, FALSE, sizeof (SpTaskId)),
    .target = sp_placement_get_target (edited) != sp_placement_get_target (as_read)
                  ? sp_placement_get_target (edited)
                  : NULL,
  };

  for (SpTaskId task = 0; task < sp_placement_get_n_tasks (edited); task++)
    {
      const char *name = sp_workload_get_task_name (sp_placement_get_workload (edited), task);
      SpTaskId before = sp_placement_get_workload (edited) == sp_placement_get_workload (as_read)
                            ? task
                            : sp_workload_find_task (sp_placement_get_workload (as_read), name);
      gboolean is_moved
          = before == SP_NO_TASK
            || !sp_site_equal (sp_placement_get_site (as_read, before), sp_placement_get_site (edited, task));
      gboolean is_pinned = sp_placement_is_pinned (edited, task) != 0;
      gboolean pin_differs = is_pinned != (before != SP_NO_TASK && sp_placement_is_pinned (as_read, before));
      SpMove move = { is_moved || pin_differs ? sp_workload_find_task (reread, name) : SP_NO_TASK,
                      sp_placement_get_site (edited, task) };

      if (move.task == SP_NO_TASK)
        {
          edits.n_lost += is_moved;
          continue;
        }

      if (is_moved || is_pinned)
        g_array_append_val (edits.moves, move);
      if (pin_differs)
        g_array_append_val (is_pinned ? edits.pins : edits.unpins, move.task);
    }

  return edits;
}

static void
report_lost_edits (SpWindow *self, guint n_tasks, gboolean has_lost_workload)
{
  g_autoptr (GString) body = g_string_new (NULL);

  if (has_lost_workload)
    g_string_append (body, _ ("Your changes to tasks and flows are not in the file. Undo brings them back."));
  else if (n_tasks > 0)
    g_string_printf (
        body,
        ngettext ("%u task that you moved or added is not in the file now. Undo brings it back.",
                  "%u tasks that you moved or added are not in the file now. Undo brings them back.",
                  n_tasks),
        n_tasks);

  if (body->len > 0)
    sp_banner_show (self->notice_banner, GTK_MESSAGE_WARNING, _ ("Not Everything Was Carried Over"),
                    body->str);
}

static void
carry_edits_over (SpWindow *self, const SpPlacement *as_read, const SpPlacement *edited)
{
  const SpWorkload *reread = sp_document_get_workload (self->document);
  Edits edits = collect_edits (as_read, edited, reread);
  g_autoptr (GArray) wanted = edits.moves;
  g_autoptr (GArray) pins = edits.pins;
  g_autoptr (GArray) unpins = edits.unpins;
  g_autoptr (GError) error = NULL;

  if (edits.target != NULL
      && !sp_document_set_target (self->document, edits.target, _ ("Carry the target over"), &error))
    sp_window_show_error (self, _ ("Could Not Change the Target"), error);
  if (pins->len > 0)
    sp_document_set_pinned (self->document, (const SpTaskId *) pins->data, pins->len, TRUE);
  if (unpins->len > 0)
    sp_document_set_pinned (self->document, (const SpTaskId *) unpins->data, unpins->len, FALSE);
  if (wanted->len > 0)
    {
      g_autoptr (GArray) moves = sp_arrange_with_swaps (sp_document_get_placement (self->document),
                                                        (const SpMove *) wanted->data, wanted->len);

      sp_window_move (self, moves, _ ("Carry the moves over"));
    }

  report_lost_edits (self, edits.n_lost,
                     sp_placement_get_workload (edited) != sp_placement_get_workload (as_read)
                         && sp_fingerprint_workload (sp_placement_get_workload (edited))
                                != sp_fingerprint_workload (reread));
}

/* The new content is one more step, so that a reload can be undone and loses nothing. */
static void
take_content (SpWindow *self, SpDocument *reread)
{
  SpDocumentInfo *info = sp_document_get_info (self->document);
  SpDocumentInfo old_info = *info;

  *info = *sp_document_get_info (reread);
  *sp_document_get_info (reread) = old_info;

  self->as_read = sp_document_copy_placement (reread);
  sp_document_take_state (self->document, reread, _ ("Reload"));
  sp_document_mark_saved (self->document, sp_document_get_revision (self->document));
  sp_banner_hide (self->disk_banner);
  sp_window_show_notices (self, _ ("Notes on This File"), info->notices);
}

static void
reloaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpWindow *self = SP_WINDOW (source);
  Reload *reload = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) reread = g_task_propagate_pointer (G_TASK (result), &error);
  g_autoptr (SpPlacement) as_read = NULL;
  g_autoptr (SpPlacement) edited = NULL;

  if (reread == NULL)
    {
      sp_window_show_error (self, _ ("Could Not Reload the File"), error);
      return;
    }

  as_read = g_steal_pointer (&self->as_read);
  edited = sp_document_copy_placement (self->document);
  take_content (self, reread);
  if (reload->keeps_edits)
    carry_edits_over (self, as_read, edited);
  sp_window_toast (self, _ ("Reloaded"));
}

static void
reload_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Reload *reload = task_data;
  GError *error = NULL;
  SpDocument *document
      = sp_files_open (reload->file, reload->target, sp_job_get_progress (task), cancellable, &error);

  sp_job_return_document (task, document, error);
}

static void
reload_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autoptr (GTask) task = sp_jobs_add (self->jobs, _ ("Reloading"), reloaded_cb);
  Reload *reload = g_new (Reload, 1);

  *reload = (Reload){
    .file = g_object_ref (sp_window_get_file (self)),
    .target = self->given_target != NULL ? sp_target_ref (self->given_target) : NULL,
    .keeps_edits = g_str_equal (name, "win.reload"),
  };
  g_task_set_task_data (task, reload, (GDestroyNotify) reload_free);
  g_task_run_in_thread (task, reload_in_thread);
}

static void
offer_reload (SpWindow *self)
{
  if (sp_document_get_n_steps (self->document) == 1)
    {
      sp_banner_show (self->disk_banner, GTK_MESSAGE_WARNING, _ ("The File Has Changed"),
                      _ ("Another program has rewritten it."));
      sp_banner_add_button (self->disk_banner, _ ("_Reload"), "win.reload");
      return;
    }

  sp_banner_show (self->disk_banner, GTK_MESSAGE_WARNING, _ ("The File Has Changed"),
                  _ ("Reload it with or without the moves that you made."));
  sp_banner_add_button (self->disk_banner, _ ("Reload Afre_sh"), "win.reload-afresh");
  sp_banner_add_button (self->disk_banner, _ ("_Reload, Keep My Moves"), "win.reload");
}

static void
etag_read_cb (GObject *file, GAsyncResult *result, gpointer window)
{
  g_autoptr (SpWindow) self = window;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, NULL);
  const char *known = NULL;

  /* The editor's own save is seen here too, possibly before its new tag is known. */
  if (info == NULL || self->is_saving || G_FILE (file) != sp_window_get_file (self))
    return;

  known = sp_document_get_info (self->document)->etag;
  if (known != NULL && g_strcmp0 (known, g_file_info_get_etag (info)) != 0)
    offer_reload (self);
}

static void
check_file (SpWindow *self)
{
  g_file_query_info_async (sp_window_get_file (self), G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE,
                           G_PRIORITY_DEFAULT, NULL, etag_read_cb, g_object_ref (self));
}

static void
file_changed_cb (SpWindow *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    check_file (self);
}

void
sp_window_watch_file (SpWindow *self)
{
  GFile *file = sp_window_get_file (self);

  sp_banner_hide (self->disk_banner);
  g_clear_object (&self->monitor);
  if (file == NULL)
    return;

  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (file_changed_cb), self);
  check_file (self);
}

void
sp_window_install_reload_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.reload", NULL, reload_action);
  gtk_widget_class_install_action (widget_class, "win.reload-afresh", NULL, reload_action);
}
