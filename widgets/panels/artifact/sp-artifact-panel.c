#include "widgets/panels/artifact/sp-artifact-panel.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/formats/artifact/sp-artifact.h"
#include "widgets/panels/artifact/sp-artifact-memory-bar.h"
#include "widgets/panels/artifact/sp-artifact-tree.h"

struct _SpArtifactPanel
{
  SpPanel parent_instance;

  GtkStack *stack;
  GtkLabel *program_title;
  GtkLabel *program_detail;
  GtkLabel *distance;
  SpArtifactTree *program_tree;
  GtkLabel *site_title;
  GtkLabel *site_detail;
  SpArtifactMemoryBar *memory_bar;
  SpArtifactTree *site_tree;

  SpTaskId task;        /* whose site is on show, or SP_NO_TASK */
  gboolean is_lighting; /* the selection is changing because a row was chosen */
  gboolean only_site_is_stale;
};

G_DEFINE_FINAL_TYPE (SpArtifactPanel, sp_artifact_panel, SP_TYPE_PANEL)

static SpDocument *
get_document (SpArtifactPanel *self)
{
  return sp_panel_get_document (SP_PANEL (self));
}

static void
show_distance (SpArtifactPanel *self)
{
  guint64 total;
  guint longest;
  gboolean is_known = sp_artifact_measure_edges (get_document (self), &total, &longest);
  g_autofree char *count = sp_format_count (total);
  g_autofree char *text
      = g_strdup_printf (_ ("Manhattan distance of edges: %s in all, %u at most"), count, longest);

  gtk_label_set_text (self->distance, text);
  gtk_widget_set_visible (GTK_WIDGET (self->distance), is_known);
}

static void
show_program (SpArtifactPanel *self)
{
  GPtrArray *problems = sp_view_state_get_problems (sp_panel_get_state (SP_PANEL (self)));
  g_autoptr (SpOutline) outline = NULL;

  if (sp_document_is_artifact (get_document (self)))
    outline = sp_outline_new_for_program (get_document (self), problems);

  gtk_label_set_text (self->program_title, outline != NULL ? sp_outline_get_title (outline) : "");
  gtk_label_set_text (self->program_detail, outline != NULL ? sp_outline_get_detail (outline) : "");
  sp_artifact_tree_set_outline (self->program_tree, outline);
  show_distance (self);
}

static char *
describe_memory (const SpPlacement *placement, SpTaskId task, guint32 phase)
{
  g_autofree char *used
      = sp_format_bytes (sp_workload_task (sp_placement_get_workload (placement), task)->memory_bytes);
  g_autofree char *capacity
      = sp_format_bytes (sp_target_get_site_memory_bytes (sp_placement_get_target (placement)));

  if (sp_target_get_site_memory_bytes (sp_placement_get_target (placement)) == 0)
    return g_strdup_printf (_ ("Buffers take %s; the target sets no limit"), used);
  if (sp_workload_get_n_phases (sp_placement_get_workload (placement)) > 1)
    return g_strdup_printf (_ ("Buffers take %s of %s in phase %u, the fullest"), used, capacity, phase);
  return g_strdup_printf (_ ("Buffers take %s of %s"), used, capacity);
}

static void
show_memory (SpArtifactPanel *self)
{
  const SpPlacement *placement = sp_document_get_placement (get_document (self));
  guint32 phase;
  GArray *blocks = sp_outline_list_memory (get_document (self), self->task, &phase);
  g_autofree char *text = blocks->len > 0 ? describe_memory (placement, self->task, phase)
                                          : g_strdup (_ ("No buffers are recorded"));

  gtk_label_set_text (self->site_detail, text);
  gtk_widget_set_visible (GTK_WIDGET (self->memory_bar), blocks->len > 0);
  sp_artifact_memory_bar_set_blocks (self->memory_bar, blocks,
                                     sp_target_get_site_memory_bytes (sp_placement_get_target (placement)));
}

static void
show_site (SpArtifactPanel *self)
{
  SpDocument *document = get_document (self);
  g_autoptr (SpOutline) outline = NULL;

  if (sp_document_is_artifact (document)
      && self->task < sp_placement_get_n_tasks (sp_document_get_placement (document)))
    {
      outline = sp_outline_new_for_site (document, self->task);
      show_memory (self);
    }
  else
    {
      gtk_label_set_text (self->site_detail, _ ("Select one task to see its stages, buffers and schedule."));
      gtk_widget_hide (GTK_WIDGET (self->memory_bar));
    }

  gtk_label_set_text (self->site_title,
                      outline != NULL ? sp_outline_get_title (outline) : _ ("No site selected"));
  sp_artifact_tree_set_outline (self->site_tree, outline);
}

static void
sp_artifact_panel_refresh (SpPanel *panel)
{
  SpArtifactPanel *self = SP_ARTIFACT_PANEL (panel);

  if (!self->only_site_is_stale)
    show_program (self);
  show_site (self);
  self->only_site_is_stale = FALSE;
}

/* A row that lights other tasks must not take its own page away. */
static void
selection_changed_cb (SpArtifactPanel *self)
{
  gsize n_tasks;
  const SpTaskId *tasks = sp_view_state_get_selection (sp_panel_get_state (SP_PANEL (self)), &n_tasks);

  if (self->is_lighting && g_str_equal (gtk_stack_get_visible_child_name (self->stack), "site"))
    return;

  self->task = n_tasks == 1 ? tasks[0] : SP_NO_TASK;
  self->only_site_is_stale |= !sp_panel_is_busy (SP_PANEL (self));
  sp_panel_invalidate (SP_PANEL (self));
  if (self->is_lighting)
    return;

  sp_artifact_tree_unselect (self->program_tree);
  gtk_stack_set_visible_child_name (self->stack, n_tasks == 1 ? "site" : "program");
}

static void
document_changed_cb (SpArtifactPanel *self, guint change)
{
  self->only_site_is_stale = FALSE;
  if (gtk_widget_get_mapped (GTK_WIDGET (self->program_title)))
    show_distance (self);
}

static void
problems_changed_cb (SpArtifactPanel *self)
{
  self->only_site_is_stale = FALSE;
  sp_panel_invalidate (SP_PANEL (self));
}

static void
row_chosen_cb (SpArtifactPanel *self, SpOutline *row)
{
  SpViewState *state = sp_panel_get_state (SP_PANEL (self));
  g_autoptr (GArray) tasks = sp_outline_list_tasks (row);
  guint32 flow;
  gboolean has_flow = sp_outline_find_flow (row, &flow);

  if (!has_flow && tasks->len == 0)
    return;

  self->is_lighting = TRUE;
  if (has_flow)
    sp_view_state_set_focus (state, (SpFocus){ SP_FOCUS_FLOW, flow });
  else
    sp_view_state_select (state, &g_array_index (tasks, SpTaskId, 0), tasks->len);
  self->is_lighting = FALSE;
  sp_view_state_reveal (state);
}

static void
sp_artifact_panel_class_init (SpArtifactPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SP_PANEL_CLASS (klass)->refresh = sp_artifact_panel_refresh;

  g_type_ensure (SP_TYPE_ARTIFACT_MEMORY_BAR);
  g_type_ensure (SP_TYPE_ARTIFACT_TREE);
  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-artifact-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpArtifactPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, SpArtifactPanel, program_title);
  gtk_widget_class_bind_template_child (widget_class, SpArtifactPanel, program_detail);
  gtk_widget_class_bind_template_child (widget_class, SpArtifactPanel, distance);
  gtk_widget_class_bind_template_child (widget_class, SpArtifactPanel, program_tree);
  gtk_widget_class_bind_template_child (widget_class, SpArtifactPanel, site_title);
  gtk_widget_class_bind_template_child (widget_class, SpArtifactPanel, site_detail);
  gtk_widget_class_bind_template_child (widget_class, SpArtifactPanel, memory_bar);
  gtk_widget_class_bind_template_child (widget_class, SpArtifactPanel, site_tree);
  gtk_widget_class_bind_template_callback (widget_class, row_chosen_cb);
}

static void
sp_artifact_panel_init (SpArtifactPanel *self)
{
  self->task = SP_NO_TASK;
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sp_artifact_panel_new (SpViewState *state)
{
  GtkWidget *self = sp_panel_new (SP_TYPE_ARTIFACT_PANEL, state);

  sp_panel_watch (SP_PANEL (self), "selection-changed", G_CALLBACK (selection_changed_cb));
  sp_panel_watch (SP_PANEL (self), "document-changed", G_CALLBACK (document_changed_cb));
  sp_panel_watch (SP_PANEL (self), "problems-changed", G_CALLBACK (problems_changed_cb));
  selection_changed_cb (SP_ARTIFACT_PANEL (self));
  return self;
}
