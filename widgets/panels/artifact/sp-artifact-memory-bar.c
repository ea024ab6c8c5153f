#include "widgets/panels/artifact/sp-artifact-memory-bar.h"

#include "model/base/sp-units.h"
#include "model/formats/artifact/sp-outline.h"

/* A buffer keeps this width, in pixels, however small its share. */
#define MIN_BLOCK_WIDTH 1.0F

struct _SpArtifactMemoryBar
{
  GtkWidget parent_instance;

  GArray *blocks; /* SpMemoryBlock, or NULL */
  guint64 capacity;
  guint64 extent; /* the bytes that the full width stands for */
};

G_DEFINE_FINAL_TYPE (SpArtifactMemoryBar, sp_artifact_memory_bar, GTK_TYPE_WIDGET)

static graphene_rect_t
place_bytes (SpArtifactMemoryBar *self, guint64 offset, guint64 bytes)
{
  float scale = (float) gtk_widget_get_width (GTK_WIDGET (self)) / (float) self->extent;

  return GRAPHENE_RECT_INIT ((float) offset * scale, 0, MAX ((float) bytes * scale, MIN_BLOCK_WIDTH),
                             (float) gtk_widget_get_height (GTK_WIDGET (self)));
}

static void
sp_artifact_memory_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SpArtifactMemoryBar *self = SP_ARTIFACT_MEMORY_BAR (widget);
  graphene_rect_t bounds;
  GdkRGBA colour;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  for (guint i = 0; self->blocks != NULL && i < self->blocks->len; i++)
    {
      const SpMemoryBlock *block = &g_array_index (self->blocks, SpMemoryBlock, i);

      colour.alpha = i % 2 == 0 ? 1.0F : 0.55F;
      bounds = place_bytes (self, block->offset, block->bytes);
      gtk_snapshot_append_color (snapshot, &colour, &bounds);
    }

  if (self->capacity != 0 && self->extent > self->capacity)
    {
      bounds = place_bytes (self, self->capacity, 0);
      bounds.size.width = 2;
      gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), "window_fg_color", &colour);
      gtk_snapshot_append_color (snapshot, &colour, &bounds);
    }
}

static gboolean
sp_artifact_memory_bar_query_tooltip (GtkWidget *widget,
                                      int x,
                                      int y,
                                      gboolean by_keyboard,
                                      GtkTooltip *tooltip)
{
  SpArtifactMemoryBar *self = SP_ARTIFACT_MEMORY_BAR (widget);

  for (guint i = 0; self->blocks != NULL && i < self->blocks->len; i++)
    {
      const SpMemoryBlock *block = &g_array_index (self->blocks, SpMemoryBlock, i);
      graphene_rect_t bounds = place_bytes (self, block->offset, block->bytes);

      if (graphene_rect_contains_point (&bounds, &GRAPHENE_POINT_INIT ((float) x, (float) y)))
        {
          g_autofree char *bytes = sp_format_bytes (block->bytes);
          g_autofree char *text = g_strconcat (block->name, " · ", bytes, NULL);

          gtk_tooltip_set_text (tooltip, text);
          return TRUE;
        }
    }
  return FALSE;
}

static void
sp_artifact_memory_bar_finalize (GObject *object)
{
  g_clear_pointer (&SP_ARTIFACT_MEMORY_BAR (object)->blocks, g_array_unref);

  G_OBJECT_CLASS (sp_artifact_memory_bar_parent_class)->finalize (object);
}

static void
sp_artifact_memory_bar_class_init (SpArtifactMemoryBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_artifact_memory_bar_finalize;
  widget_class->snapshot = sp_artifact_memory_bar_snapshot;
  widget_class->query_tooltip = sp_artifact_memory_bar_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "memorybar");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sp_artifact_memory_bar_init (SpArtifactMemoryBar *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
sp_artifact_memory_bar_set_blocks (SpArtifactMemoryBar *self, GArray *blocks, guint64 capacity)
{
  g_clear_pointer (&self->blocks, g_array_unref);
  self->blocks = blocks;
  self->capacity = capacity;
  self->extent = MAX (capacity, 1);
  for (guint i = 0; i < blocks->len; i++)
    self->extent = MAX (self->extent, g_array_index (blocks, SpMemoryBlock, i).offset
                                          + g_array_index (blocks, SpMemoryBlock, i).bytes);

  if (capacity != 0 && self->extent > capacity)
    gtk_widget_add_css_class (GTK_WIDGET (self), "overfull");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "overfull");
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
