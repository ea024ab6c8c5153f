/* Has Graphviz's dot arrange boxes of known sizes. It is given none of the user's text. */
#include <glib/gi18n.h>
#include <gvc.h>
#include <math.h>

#include "model/base/sp-graphviz-lock.h"
#include "model/include/sp-error.h"
#include "widgets/draw/diagram/sp-diagram-private.h"

/* Its sizes are in inches, and its results in points, which are taken for pixels. Its y runs upwards. */
#define POINTS_IN_AN_INCH 72

#define MANY_EDGES 80

static void
set (void *object, const char *name, const char *value)
{
  agsafeset (object, (char *) name, (char *) value, (char *) "");
}

static void
set_inches (Agnode_t *node, const char *name, double points)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  set (node, name, g_ascii_formatd (text, sizeof text, "%.3f", points / POINTS_IN_AN_INCH));
}

static Agraph_t *
open_graph (const SpDiagram *diagram, gboolean is_across)
{
  Agraph_t *graph = agopen ((char *) "diagram", Agdirected, NULL);

  set (graph, "rankdir", is_across ? "LR" : "TB");
  set (graph, "nodesep", "0.2");
  set (graph, "ranksep", "0.5");

  /* Bounds on its passes, without which a dense graph takes minutes. */
  if (diagram->edges->len > MANY_EDGES)
    {
      set (graph, "nslimit", "1");
      set (graph, "nslimit1", "2");
      set (graph, "mclimit", "0.25");
    }

  return graph;
}

static Agnode_t *
add_node (Agraph_t *graph, guint index, SpBox box)
{
  g_autofree char *name = g_strdup_printf ("%u", index);
  Agnode_t *node = agnode (graph, name, TRUE);

  set (node, "shape", "box");
  set (node, "label", "");
  set (node, "fixedsize", "true");
  set_inches (node, "width", sp_box_width (box));
  set_inches (node, "height", sp_box_height (box));
  return node;
}

static Agedge_t *
add_edge (Agraph_t *graph, Agnode_t **nodes, const SpDiagramEdge *stated, const SpEdgePath *path)
{
  Agedge_t *edge = agedge (graph, nodes[stated->from], nodes[stated->to], NULL, TRUE);

  set (edge, "arrowsize", "0.8");
  if (stated->kind == SP_EDGE_MEMBERS)
    set (edge, "dir", "both");

  /* A blank that is about as large as the label: a digit of this size is 6 points wide. */
  if (path->label != NULL)
    {
      g_autofree char *blank = g_strnfill ((gsize) ceil (sp_box_width (path->label_box) / 6) + 1, '0');

      set (edge, "fontsize", "11");
      set (edge, "label", blank);
    }

  return edge;
}

static SpPoint
convert (pointf point)
{
  return (SpPoint){ point.x, -point.y };
}

static SpBox
centre_on (SpBox box, pointf centre)
{
  SpPoint size = { sp_box_width (box), sp_box_height (box) };

  return sp_box_shift ((SpBox){ 0, 0, size.x, size.y }, round (centre.x - size.x / 2),
                       round (-centre.y - size.y / 2));
}

static void
take_path (SpEdgePath *path, Agedge_t *edge)
{
  const bezier *curve = ED_spl (edge) != NULL && ED_spl (edge)->size > 0 ? ED_spl (edge)->list : NULL;

  g_array_set_size (path->points, 0);
  if (curve == NULL || curve->size < 4)
    return;

  for (gsize i = 0; i < (gsize) curve->size; i++)
    {
      SpPoint point = convert (curve->list[i]);

      g_array_append_val (path->points, point);
    }

  path->tip = convert (curve->eflag ? curve->ep : curve->list[curve->size - 1]);
  path->tail = convert (curve->sflag ? curve->sp : curve->list[0]);
  if (ED_label (edge) != NULL)
    path->label_box = centre_on (path->label_box, ED_label (edge)->pos);
}

static gboolean
run_dot (SpDiagramLayout *self, GVC_t *context, Agraph_t *graph)
{
  const SpDiagram *diagram = self->diagram;
  g_autofree Agnode_t **nodes = g_new (Agnode_t *, diagram->nodes->len);
  g_autofree Agedge_t **edges = g_new (Agedge_t *, diagram->edges->len);

  for (guint i = 0; i < diagram->nodes->len; i++)
    nodes[i] = add_node (graph, i, self->boxes[i]);
  for (guint i = 0; i < diagram->edges->len; i++)
    edges[i] = add_edge (graph, nodes, sp_diagram_edge (diagram, i), &self->paths[i]);

  if (gvLayout (context, graph, "dot") != 0)
    return FALSE;

  for (guint i = 0; i < diagram->nodes->len; i++)
    self->boxes[i] = centre_on (self->boxes[i], ND_coord (nodes[i]));
  for (guint i = 0; i < diagram->edges->len; i++)
    take_path (&self->paths[i], edges[i]);
  self->bounds = sp_box_between (convert (GD_bb (graph).LL), convert (GD_bb (graph).UR));

  gvFreeLayout (context, graph);
  return TRUE;
}

static int
ignore_message (char *piece)
{
  return 0;
}

gboolean
sp_diagram_arrange (SpDiagramLayout *self, gboolean is_across, GError **error)
{
  static GVC_t *context;
  agusererrf previous;
  Agraph_t *graph;
  gboolean is_arranged;

  sp_graphviz_lock ();
  previous = agseterrf (ignore_message);
  if (context == NULL)
    context = gvContext ();

  graph = open_graph (self->diagram, is_across);
  is_arranged = run_dot (self, context, graph);
  agclose (graph);
  agseterrf (previous);
  sp_graphviz_unlock ();

  if (!is_arranged)
    g_set_error_literal (error, SP_ERROR, SP_ERROR_UNSUPPORTED,
                         _ ("Graphviz could not lay out the graph. Is its dot plugin installed?"));
  return is_arranged;
}
