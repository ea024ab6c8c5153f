#include "app/parts/sp-sidebar.h"

#include <glib/gi18n.h>

#include "model/formats/artifact/sp-artifact.h"
#include "widgets/panels/artifact/sp-artifact-panel.h"
#include "widgets/panels/inspector/sp-inspector.h"
#include "widgets/panels/optimize/sp-optimize-panel.h"
#include "widgets/panels/reshape/sp-reshape-panel.h"
#include "widgets/panels/sp-comparison-panel.h"
#include "widgets/panels/sp-constraints-panel.h"
#include "widgets/panels/sp-cost-panel.h"
#include "widgets/panels/sp-history-panel.h"
#include "widgets/panels/target/sp-target-panel.h"
#include "widgets/panels/why/sp-why-panel.h"

static const struct
{
  const char *title;
  const char *icon_name; /* NULL keeps a tool out of the switcher */
  GtkWidget *(*create) (SpViewState *state);
  gboolean scrolls;
  const char *done_signal;
} kinds[] = {
  [SP_SIDEBAR_DETAILS] = { N_ ("Details"), "view-list-bullet-symbolic", sp_inspector_new },
  [SP_SIDEBAR_TARGET] = { N_ ("Target"), "application-x-firmware-symbolic", sp_target_panel_new },
  [SP_SIDEBAR_HISTORY] = { N_ ("History"), "document-open-recent-symbolic", sp_history_panel_new, TRUE },
  [SP_SIDEBAR_COMPARE] = { N_ ("Compare"), "view-dual-symbolic", sp_comparison_panel_new },
  [SP_SIDEBAR_PROGRAM] = { N_ ("Program"), "applications-engineering-symbolic", sp_artifact_panel_new, TRUE },
  [SP_SIDEBAR_RESHAPE] = { N_ ("Reshape"), NULL, sp_reshape_panel_new, TRUE, "done" },
  [SP_SIDEBAR_OPTIMIZE] = { N_ ("Optimize"), NULL, sp_optimize_panel_new, FALSE, "finished" },
  [SP_SIDEBAR_CONSTRAINTS] = { N_ ("Constraints"), NULL, sp_constraints_panel_new },
  [SP_SIDEBAR_WHY] = { N_ ("Where the Time Goes"), NULL, sp_why_panel_new },
};

#define N_PAGES G_N_ELEMENTS (kinds)

struct _SpSidebar
{
  GtkBox parent_instance;

  GtkWidget *switcher;
  GtkWidget *tool_bar;
  GtkLabel *tool_title;
  AdwViewStack *stack;

  SpViewState *state;
  GtkWidget *slots[N_PAGES];
  GtkWidget *panels[N_PAGES]; /* each is made when it is first shown */
  SpSidebarPage page;
  SpSidebarPage page_under_tool;
};

G_DEFINE_FINAL_TYPE (SpSidebar, sp_sidebar, GTK_TYPE_BOX)

static guint tool_closed_signal;

static gboolean
is_tool (SpSidebarPage page)
{
  return kinds[page].icon_name == NULL;
}

static void
close_tool (SpSidebar *self)
{
  if (!is_tool (self->page))
    return;

  g_signal_emit (self, tool_closed_signal, 0);
  sp_sidebar_show_page (self, self->page_under_tool);
}

static void
close_tool_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpSidebar *self = SP_SIDEBAR (widget);

  if (self->page == SP_SIDEBAR_OPTIMIZE)
    sp_optimize_panel_discard (SP_OPTIMIZE_PANEL (self->panels[self->page]));
  close_tool (self);
}

static void
create_panel (SpSidebar *self, SpSidebarPage page)
{
  GtkWidget *panel = kinds[page].create (self->state);

  self->panels[page] = panel;
  if (kinds[page].done_signal != NULL)
    g_signal_connect_object (panel, kinds[page].done_signal, G_CALLBACK (close_tool), self,
                             G_CONNECT_SWAPPED);
  if (!kinds[page].scrolls)
    {
      GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", panel, NULL);

      panel = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                            viewport, NULL);
    }

  adw_bin_set_child (ADW_BIN (self->slots[page]), panel);
}

static void
page_changed_cb (SpSidebar *self)
{
  for (SpSidebarPage page = 0; page < N_PAGES; page++)
    if (self->slots[page] == adw_view_stack_get_visible_child (self->stack))
      self->page = page;

  if (self->panels[self->page] == NULL)
    create_panel (self, self->page);
  if (!is_tool (self->page))
    self->page_under_tool = self->page;

  gtk_label_set_text (self->tool_title, _ (kinds[self->page].title));
  gtk_widget_set_visible (self->tool_bar, is_tool (self->page));
  gtk_widget_set_visible (self->switcher, !is_tool (self->page));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.close-tool", is_tool (self->page));
}

static void
document_changed_cb (SpSidebar *self, SpChange change)
{
  if ((change & SP_CHANGE_STRUCTURE) != 0)
    gtk_widget_set_visible (self->slots[SP_SIDEBAR_PROGRAM],
                            sp_document_is_artifact (sp_view_state_get_document (self->state)));
}

void
sp_sidebar_show_page (SpSidebar *self, SpSidebarPage page)
{
  if (gtk_widget_get_visible (self->slots[page]))
    adw_view_stack_set_visible_child (self->stack, self->slots[page]);
}

void
sp_sidebar_focus_page (SpSidebar *self)
{
  if (!gtk_widget_child_focus (self->panels[self->page], GTK_DIR_TAB_FORWARD))
    gtk_widget_child_focus (is_tool (self->page) ? self->tool_bar : self->switcher, GTK_DIR_TAB_FORWARD);
}

static gboolean
has_preview (SpSidebar *self, SpSidebarPage page)
{
  GtkWidget *panel = self->panels[page];

  return kinds[page].done_signal != NULL && panel != NULL
         && SP_PANEL_GET_CLASS (panel)->has_preview (SP_PANEL (panel));
}

gboolean
sp_sidebar_has_preview (SpSidebar *self)
{
  return has_preview (self, SP_SIDEBAR_RESHAPE) || has_preview (self, SP_SIDEBAR_OPTIMIZE);
}

void
sp_sidebar_end_preview (SpSidebar *self, gboolean keep)
{
  for (SpSidebarPage page = 0; page < N_PAGES; page++)
    if (has_preview (self, page))
      SP_PANEL_GET_CLASS (self->panels[page])->end_preview (SP_PANEL (self->panels[page]), keep);
}

SpSidebar *
sp_sidebar_new (SpViewState *state)
{
  SpSidebar *self = g_object_new (SP_TYPE_SIDEBAR, NULL);

  self->state = g_object_ref (state);
  gtk_box_prepend (GTK_BOX (self), sp_cost_panel_new (state));

  for (SpSidebarPage page = 0; page < N_PAGES; page++)
    {
      AdwViewStackPage *entry = NULL;

      self->slots[page] = adw_bin_new ();
      entry = adw_view_stack_add (self->stack, self->slots[page]);
      if (!is_tool (page))
        g_object_set (entry, "title", _ (kinds[page].title), "icon-name", kinds[page].icon_name, NULL);
      g_object_bind_property (self->slots[page], "visible", entry, "visible", G_BINDING_DEFAULT);
    }

  document_changed_cb (self, SP_CHANGE_STRUCTURE);
  sp_sidebar_show_page (self, SP_SIDEBAR_PROGRAM);
  page_changed_cb (self);

  g_signal_connect_object (self->stack, "notify::visible-child", G_CALLBACK (page_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "document-changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
sp_sidebar_dispose (GObject *object)
{
  SpSidebar *self = SP_SIDEBAR (object);

  if (self->state != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->stack, self);
      g_signal_handlers_disconnect_by_data (self->state, self);
      g_clear_object (&self->state);
    }

  G_OBJECT_CLASS (sp_sidebar_parent_class)->dispose (object);
}

static void
sp_sidebar_class_init (SpSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sp_sidebar_dispose;

  tool_closed_signal
      = g_signal_new ("tool-closed", SP_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "sidepane");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/siteplan/Siteplan/sp-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, SpSidebar, switcher);
  gtk_widget_class_bind_template_child (widget_class, SpSidebar, tool_bar);
  gtk_widget_class_bind_template_child (widget_class, SpSidebar, tool_title);
  gtk_widget_class_bind_template_child (widget_class, SpSidebar, stack);

  gtk_widget_class_install_action (widget_class, "sidebar.close-tool", NULL, close_tool_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "sidebar.close-tool", NULL);
}

static void
sp_sidebar_init (SpSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
