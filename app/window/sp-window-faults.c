/* What if a cable, a site or a whole row fails; and new sites for the tasks that it displaces. */
#include "app/window/sp-window-private.h"
#include "model/place/sp-displaced.h"
#include "model/target/sp-target-faults.h"
#include "widgets/parts/sp-refusal.h"
#include "widgets/sp-focus.h"

#define REPLACING_SECONDS 1.0

/* Takes @target, or @error if that is NULL. */
static void
change_target (SpWindow *self, SpTarget *target, GError *error, const char *label)
{
  if (target == NULL || !sp_document_set_target (self->document, target, label, &error))
    {
      g_autofree char *reason = sp_refusal_describe (error, sp_document_get_workload (self->document));

      sp_window_toast (self, "%s", reason);
    }

  g_clear_pointer (&target, sp_target_unref);
  g_clear_error (&error);
}

static void
toggle_cable (SpWindow *self, guint link, gboolean and_parallel)
{
  const SpTarget *old = sp_document_get_target (self->document);
  SpFocus focus = sp_view_state_get_focus (self->state);
  gboolean fails = !sp_target_get_chip_link (old, link)->is_failed;
  GError *error = NULL;
  SpTarget *target = sp_target_with_failed_cable (old, link, and_parallel, fails, &error);
  g_autofree char *name = sp_resource_describe (fails || target == NULL ? old : target, focus.index);
  g_autofree char *label
      = and_parallel ? g_strdup_printf (
            fails ? _ ("Fail %s and those beside it") : _ ("Mend %s and those beside it"), name)
                     : g_strdup_printf (fails ? _ ("Fail %s") : _ ("Mend %s"), name);

  /* The cursor would follow the tasks that used the cable. The focus returns, so that the same key undoes
   * this. */
  sp_view_state_select (self->state, NULL, 0);
  change_target (self, target, error, label);
  sp_view_state_set_focus (self->state, focus);
}

static void
toggle_site (SpWindow *self, SpSite site)
{
  const SpTarget *old = sp_document_get_target (self->document);
  gboolean fails = sp_target_is_available (old, site);
  GError *error = NULL;
  SpTarget *target = sp_target_with_failed_site (old, site, fails, &error);
  g_autofree char *name = sp_site_describe (site);
  g_autofree char *label = g_strdup_printf (fails ? _ ("Fail site %s") : _ ("Mend site %s"), name);

  change_target (self, target, error, label);
  sp_canvas_set_cursor_site (self->canvas, site);
}

static void
toggle_fault_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  gboolean and_parallel = g_str_equal (name, "win.toggle-parallel-faults");
  guint link;

  sp_canvas_cancel (self->canvas);
  if (sp_window_get_focused_cable (self, &link))
    toggle_cable (self, link, and_parallel);
  else if (and_parallel)
    sp_window_toast (self, _ ("Select a cable first"));
  else
    toggle_site (self, sp_canvas_get_cursor_site (self->canvas));
}

/* The cursor stays on its chip, though its site may go. */
static void
change_line (SpWindow *self, SpHarvestedLine line, gboolean is_harvested)
{
  SpSite cursor = sp_canvas_get_cursor_site (self->canvas);
  GError *error = NULL;
  SpTarget *target
      = sp_target_with_harvested_line (sp_document_get_target (self->document), line, is_harvested, &error);
  g_autofree char *name = g_strdup_printf (
      line.is_row ? _ ("router row %u of chip %u") : _ ("router column %u of chip %u"), line.line, line.chip);
  g_autofree char *label = g_strdup_printf (is_harvested ? _ ("Harvest %s") : _ ("Restore %s"), name);
  const SpChip *chip;

  change_target (self, target, error, label);

  chip = sp_target_get_chip (sp_document_get_target (self->document), cursor.chip);
  sp_canvas_set_cursor_site (self->canvas,
                             (SpSite){ (guint16) MIN (cursor.x, chip->width - 1),
                                       (guint16) MIN (cursor.y, chip->height - 1), cursor.chip });
}

static gboolean
means_row (GVariant *parameter)
{
  return g_str_equal (g_variant_get_string (parameter, NULL), "row");
}

static void
harvest_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  gboolean is_row = means_row (parameter);
  SpRouter router;
  SpSite site;

  sp_canvas_cancel (self->canvas);
  site = sp_canvas_get_cursor_site (self->canvas);
  router = sp_target_router_of (sp_document_get_target (self->document), site);
  change_line (self, (SpHarvestedLine){ site.chip, is_row, is_row ? router.y : router.x }, TRUE);
}

static void
restore_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  SpHarvestedLine line;
  SpSite site;

  sp_canvas_cancel (self->canvas);
  site = sp_canvas_get_cursor_site (self->canvas);
  if (sp_target_find_harvested_line (sp_document_get_target (self->document), site, means_row (parameter),
                                     &line))
    change_line (self, line, FALSE);
  else
    sp_window_toast (self,
                     means_row (parameter) ? _ ("Chip %u has no harvested row")
                                           : _ ("Chip %u has no harvested column"),
                     site.chip);
}

static guint
count_displaced (SpWindow *self)
{
  g_autoptr (GArray) tasks = sp_displaced_list (sp_document_get_placement (self->document));

  return tasks->len;
}

void
sp_window_follow_displaced (SpWindow *self, SpChange change)
{
  gboolean is_wanted
      = (change & SP_CHANGE_STRUCTURE) || gtk_widget_get_visible (GTK_WIDGET (self->displaced_banner));
  guint n_tasks = is_wanted ? count_displaced (self) : 0;
  g_autofree char *heading = g_strdup_printf (
      ngettext ("%u Task Has Lost Its Site", "%u Tasks Have Lost Their Sites", n_tasks), n_tasks);

  sp_banner_hide (self->displaced_banner);
  if (n_tasks == 0)
    return;

  sp_banner_show (self->displaced_banner, GTK_MESSAGE_WARNING, heading,
                  _ ("Re-placing finds free sites, and moves no other task."));
  sp_banner_add_button (self->displaced_banner, _ ("R_e-place"), "win.place-displaced");
}

typedef struct
{
  SpPlacer *placer;
  GWeakRef document; /* a job may end on its own thread, where a document must not */
  guint64 revision;
} Replacing;

static void
free_replacing (Replacing *self)
{
  sp_placer_free (self->placer);
  g_weak_ref_clear (&self->document);
  g_free (self);
}

static void
place_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  sp_placer_run (((Replacing *) data)->placer, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
placed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpWindow *self = SP_WINDOW (source);
  Replacing *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (SpDocument) document = g_weak_ref_get (&job->document);
  g_autoptr (GArray) moves = sp_placer_dup_moves (job->placer);

  if (!g_task_propagate_boolean (G_TASK (result), NULL) || document == NULL || document != self->document)
    return;

  if (job->revision != sp_document_get_revision (self->document))
    sp_window_toast (self, _ ("Nothing was re-placed, as the document changed meanwhile"));
  else if (moves->len == 0)
    sp_window_toast (self,
                     _ ("No legal sites were found for them alone. Optimize can move other tasks too."));
  else
    sp_window_move (self, moves, _ ("Re-place the displaced tasks"));
}

static void
place_displaced_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  SpPlacerOptions options = { .objective = SP_OBJECTIVE_CYCLES, .seconds = REPLACING_SECONDS, .seed = 1 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) task = NULL;
  SpPlacer *placer;
  Replacing *job;

  sp_canvas_cancel (self->canvas);
  sp_document_revert (self->document);
  if (count_displaced (self) == 0)
    {
      sp_window_toast (self, _ ("Every task has a site"));
      return;
    }

  placer = sp_displaced_new_placer (sp_document_get_placement (self->document), options, &error);
  if (placer == NULL)
    {
      sp_window_show_error (self, _ ("Could Not Re-place the Tasks"), error);
      return;
    }

  job = g_new (Replacing, 1);
  *job = (Replacing){ .placer = placer, .revision = sp_document_get_revision (self->document) };
  g_weak_ref_init (&job->document, self->document);
  task = sp_jobs_add (self->jobs, _ ("Re-placing the displaced tasks"), placed_cb);
  g_task_set_task_data (task, job, (GDestroyNotify) free_replacing);
  g_task_run_in_thread (task, place_in_thread);
}

gboolean
sp_window_get_focused_cable (SpWindow *self, guint *link)
{
  return sp_focus_get_chip_link (sp_view_state_get_focus (self->state),
                                 sp_document_get_target (self->document), link);
}

void
sp_window_install_fault_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.toggle-fault", NULL, toggle_fault_action);
  gtk_widget_class_install_action (widget_class, "win.toggle-parallel-faults", NULL, toggle_fault_action);
  gtk_widget_class_install_action (widget_class, "win.harvest", "s", harvest_action);
  gtk_widget_class_install_action (widget_class, "win.restore-harvested", "s", restore_action);
  gtk_widget_class_install_action (widget_class, "win.place-displaced", NULL, place_displaced_action);
}
