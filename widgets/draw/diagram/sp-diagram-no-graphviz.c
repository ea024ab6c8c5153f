#include <glib/gi18n.h>

#include "model/include/sp-error.h"
#include "widgets/draw/diagram/sp-diagram-private.h"

gboolean
sp_diagram_arrange (SpDiagramLayout *self, gboolean is_across, GError **error)
{
  g_set_error_literal (error, SP_ERROR, SP_ERROR_UNSUPPORTED,
                       _ ("This Siteplan was built without Graphviz, which lays out the graph."));
  return FALSE;
}
