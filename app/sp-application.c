#include "app/sp-application.h"

#include <glib/gi18n.h>

#include "app/parts/sp-examples.h"
#include "app/parts/sp-settings.h"
#include "app/window/sp-window.h"
#include "model/formats/sp-target-load.h"

#define EXIT_BAD_USAGE 2

struct _SpApplication
{
  AdwApplication parent_instance;

  GSettings *settings;
  SpTarget *target; /* of --target, or NULL */
  GFile *placement; /* of --placement, or NULL */
};

G_DEFINE_FINAL_TYPE (SpApplication, sp_application, ADW_TYPE_APPLICATION)

static const GOptionEntry options[] = {
  { "target", 0, 0, G_OPTION_ARG_FILENAME, NULL,
    N_ ("Use this target: a built-in name, mesh:WxH[:N], a target file or a descriptor"), N_ ("TARGET") },
  { "placement", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Apply an exported placement"), N_ ("FILE") },
  { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version and exit"), NULL },
  { NULL },
};

SpApplication *
sp_application_new (void)
{
  /* Each start is its own process, as scripts that run the editor and wait for it expect. */
  return g_object_new (SP_TYPE_APPLICATION, "application-id", SP_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}

static int
sp_application_handle_local_options (GApplication *application, GVariantDict *given)
{
  SpApplication *self = SP_APPLICATION (application);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  const char *value = NULL;

  if (g_variant_dict_contains (given, "version"))
    {
      g_print ("siteplan %s\n", SP_VERSION);
      return EXIT_SUCCESS;
    }

  if (g_variant_dict_lookup (given, "placement", "^&ay", &value))
    self->placement = g_file_new_for_commandline_arg (value);
  if (g_variant_dict_lookup (given, "target", "^&ay", &value))
    self->target = sp_target_load_from (value, NULL, notices, &error);
  for (guint i = 0; i < notices->len; i++)
    g_printerr ("siteplan: %s\n", (const char *) notices->pdata[i]);
  if (error == NULL && self->settings == NULL)
    self->settings = sp_settings_new (&error);
  if (error == NULL)
    return -1;

  g_printerr ("siteplan: %s\n", error->message);
  return EXIT_BAD_USAGE;
}

static void
sp_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  SpApplication *self = SP_APPLICATION (application);
  SpWindow *window = NULL;

  for (int i = 0; i < n_files; i++)
    {
      window = sp_window_new (GTK_APPLICATION (self), self->settings);
      sp_window_open (window, files[i], self->target, self->placement);
    }

  sp_window_offer_recovery (window);
}

static void
sp_application_activate (GApplication *application)
{
  g_autofree char *uri = g_strconcat (SP_EXAMPLES_URI, sp_examples[0].file, NULL);
  g_autoptr (GFile) example = g_file_new_for_uri (uri);

  sp_application_open (application, &example, 1, "");
}

static void
quit_action (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  /* Closing a window changes the list. Those with unsaved edits ask first. */
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
about_action (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  adw_show_about_window (
      gtk_application_get_active_window (application), "application-name", _ ("Siteplan"), "application-icon",
      SP_APP_ID, "version", SP_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
      _ ("Place work on multi-chip accelerator meshes, and see what each move costs."), NULL);
}

static void
apply_style (GSettings *settings, const char *key)
{
  g_autofree char *style = g_settings_get_string (settings, key);
  AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;

  if (g_str_equal (style, "light"))
    scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
  else if (g_str_equal (style, "dark"))
    scheme = ADW_COLOR_SCHEME_FORCE_DARK;

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), scheme);
}

static void
sp_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "about", about_action }, { "quit", quit_action } };
  SpApplication *self = SP_APPLICATION (application);
  g_autoptr (GAction) style = g_settings_create_action (self->settings, "style");

  G_APPLICATION_CLASS (sp_application_parent_class)->startup (application);

  gtk_window_set_default_icon_name (SP_APP_ID);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_action_map_add_action (G_ACTION_MAP (self), style);

  g_signal_connect (self->settings, "changed::style", G_CALLBACK (apply_style), NULL);
  apply_style (self->settings, "style");
}

static void
sp_application_finalize (GObject *object)
{
  SpApplication *self = SP_APPLICATION (object);

  g_clear_object (&self->settings);
  g_clear_object (&self->placement);
  g_clear_pointer (&self->target, sp_target_unref);

  G_OBJECT_CLASS (sp_application_parent_class)->finalize (object);
}

static void
sp_application_class_init (SpApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_application_finalize;

  application_class->handle_local_options = sp_application_handle_local_options;
  application_class->startup = sp_application_startup;
  application_class->activate = sp_application_activate;
  application_class->open = sp_application_open;
}

static void
sp_application_init (SpApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_application_add_main_option_entries (application, options);
  g_application_set_option_context_parameter_string (application, _ ("[FILE…]"));
  g_application_set_option_context_summary (
      application, _ ("Edit the placement of a document, a compiler artifact, a trace or a graph."));
}
