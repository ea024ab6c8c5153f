#include "widgets/panels/sp-constraints-panel.h"

#include <glib/gi18n.h>

#include "model/constraints/sp-constraint.h"
#include "model/constraints/sp-rules.h"
#include "model/document/sp-document-rules.h"
#include "model/include/sp-error.h"
#include "widgets/parts/sp-bounds.h"
#include "widgets/parts/sp-form.h"

#define MAX_ROWS 100

static const struct
{
  const char *label;
  SpRule rule;
} choices[] = {
  { N_ ("A rectangle"), { SP_RULE_RECTANGLE } },
  { N_ ("A fixed rectangle"), { SP_RULE_RECTANGLE, .is_fixed = TRUE } },
  { N_ ("Within a region"), { SP_RULE_REGION } },
  { N_ ("On one chip"), { SP_RULE_ONE_CHIP } },
  { N_ ("On its present chips"), { SP_RULE_STAY_ON_CHIP } },
  { N_ ("Same on every chip"), { SP_RULE_SAME_ON_EVERY_CHIP } },
};

struct _SpConstraintsPanel
{
  SpPanel parent_instance;

  GtkGrid *form;
  GtkLabel *subject;
  GtkEntry *group;
  GtkDropDown *kind;
  GtkEntry *start;
  GtkEntry *end;
  GtkEntry *chips;
  GtkLabel *refusal;
  GtkListBox *list;
  GtkLabel *remainder;
};

G_DEFINE_FINAL_TYPE (SpConstraintsPanel, sp_constraints_panel, SP_TYPE_PANEL)

static SpDocument *
get_document (SpConstraintsPanel *self)
{
  return sp_panel_get_document (SP_PANEL (self));
}

static const SpTaskId *
get_selection (SpConstraintsPanel *self, gsize *n_tasks)
{
  return sp_view_state_get_selection (sp_panel_get_state (SP_PANEL (self)), n_tasks);
}

static void
show_fields (SpConstraintsPanel *self)
{
  gboolean is_region = choices[gtk_drop_down_get_selected (self->kind)].rule.kind == SP_RULE_REGION;

  sp_form_set_visible (self->form, GTK_WIDGET (self->start), is_region);
  sp_form_set_visible (self->form, GTK_WIDGET (self->end), is_region);
  sp_form_set_visible (self->form, GTK_WIDGET (self->chips),
                       is_region && sp_target_get_n_chips (sp_document_get_target (get_document (self))) > 1);
  sp_form_set_note (self->refusal, NULL);
}

static void
show_corner (GtkEntry *entry, guint x, guint y)
{
  g_autofree char *text = sp_site_to_string ((SpSite){ (guint16) x, (guint16) y, 0 });

  gtk_editable_set_text (GTK_EDITABLE (entry), text);
}

static void
suggest_group (SpConstraintsPanel *self)
{
  const SpWorkload *workload = sp_document_get_workload (get_document (self));
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *name = NULL;

  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (workload); task++)
    if (sp_workload_task (workload, task)->group != NULL)
      g_hash_table_add (names, (char *) sp_workload_task (workload, task)->group);

  for (guint number = 1; name == NULL || g_hash_table_contains (names, name); number++)
    {
      g_free (name);
      name = g_strdup_printf (_ ("group %u"), number);
    }

  gtk_editable_set_text (GTK_EDITABLE (self->group), name);
}

static void
show_subject (SpConstraintsPanel *self)
{
  const SpPlacement *placement = sp_document_get_placement (get_document (self));
  const SpTarget *target = sp_placement_get_target (placement);
  gsize n_tasks;
  const SpTaskId *tasks = get_selection (self, &n_tasks);
  guint n_groups = sp_document_count_whole_groups (get_document (self), tasks, n_tasks);
  SpBounds bounds
      = { .width = sp_target_get_mesh_width (target), .height = sp_target_get_mesh_height (target) };
  g_autofree char *text = NULL;

  if (n_tasks == 0)
    text = g_strdup (_ ("For every group. To constrain one, select a task of it and press G."));
  else if (n_groups == 1)
    text = g_strdup_printf (_ ("For the group “%s”."),
                            sp_workload_task (sp_placement_get_workload (placement), tasks[0])->group);
  else if (n_groups > 1)
    text = g_strdup_printf (
        ngettext ("For %u selected group.", "For each of the %u selected groups.", n_groups), n_groups);
  else
    text = g_strdup_printf (ngettext ("For %zu selected task, as a new group. G selects whole groups.",
                                      "For %zu selected tasks, as a new group. G selects whole groups.",
                                      n_tasks),
                            n_tasks);

  sp_form_set_note (self->subject, text);
  sp_form_set_visible (self->form, GTK_WIDGET (self->group), n_tasks > 0 && n_groups == 0);
  if (n_tasks > 0 && n_groups == 0)
    suggest_group (self);

  if (n_tasks > 0)
    bounds = sp_bounds_of_tasks (placement, tasks, n_tasks);
  show_corner (self->start, bounds.corner.x, bounds.corner.y);
  show_corner (self->end, bounds.corner.x + bounds.width - 1, bounds.corner.y + bounds.height - 1);
}

static void
add_row (SpConstraintsPanel *self, guint index, gboolean is_broken)
{
  const SpWorkload *workload = sp_document_get_workload (get_document (self));
  const SpRule *rule = sp_workload_rule (workload, index);
  g_autofree char *description = sp_rule_describe (rule, workload);
  g_autofree char *state = g_strconcat (description, rule->is_implied ? _ (", as recorded") : "",
                                        is_broken ? _ (" — broken") : "", NULL);
  g_autofree char *title = g_markup_escape_text (rule->group != NULL ? rule->group : _ ("Every group"), -1);
  g_autofree char *subtitle = g_markup_escape_text (state, -1);
  GtkWidget *row
      = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 1, "subtitle", subtitle, NULL);
  GtkWidget *button
      = g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "valign", GTK_ALIGN_CENTER,
                      "has-frame", FALSE, "tooltip-text", _ ("Remove the Constraint"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove the Constraint"), -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "constraints.remove");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);

  if (is_broken)
    adw_action_row_add_prefix (ADW_ACTION_ROW (row),
                               g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                             "css-classes",
                                             (const char *[]){ rule->is_implied ? "warning" : "error", NULL },
                                             "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  if (rule->group != NULL)
    {
      gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "u", index);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "constraints.select");
    }
  gtk_list_box_append (self->list, row);
}

/* Of too many, those of the selection are listed. */
static void
show_rules (SpConstraintsPanel *self)
{
  const SpPlacement *placement = sp_document_get_placement (get_document (self));
  const SpWorkload *workload = sp_placement_get_workload (placement);
  guint n_rules = sp_workload_get_n_rules (workload);
  g_autofree guint8 *is_broken = g_new0 (guint8, n_rules + 1);
  g_autofree guint8 *is_chosen = g_new0 (guint8, n_rules + 1);
  g_autofree char *remainder = NULL;
  gsize n_selected;
  guint n_rows = 0;

  get_selection (self, &n_selected);
  for (guint i = 0; i < sp_workload_get_n_constraints (workload); i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (workload, i);
      gsize rule
          = constraint->rule != NULL ? (gsize) (constraint->rule - sp_workload_rule (workload, 0)) : n_rules;

      is_broken[rule] |= !sp_constraint_holds (placement, i);
      is_chosen[rule] |= n_rules <= MAX_ROWS || n_selected == 0
                         || sp_view_state_is_any_selected (sp_panel_get_state (SP_PANEL (self)),
                                                           sp_workload_members (workload, constraint->tasks),
                                                           constraint->tasks.count);
    }

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint rule = 0; rule < n_rules && n_rows < MAX_ROWS; rule++)
    if (is_chosen[rule] || sp_workload_rule (workload, rule)->group == NULL)
      {
        add_row (self, rule, is_broken[rule]);
        n_rows++;
      }

  if (n_rows < n_rules)
    remainder
        = g_strdup_printf (ngettext ("%u more is listed when its tasks are selected.",
                                     "%u more are listed when their tasks are selected.", n_rules - n_rows),
                           n_rules - n_rows);
  sp_form_set_note (self->remainder, n_rules == 0 ? _ ("The document has no constraints.") : remainder);
  gtk_widget_set_visible (GTK_WIDGET (self->list), n_rows > 0);
}

static void
sp_constraints_panel_refresh (SpPanel *panel)
{
  SpConstraintsPanel *self = SP_CONSTRAINTS_PANEL (panel);
  gboolean list_has_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list)) != NULL;

  /* The row that has the keyboard is about to go. */
  if (list_has_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->kind));

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "constraints.add",
                                 sp_document_get_origin (get_document (self)) == NULL);
  show_subject (self);
  show_fields (self);
  show_rules (self);
}

static gboolean
read_region (SpConstraintsPanel *self, SpRule *rule, GArray *chips, GError **error)
{
  guint n_chips = sp_target_get_n_chips (sp_document_get_target (get_document (self)));
  g_auto (GStrv) words
      = g_strsplit_set (n_chips > 1 ? gtk_editable_get_text (GTK_EDITABLE (self->chips)) : "", ", ", -1);
  SpSite a;
  SpSite b;

  if (!sp_site_parse (gtk_editable_get_text (GTK_EDITABLE (self->start)), &a, error)
      || !sp_site_parse (gtk_editable_get_text (GTK_EDITABLE (self->end)), &b, error))
    return FALSE;

  if (a.chip != 0 || b.chip != 0)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID, _ ("A corner is x,y, with no chip"));
      return FALSE;
    }

  rule->start = (SpSite){ MIN (a.x, b.x), MIN (a.y, b.y), 0 };
  rule->end = (SpSite){ MAX (a.x, b.x), MAX (a.y, b.y), 0 };
  for (guint i = 0; words[i] != NULL; i++)
    {
      guint64 chip = 0;

      if (*words[i] != '\0' && !g_ascii_string_to_unsigned (words[i], 10, 0, n_chips - 1, &chip, NULL))
        {
          g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("Expected chips from 0 to %u, as in 0,1"),
                       n_chips - 1);
          return FALSE;
        }
      g_array_append_vals (chips, &(SpChipId){ (SpChipId) chip }, *words[i] != '\0');
    }

  return TRUE;
}

static void
add_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpConstraintsPanel *self = SP_CONSTRAINTS_PANEL (widget);
  SpRule rule = choices[gtk_drop_down_get_selected (self->kind)].rule;
  g_autoptr (GArray) chips = g_array_new (FALSE, FALSE, sizeof (SpChipId));
  g_autofree char *group = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->group))));
  g_autoptr (GError) error = NULL;
  gsize n_tasks;
  const SpTaskId *tasks = get_selection (self, &n_tasks);
  gboolean is_new = n_tasks > 0 && sp_document_count_whole_groups (get_document (self), tasks, n_tasks) == 0;

  if ((rule.kind == SP_RULE_REGION && !read_region (self, &rule, chips, &error))
      || !sp_document_add_rule (get_document (self), rule, chips, tasks, n_tasks, is_new ? group : NULL,
                                &error))
    sp_form_set_note (self->refusal, error->message);
}

/* NULL if the rows are of another state, and are about to be made again. */
static const SpRule *
get_rule (SpConstraintsPanel *self, GVariant *index)
{
  const SpWorkload *workload = sp_document_get_workload (get_document (self));

  return !sp_panel_is_busy (SP_PANEL (self))
                 && g_variant_get_uint32 (index) < sp_workload_get_n_rules (workload)
             ? sp_workload_rule (workload, g_variant_get_uint32 (index))
             : NULL;
}

static void
remove_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpConstraintsPanel *self = SP_CONSTRAINTS_PANEL (widget);
  g_autoptr (GError) error = NULL;

  if (get_rule (self, parameter) != NULL
      && !sp_document_remove_rule (get_document (self), g_variant_get_uint32 (parameter), &error))
    sp_panel_refuse (SP_PANEL (self), error);
}

static void
select_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpConstraintsPanel *self = SP_CONSTRAINTS_PANEL (widget);
  const SpWorkload *workload = sp_document_get_workload (get_document (self));
  const SpRule *rule = get_rule (self, parameter);

  for (guint i = 0; rule != NULL && i < sp_workload_get_n_constraints (workload); i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (workload, i);

      if (constraint->rule == rule)
        sp_view_state_select (sp_panel_get_state (SP_PANEL (self)),
                              sp_workload_members (workload, constraint->tasks), constraint->tasks.count);
    }

  sp_view_state_reveal (sp_panel_get_state (SP_PANEL (self)));
}

static void
sp_constraints_panel_class_init (SpConstraintsPanelClass *klass)
{
  static const char *const stale_signals[] = { "selection-changed", NULL };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SP_PANEL_CLASS (klass)->refresh = sp_constraints_panel_refresh;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;

  gtk_widget_class_install_action (widget_class, "constraints.add", NULL, add_action);
  gtk_widget_class_install_action (widget_class, "constraints.remove", "u", remove_action);
  gtk_widget_class_install_action (widget_class, "constraints.select", "u", select_action);
}

static void
entry_activated_cb (GtkWidget *entry)
{
  gtk_widget_activate_action (entry, "constraints.add", NULL);
}

static GtkEntry *
add_entry (SpConstraintsPanel *self, const char *name)
{
  GtkEntry *entry = sp_form_add_entry (self->form, name);

  g_signal_connect (entry, "activate", G_CALLBACK (entry_activated_cb), NULL);
  return entry;
}

static void
sp_constraints_panel_init (SpConstraintsPanel *self)
{
  const char *labels[G_N_ELEMENTS (choices) + 1] = { NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    labels[i] = _ (choices[i].label);

  self->form = sp_form_new ();
  self->subject = sp_form_add_note (self->form, "dim-label");
  self->kind = sp_form_add_choice (self->form, _ ("Keep it"), labels);
  self->group = add_entry (self, _ ("Group name"));
  self->start = add_entry (self, _ ("From corner"));
  self->end = add_entry (self, _ ("To corner"));
  self->chips = add_entry (self, _ ("On chips"));
  gtk_entry_set_placeholder_text (self->chips, _ ("All"));
  sp_form_add_line (self->form, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Add Constraint"), "action-name",
                                              "constraints.add", NULL));
  self->refusal = sp_form_add_note (self->form, "error");

  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "margin-top", 6, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "boxed-list");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Constraints"), -1);
  sp_form_add_line (self->form, GTK_WIDGET (self->list));
  self->remainder = sp_form_add_note (self->form, "dim-label");

  g_signal_connect_swapped (self->kind, "notify::selected", G_CALLBACK (show_fields), self);
  gtk_widget_add_css_class (GTK_WIDGET (self->form), "panel-content");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->form));
}

GtkWidget *
sp_constraints_panel_new (SpViewState *state)
{
  return sp_panel_new (SP_TYPE_CONSTRAINTS_PANEL, state);
}
