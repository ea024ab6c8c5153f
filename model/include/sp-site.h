#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

typedef guint16 SpChipId;

/**
 * SpTaskId:
 *
 * A task's index in its workload. Moves and target changes never alter it.
 */
typedef guint32 SpTaskId;

#define SP_NO_TASK 0xffffffffU

/**
 * SpSite:
 * @x: the logical column
 * @y: the logical row
 * @chip: the chip
 *
 * A logical mesh coordinate.
 */
typedef struct
{
  guint16 x;
  guint16 y;
  SpChipId chip;
} SpSite;

/**
 * SpMove:
 * @task: the task to move
 * @site: where it goes
 */
typedef struct
{
  SpTaskId task;
  SpSite site;
} SpMove;

#define SP_TYPE_SITE (sp_site_get_type ())

GType sp_site_get_type (void);
SpSite *sp_site_new (guint16 x, guint16 y, SpChipId chip);
SpSite *sp_site_copy (const SpSite *self);
void sp_site_free (SpSite *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSite, sp_site_free)

G_END_DECLS
