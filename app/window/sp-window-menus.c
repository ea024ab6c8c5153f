#include "app/parts/sp-open-menu.h"
#include "app/window/sp-window-private.h"
#include "widgets/panels/target/sp-target-chooser.h"

/* Menus are made when they are first opened, which keeps them out of the time to the first frame. */
#define MENUS "/org/siteplan/Siteplan/sp-menus.ui"

static void
create_main_menu (GtkMenuButton *button, gpointer user_data)
{
  g_autoptr (GtkBuilder) menus = NULL;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  menus = gtk_builder_new_from_resource (MENUS);
  g_menu_prepend_submenu (G_MENU (gtk_builder_get_object (menus, "document_section")), _ ("_Edit"),
                          G_MENU_MODEL (gtk_builder_get_object (menus, "edit")));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (gtk_builder_get_object (menus, "main")));
}

static void
create_target_menu (GtkMenuButton *button, gpointer user_data)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenuModel) built_in = NULL;
  g_autoptr (GMenu) other = g_menu_new ();
  g_autofree char *edit_action = g_strdup_printf ("win.show-page(%d)", SP_SIDEBAR_TARGET);

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  built_in = sp_target_menu_new ("win.set-target");
  g_menu_append (other, _ ("_Other or Custom Target…"), edit_action);
  g_menu_append_section (menu, NULL, built_in);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (other));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
rescue_focus_cb (gpointer window)
{
  g_autoptr (SpWindow) self = window;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (focus != NULL && !gtk_widget_get_mapped (focus) && self->canvas != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

/* In GTK 4.8 a menu that closes from a submenu takes the focus back, and no key reaches the window again. */
static void
focus_changed_cb (SpWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (focus != NULL && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER_MENU) != NULL)
    g_idle_add_once (rescue_focus_cb, g_object_ref (self));
}

void
sp_window_set_up_menus (SpWindow *self)
{
  g_autoptr (GMenuModel) open_menu = sp_open_menu_new (self->settings);

  adw_split_button_set_menu_model (self->open_button, open_menu);

  /* libadwaita 1.2 gives the arrow a tooltip but no name. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_last_child (GTK_WIDGET (self->open_button))),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  adw_split_button_get_dropdown_tooltip (self->open_button), -1);

  gtk_menu_button_set_create_popup_func (self->menu_button, create_main_menu, NULL, NULL);
  gtk_menu_button_set_create_popup_func (self->target_button, create_target_menu, NULL, NULL);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (focus_changed_cb), NULL);
}

static SpContextMenu
choose_context_menu (SpWindow *self)
{
  guint link;

  if (!sp_window_get_focused_cable (self, &link))
    return SP_MENU_OF_SITE;

  return sp_target_get_chip_link (sp_document_get_target (self->document), link)->is_failed
             ? SP_MENU_OF_FAILED_CABLE
             : SP_MENU_OF_CABLE;
}

void
sp_window_show_context_menu (SpWindow *self, double x, double y)
{
  static const char *const ids[SP_N_CONTEXT_MENUS] = { "edit", "cable", "failed_cable" };
  SpContextMenu kind = choose_context_menu (self);
  GtkWidget *menu = self->context_menus[kind];

  if (menu == NULL)
    {
      g_autoptr (GtkBuilder) menus = gtk_builder_new_from_resource (MENUS);

      menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (gtk_builder_get_object (menus, ids[kind])));
      gtk_popover_set_has_arrow (GTK_POPOVER (menu), FALSE);

      /* Beside the pointer, a tall menu slides up to fit the screen. Below it, it would be cut short. */
      gtk_popover_set_position (GTK_POPOVER (menu), GTK_POS_RIGHT);
      gtk_widget_set_valign (menu, GTK_ALIGN_START);
      gtk_widget_set_parent (menu, GTK_WIDGET (self->canvas));
      self->context_menus[kind] = menu;
    }

  gtk_popover_set_pointing_to (GTK_POPOVER (menu), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (menu));
}
