#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

#include "app/sp-application.h"

/* The canvas keeps its tiles as cairo nodes, which the cairo renderer shows without an upload. Not starting
 * GL also halves the time to the first frame. */
static void
prefer_cairo (void)
{
  if (g_getenv ("GSK_RENDERER") != NULL)
    return;

  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  if (gtk_get_minor_version () < 16)
    g_setenv ("GDK_DEBUG", "gl-disable", FALSE);
}

/* Over SSH and in containers there is no session bus, so neither dconf nor a screen reader can be reached. */
static void
allow_for_no_bus (void)
{
  g_autofree char *address = g_dbus_address_get_for_bus_sync (G_BUS_TYPE_SESSION, NULL, NULL);

  if (address != NULL)
    return;

  g_setenv ("GSETTINGS_BACKEND", "keyfile", FALSE);
  g_setenv ("GTK_A11Y", "none", FALSE);
}

int
main (int argc, char **argv)
{
  g_autoptr (SpApplication) application = NULL;

  setlocale (LC_ALL, "");

  /* A copy for this thread, as Graphviz sets the whole process to decimal points while a worker lays out a
   * graph. */
  uselocale (duplocale (LC_GLOBAL_LOCALE));
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name (_ ("Siteplan"));
  signal (SIGXFSZ, SIG_IGN); /* so that a file too large for the process is a failed save, not a crash */

  prefer_cairo ();
  allow_for_no_bus ();

  application = sp_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
