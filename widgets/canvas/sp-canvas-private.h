#pragma once

#include "widgets/canvas/sp-camera.h"
#include "widgets/canvas/sp-canvas.h"
#include "widgets/canvas/sp-carry.h"
#include "widgets/canvas/sp-surveyor.h"
#include "widgets/canvas/sp-tile-cache.h"
#include "widgets/draw/paint/sp-legend.h"
#include "widgets/draw/scene/sp-scene-places.h"

/* What the primary button is doing. */
typedef enum
{
  SP_GESTURE_NONE,
  SP_GESTURE_PRESSED, /* not yet a click or a drag */
  SP_GESTURE_CARRY,
  SP_GESTURE_BAND,
  SP_GESTURE_FLOW,
  SP_GESTURE_MINIMAP,
} SpGesture;

struct _SpCanvas
{
  GtkWidget parent_instance;

  SpViewState *state;
  SpDocument *document;

  /* The picture */
  SpScene *scene;
  SpPlacement *structure; /* the document's when the scene was built; a new structure is another one */
  gboolean is_scene_stale;
  gboolean has_first_view;
  SpCamera camera;
  SpPen *pen;
  SpTileCache *tiles;
  gboolean is_painted; /* whether the last frame left no tile for later */
  guint repaint_tick;
  SpLegend *legend;
  GskRenderNode *legend_node;
  GskRenderNode *minimap_node;

  /* What lies over the top, and the pixels that were left for it when the widget had this size */
  GtkWidget *cover;
  int covered;
  SpPoint covered_size;

  /* Pointer */
  gboolean has_pointer;
  SpPoint pointer; /* in the widget */
  SpGesture gesture;
  SpPoint press_pointer;
  SpPoint press; /* the same in the scene, which may scroll */
  SpHit pressed;
  GdkModifierType press_modifiers;
  SpPoint panned; /* how much of a middle drag, or of a pinch, has been acted on */
  double pinched;
  guint scroll_tick;
  gint64 scroll_time;
  SpTaskId hovered;
  guint hover_timeout;

  /* Cursor */
  SpSite cursor;
  SpSite anchor; /* where a selection by Shift started */
  gboolean shows_cursor;
  char *status;

  /* Moving tasks */
  SpCarry *carry;
  gboolean is_proposing; /* the document's changes are the carry's own */
  gboolean shows_loads;  /* after a drop or a new overlay, until the selection changes: nothing is dimmed */
  gint64 carry_time;     /* microseconds spent on proposals since the last frame */
  SpSurveyor *surveyor;
  guint survey_timeout;

  gboolean drawing_flows;
  SpTaskId flow_source;
};

/* sp-canvas.c */
SpScene *sp_canvas_get_scene (SpCanvas *self);
void sp_canvas_refresh (SpCanvas *self);
void sp_canvas_camera_moved (SpCanvas *self);
SpHit sp_canvas_pick (SpCanvas *self, SpPoint point);
SpTaskId sp_canvas_get_task_at (SpCanvas *self, SpSite site);

/* The site's tile, in the widget. */
SpBox sp_canvas_get_tile (SpCanvas *self, SpSite site);

/* sp-canvas-paint.c */
void sp_canvas_frame_scene (SpCanvas *self);
void sp_canvas_forget_pictures (SpCanvas *self);
void sp_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* A pen on a new node, in the widget's pixels, and a card under what is drawn on it. */
SpPen *sp_canvas_begin_node (SpCanvas *self, GskRenderNode **node, SpBox box);
void sp_canvas_paint_card (SpPen *pen, SpBox box);

/* sp-canvas-minimap.c. FALSE while the whole scene is in view. */
gboolean sp_canvas_get_minimap (SpCanvas *self, SpBox *box);
void sp_canvas_follow_minimap (SpCanvas *self);
void sp_canvas_snapshot_minimap (SpCanvas *self, GtkSnapshot *snapshot);

/* sp-canvas-badge.c */
void sp_canvas_snapshot_badge (SpCanvas *self, GtkSnapshot *snapshot);

/* sp-canvas-edit.c */
void sp_canvas_pick_up (SpCanvas *self, SpTaskId task);
void sp_canvas_carry_to (SpCanvas *self, SpSite site);
void sp_canvas_drop (SpCanvas *self);
void sp_canvas_end_carry (SpCanvas *self);
void sp_canvas_end_flow (SpCanvas *self, SpTaskId task);
void sp_canvas_toggle_task (SpCanvas *self, SpTaskId task);
void sp_canvas_select_box (SpCanvas *self, SpBox box, gboolean adds);
void sp_canvas_select_from_anchor (SpCanvas *self);
void sp_canvas_ask_for_menu (SpCanvas *self, SpTaskId task, SpPoint point);

/* sp-canvas-pointer.c, sp-canvas-view.c and sp-canvas-keys.c */
void sp_canvas_add_pointer_controllers (SpCanvas *self);
void sp_canvas_end_gesture (SpCanvas *self);
void sp_canvas_add_view_controllers (SpCanvas *self);
void sp_canvas_measure_cover (SpCanvas *self);
void sp_canvas_add_key_controllers (SpCanvas *self);

/* Follows the pointer again after the view has moved under it. */
void sp_canvas_track_pointer (SpCanvas *self);

/* sp-canvas-words.c */
void sp_canvas_update_status (SpCanvas *self);
void sp_canvas_announce_cursor (SpCanvas *self);
void sp_canvas_announce_resource (SpCanvas *self, guint32 resource);
void sp_canvas_announce_carry (SpCanvas *self);
void sp_canvas_announce_step (SpCanvas *self);
gboolean sp_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip);

static inline graphene_rect_t
sp_box_to_rect (SpBox box)
{
  return GRAPHENE_RECT_INIT ((float) box.x0, (float) box.y0, (float) sp_box_width (box),
                             (float) sp_box_height (box));
}

static inline SpBox
sp_canvas_get_box (SpCanvas *self)
{
  return (SpBox){ 0, 0, gtk_widget_get_width (GTK_WIDGET (self)), gtk_widget_get_height (GTK_WIDGET (self)) };
}
