/* The library binds its own text domain as it is loaded, so that its messages are translated, and are UTF-8,
 * in any program. SITEPLAN_LOCALEDIR names the catalogues of a build that is not installed. */
#include <glib/gi18n-lib.h>

__attribute__ ((constructor)) static void
bind_text_domain (void)
{
  const char *folder = g_getenv ("SITEPLAN_LOCALEDIR");

  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : SP_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}
