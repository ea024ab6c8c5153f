#include "widgets/draw/diagram/sp-diagram-paint.h"

#include <math.h>

#include "widgets/draw/diagram/sp-diagram-private.h"

#define RADIUS 5
#define STACK_OFFSET 3

static SpNodeMark
mark_tasks (const GArray *tasks, const SpTaskId *selection, gsize n_selected)
{
  guint n_found = 0;
  gsize next = 0;

  for (guint i = 0; i < tasks->len && next < n_selected; i++)
    {
      while (next < n_selected && selection[next] < g_array_index (tasks, SpTaskId, i))
        next++;
      n_found += next < n_selected && selection[next] == g_array_index (tasks, SpTaskId, i);
    }

  if (n_found == 0)
    return SP_NODE_PLAIN;

  return n_found == tasks->len ? SP_NODE_SELECTED : SP_NODE_PARTLY_SELECTED;
}

guint8 *
sp_diagram_mark_nodes (const SpDiagram *diagram, const SpTaskId *selection, gsize n_selected, SpFocus focus)
{
  guint8 *marks = g_new0 (guint8, diagram->nodes->len + 1);

  for (guint i = 0; i < diagram->nodes->len; i++)
    {
      const SpNode *node = sp_diagram_node (diagram, i);

      if (node->kind == SP_NODE_TASKS)
        marks[i] = (guint8) mark_tasks (node->tasks, selection, n_selected);
      else if (focus.kind == SP_FOCUS_COLLECTIVE && focus.index == node->collective)
        marks[i] = SP_NODE_SELECTED;
    }

  return marks;
}

/* Not through the pen's stamps, which would blur under a zoom. */
static void
paint_box (SpPen *pen, SpBox box, double radius, SpColour fill)
{
  double contrast = pen->theme.high_contrast ? 0.8 : 0.3;

  sp_pen_set_colour (pen, fill, 1);
  sp_pen_trace_box (pen, box, radius);
  cairo_fill (pen->cr);
  sp_pen_outline_box (pen, box, radius, sp_colour_mix (fill, sp_pen_ink (pen, SP_INK_TEXT), contrast), 1);
}

static SpColour
choose_fill (const SpPen *pen, const SpNode *node, const SpTaskShades *shades)
{
  if (node->kind == SP_NODE_MEMORY)
    return sp_pen_ink (pen, SP_INK_MEMORY);
  if (node->kind == SP_NODE_COLLECTIVE)
    return sp_pen_ink (pen, SP_INK_CHIP);

  return node->is_of_one_group
             ? sp_task_shades_get (shades, &pen->theme, g_array_index (node->tasks, SpTaskId, 0))
             : sp_pen_ink (pen, SP_INK_BLOCK);
}

static void
paint_node (SpPen *pen, const SpNode *node, SpBox box, SpColour fill, SpNodeMark mark)
{
  SpTextStyle title = sp_diagram_get_style (pen, SP_WORDS_TITLE);
  SpTextStyle detail = sp_diagram_get_style (pen, SP_WORDS_DETAIL);
  SpColour text = sp_colour_for_text_on (fill);
  SpPoint at = { sp_box_centre (box).x, box.y0 + SP_NODE_PADDING };
  double radius = node->kind == SP_NODE_COLLECTIVE ? sp_box_height (box) / 2 : RADIUS;

  /* What can be unfolded looks like a stack. */
  if (node->n_parts > 0)
    paint_box (pen, sp_box_shift (box, STACK_OFFSET, -STACK_OFFSET), radius, fill);
  paint_box (pen, box, radius, fill);

  sp_pen_write (pen, node->title, &title, at, text);
  at.y += sp_pen_measure (pen, node->title, &title).y;
  if (node->detail[0] != '\0')
    sp_pen_write (pen, node->detail, &detail, at, sp_colour_mix (text, fill, 0.22));

  if (mark == SP_NODE_PLAIN)
    return;

  cairo_set_dash (pen->cr, (const double[]){ 5, 3 }, mark == SP_NODE_SELECTED ? 0 : 2, 0);
  sp_pen_outline_box (pen, sp_box_grow (box, 2), radius + 2, sp_pen_ink (pen, SP_INK_ACCENT), 3);
  cairo_set_dash (pen->cr, NULL, 0, 0);
}

static void
paint_head (SpPen *pen, SpPoint base, SpPoint tip, double width, SpColour colour)
{
  double length = hypot (tip.x - base.x, tip.y - base.y);

  if (length > 0)
    sp_pen_fill_arrowhead (pen, tip, (SpPoint){ (tip.x - base.x) / length, (tip.y - base.y) / length },
                           length + width, colour);
}

static void
paint_edge (SpPen *pen, const SpEdgePath *path, gboolean is_dashed, double width, SpColour colour)
{
  const SpPoint *points = (const SpPoint *) path->points->data;
  SpTextStyle style = sp_diagram_get_style (pen, SP_WORDS_BYTES);

  if (path->points->len == 0)
    return;

  cairo_move_to (pen->cr, points[0].x, points[0].y);
  for (guint i = 1; i + 2 < path->points->len; i += 3)
    cairo_curve_to (pen->cr, points[i].x, points[i].y, points[i + 1].x, points[i + 1].y, points[i + 2].x,
                    points[i + 2].y);
  sp_pen_set_colour (pen, colour, 1);
  cairo_set_line_width (pen->cr, width);
  cairo_set_dash (pen->cr, (const double[]){ 4, 3 }, is_dashed ? 2 : 0, 0);
  cairo_stroke (pen->cr);
  cairo_set_dash (pen->cr, NULL, 0, 0);

  paint_head (pen, points[path->points->len - 1], path->tip, width, colour);
  paint_head (pen, points[0], path->tail, width, colour);
  if (path->label != NULL)
    sp_pen_write (pen, path->label, &style,
                  (SpPoint){ sp_box_centre (path->label_box).x, path->label_box.y0 }, colour);
}

static void
paint_edges (SpPen *pen, const SpDiagramLayout *layout, const guint8 *marks, gboolean lit)
{
  const SpDiagram *diagram = layout->diagram;
  SpColour plain = sp_pen_ink (pen, SP_INK_FAINT_TEXT);
  guint64 most = 1;

  for (guint i = 0; i < diagram->edges->len; i++)
    most = MAX (most, sp_diagram_edge (diagram, i)->bytes);
  for (guint i = 0; i < diagram->nodes->len; i++)
    if (marks[i] != SP_NODE_PLAIN)
      plain = sp_colour_mix (sp_pen_ink (pen, SP_INK_FAINT_TEXT), sp_pen_ink (pen, SP_INK_BACKGROUND), 0.5);

  for (guint i = 0; i < diagram->edges->len; i++)
    {
      const SpDiagramEdge *edge = sp_diagram_edge (diagram, i);
      SpColour light
          = sp_pen_ink (pen, marks[edge->from] != SP_NODE_PLAIN ? SP_INK_OUTBOUND : SP_INK_INBOUND);
      gboolean is_order = edge->kind == SP_EDGE_ORDER;

      if (lit == (!is_order && (marks[edge->from] != SP_NODE_PLAIN || marks[edge->to] != SP_NODE_PLAIN)))
        paint_edge (pen, &layout->paths[i], is_order, 1 + 1.6 * sqrt ((double) edge->bytes / (double) most),
                    lit ? light : plain);
    }
}

void
sp_diagram_paint (SpPen *pen, const SpDiagramLayout *layout, const SpTaskShades *shades, const guint8 *marks)
{
  paint_edges (pen, layout, marks, FALSE);
  paint_edges (pen, layout, marks, TRUE);

  for (guint i = 0; i < layout->diagram->nodes->len; i++)
    {
      const SpNode *node = sp_diagram_node (layout->diagram, i);

      paint_node (pen, node, layout->boxes[i], choose_fill (pen, node, shades), marks[i]);
    }
}
