#include <glib/gi18n-lib.h>

#include "model/base/sp-site-private.h"
#include "model/include/sp-error.h"

G_DEFINE_BOXED_TYPE (SpSite, sp_site, sp_site_copy, sp_site_free)

/**
 * sp_site_new:
 * @x: the logical column
 * @y: the logical row
 * @chip: the chip
 *
 * For bindings; C can keep a site on the stack.
 *
 * Returns: (transfer full): a site
 */
SpSite *
sp_site_new (guint16 x, guint16 y, SpChipId chip)
{
  return sp_site_copy (&(SpSite){ x, y, chip });
}

/**
 * sp_site_copy:
 * @self: a site
 *
 * Returns: (transfer full): a copy of @self
 */
SpSite *
sp_site_copy (const SpSite *self)
{
  return g_memdup2 (self, sizeof *self);
}

/**
 * sp_site_free:
 * @self: (transfer full): a site from sp_site_new() or sp_site_copy()
 */
void
sp_site_free (SpSite *self)
{
  g_free (self);
}

gboolean
sp_site_parse (const char *text, SpSite *site, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 4);
  guint n_parts = g_strv_length (parts);
  guint64 numbers[3] = { 0 };
  gboolean valid = n_parts == 2 || n_parts == 3;

  for (guint i = 0; valid && i < n_parts; i++)
    valid = g_ascii_string_to_unsigned (g_strstrip (parts[i]), 10, 0, G_MAXUINT16, &numbers[i], NULL);

  if (!valid)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("“%s” is not a site: expected x,y or x,y,chip, each from 0 to 65535"), text);
      return FALSE;
    }

  *site = (SpSite){ (guint16) numbers[0], (guint16) numbers[1], (SpChipId) numbers[2] };
  return TRUE;
}

char *
sp_site_to_string (SpSite site)
{
  if (site.chip == 0)
    return g_strdup_printf ("%u,%u", site.x, site.y);

  return g_strdup_printf ("%u,%u,%u", site.x, site.y, site.chip);
}

char *
sp_site_describe (SpSite site)
{
  return g_strdup_printf (_ ("%u,%u on chip %u"), site.x, site.y, site.chip);
}
