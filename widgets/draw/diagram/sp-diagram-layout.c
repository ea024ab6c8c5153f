#include <math.h>

#include "model/base/sp-units.h"
#include "widgets/draw/diagram/sp-diagram-private.h"

#define WIDEST_WORDS 190
#define NARROWEST_NODE 44
#define MAX_LABELLED_EDGES 32
#define MAX_EDGES_TRIED_TWICE 160
#define SAMPLES_IN_A_CURVE 24

SpTextStyle
sp_diagram_get_style (const SpPen *pen, SpDiagramWords words)
{
  double scale = pen->theme.text_scale;

  return (SpTextStyle){ (words == SP_WORDS_TITLE ? 13 : 11) * scale,
                        FALSE,
                        WIDEST_WORDS * scale,
                        words == SP_WORDS_DETAIL ? 2 : 1,
                        { 0.5, 0 } };
}

static SpPoint
measure (SpPen *pen, const char *text, SpDiagramWords words)
{
  SpTextStyle style = sp_diagram_get_style (pen, words);

  return text[0] != '\0' ? sp_pen_measure (pen, text, &style) : (SpPoint){ 0 };
}

static SpBox
size_node (SpPen *pen, const SpNode *node)
{
  SpPoint title = measure (pen, node->title, SP_WORDS_TITLE);
  SpPoint detail = measure (pen, node->detail, SP_WORDS_DETAIL);

  return (SpBox){ 0, 0, fmax (fmax (title.x, detail.x) + 4 * SP_NODE_PADDING, NARROWEST_NODE),
                  title.y + detail.y + 2 * SP_NODE_PADDING };
}

static void
size_parts (SpDiagramLayout *self, SpPen *pen)
{
  const SpDiagram *diagram = self->diagram;

  for (guint i = 0; i < diagram->nodes->len; i++)
    self->boxes[i] = size_node (pen, sp_diagram_node (diagram, i));

  for (guint i = 0; i < diagram->edges->len; i++)
    {
      SpEdgePath *path = &self->paths[i];
      SpPoint size;

      path->points = g_array_new (FALSE, FALSE, sizeof (SpPoint));
      if (diagram->edges->len > MAX_LABELLED_EDGES || sp_diagram_edge (diagram, i)->bytes == 0)
        continue;

      path->label = sp_format_bytes (sp_diagram_edge (diagram, i)->bytes);
      size = measure (pen, path->label, SP_WORDS_BYTES);
      path->label_box = (SpBox){ 0, 0, size.x, size.y };
    }
}

static double
measure_fit (const SpDiagramLayout *self, SpPoint room)
{
  return fmin (1, fmin (room.x / fmax (sp_box_width (self->bounds), 1),
                        room.y / fmax (sp_box_height (self->bounds), 1)));
}

static gboolean
arrange (SpDiagramLayout *self, SpPoint room, GError **error)
{
  double downwards;

  if (!sp_diagram_arrange (self, FALSE, error))
    return FALSE;

  downwards = measure_fit (self, room);
  if (downwards >= 0.9 || self->diagram->edges->len > MAX_EDGES_TRIED_TWICE)
    return TRUE;

  return sp_diagram_arrange (self, TRUE, error)
         && (measure_fit (self, room) > 1.1 * downwards || sp_diagram_arrange (self, FALSE, error));
}

SpDiagramLayout *
sp_diagram_layout_new (SpDiagram *diagram, SpPen *pen, SpPoint room, GError **error)
{
  g_autoptr (SpDiagramLayout) self = g_new0 (SpDiagramLayout, 1);

  self->diagram = diagram;
  self->boxes = g_new (SpBox, diagram->nodes->len);
  self->paths = g_new0 (SpEdgePath, diagram->edges->len);
  size_parts (self, pen);
  if (diagram->nodes->len > 0 && !arrange (self, room, error))
    return NULL;

  /* For rings, stacks and labels. */
  self->bounds = sp_box_grow (self->bounds, 8);
  return g_steal_pointer (&self);
}

void
sp_diagram_layout_free (SpDiagramLayout *self)
{
  for (guint i = 0; i < self->diagram->edges->len; i++)
    {
      g_array_unref (self->paths[i].points);
      g_free (self->paths[i].label);
    }

  g_free (self->paths);
  g_free (self->boxes);
  sp_diagram_free (self->diagram);
  g_free (self);
}

guint
sp_diagram_layout_pick_node (const SpDiagramLayout *self, SpPoint point)
{
  for (guint i = 0; i < self->diagram->nodes->len; i++)
    if (sp_box_contains (self->boxes[i], point))
      return i;

  return SP_NO_INDEX;
}

static SpPoint
sample_curve (const SpPoint *p, double t)
{
  double s = 1 - t;
  double weights[] = { s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t };
  SpPoint point = { 0 };

  for (int i = 0; i < 4; i++)
    point = (SpPoint){ point.x + weights[i] * p[i].x, point.y + weights[i] * p[i].y };

  return point;
}

static double
measure_to_segment (SpPoint point, SpPoint a, SpPoint b)
{
  SpPoint way = { b.x - a.x, b.y - a.y };
  double along
      = ((point.x - a.x) * way.x + (point.y - a.y) * way.y) / fmax (way.x * way.x + way.y * way.y, 1e-9);

  along = CLAMP (along, 0, 1);
  return hypot (a.x + along * way.x - point.x, a.y + along * way.y - point.y);
}

static double
measure_to_path (const SpEdgePath *path, SpPoint point)
{
  const SpPoint *points = (const SpPoint *) path->points->data;
  double nearest = path->label != NULL && sp_box_contains (path->label_box, point) ? 0 : G_MAXDOUBLE;

  for (guint first = 0; first + 3 < path->points->len; first += 3)
    for (int i = 0; i < SAMPLES_IN_A_CURVE; i++)
      nearest = fmin (
          nearest, measure_to_segment (point, sample_curve (points + first, (double) i / SAMPLES_IN_A_CURVE),
                                       sample_curve (points + first, (i + 1.0) / SAMPLES_IN_A_CURVE)));

  return nearest;
}

guint
sp_diagram_layout_pick_edge (const SpDiagramLayout *self, SpPoint point, double reach)
{
  guint nearest = SP_NO_INDEX;

  for (guint i = 0; i < self->diagram->edges->len; i++)
    {
      double distance = measure_to_path (&self->paths[i], point);

      if (distance < reach && sp_diagram_edge (self->diagram, i)->kind != SP_EDGE_ORDER)
        {
          reach = distance;
          nearest = i;
        }
    }

  return nearest;
}

guint
sp_diagram_layout_find_neighbour (const SpDiagramLayout *self, guint node, SpPoint way)
{
  SpPoint from = sp_box_centre (self->boxes[node]);
  double least = G_MAXDOUBLE;
  guint nearest = node;

  for (guint i = 0; i < self->diagram->nodes->len; i++)
    {
      SpPoint to = sp_box_centre (self->boxes[i]);
      double ahead = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
      double distance = ahead + 3 * fabs ((to.x - from.x) * way.y - (to.y - from.y) * way.x);

      if (ahead > 2 && distance < least)
        {
          least = distance;
          nearest = i;
        }
    }

  return nearest;
}
