/* The colours of the picture. No meaning rests on red against green: scales run from light to dark, or from
 * blue to orange. */
#pragma once

#include <glib.h>

typedef guint32 SpColour; /* 0xRRGGBB */

typedef enum
{
  SP_INK_BACKGROUND,
  SP_INK_CHIP,
  SP_INK_OUTLINE,
  SP_INK_WIRE, /* a link that carries nothing */
  SP_INK_CABLE,
  SP_INK_SITE,
  SP_INK_MEMORY,
  SP_INK_BLOCK, /* a site that several tasks share */
  SP_INK_TEXT,
  SP_INK_FAINT_TEXT,
  SP_INK_ACCENT,
  SP_INK_INBOUND,
  SP_INK_OUTBOUND,
  SP_INK_MULTICAST,
  SP_INK_MOVED,
  SP_INK_BETTER,
  SP_INK_WORSE,
  SP_INK_WARNING,
  SP_INK_ERROR,
  SP_N_INKS,
} SpInk;

typedef enum
{
  SP_RAMP_LOAD,   /* 0 to 1 */
  SP_RAMP_CHANGE, /* -1 to 1 */
  SP_RAMP_TASK,   /* 0 to 1 */
  SP_RAMP_TINT,   /* -1 to 1 */
  SP_N_RAMPS,
} SpRamp;

#define SP_RAMP_STEPS 65

typedef struct
{
  gboolean dark;
  gboolean high_contrast;
  double text_scale;
  SpColour inks[SP_N_INKS];
  SpColour ramps[SP_N_RAMPS][SP_RAMP_STEPS];
} SpTheme;

void sp_theme_init (SpTheme *self, gboolean dark, gboolean high_contrast, double text_scale);

/* The fill of the tasks of a group. The colours repeat after a while. */
SpColour sp_theme_get_group (const SpTheme *self, guint group);

/* @a, moved by @amount of the way to @b. */
SpColour sp_colour_mix (SpColour a, SpColour b, double amount);

/* Near black or near white, whichever can be read on @fill. */
SpColour sp_colour_for_text_on (SpColour fill);

static inline gboolean
sp_ramp_is_signed (SpRamp ramp)
{
  return ramp == SP_RAMP_CHANGE || ramp == SP_RAMP_TINT;
}

static inline SpColour
sp_theme_get_shade (const SpTheme *self, SpRamp ramp, double value)
{
  double position = sp_ramp_is_signed (ramp) ? (value + 1) / 2 : value;

  return self->ramps[ramp][(int) (CLAMP (position, 0, 1) * (SP_RAMP_STEPS - 1) + 0.5)];
}
