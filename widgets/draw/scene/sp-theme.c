#include "widgets/draw/scene/sp-theme.h"

#define N_STOPS 5

/* Each is for a light theme and then a dark one. */
static const SpColour inks[SP_N_INKS][2] = {
  [SP_INK_BACKGROUND] = { 0xffffff, 0x1b1b1e }, [SP_INK_CHIP] = { 0xf7f7f9, 0x252529 },
  [SP_INK_OUTLINE] = { 0xd3d4da, 0x414148 },    [SP_INK_WIRE] = { 0xdddee4, 0x393940 },
  [SP_INK_CABLE] = { 0xb4b8c3, 0x5c5f6a },      [SP_INK_SITE] = { 0xe7e8ed, 0x323238 },
  [SP_INK_MEMORY] = { 0x66718a, 0x56607a },     [SP_INK_BLOCK] = { 0xd8dbe3, 0x40424c },
  [SP_INK_TEXT] = { 0x202127, 0xf0f0f3 },       [SP_INK_FAINT_TEXT] = { 0x6e717c, 0x9c9ea9 },
  [SP_INK_ACCENT] = { 0x1c71d8, 0x78aeed },     [SP_INK_INBOUND] = { 0x1c71d8, 0x62a0ea },
  [SP_INK_OUTBOUND] = { 0x202127, 0xf0f0f3 },   [SP_INK_MULTICAST] = { 0x7b5cc4, 0xb39df0 },
  [SP_INK_BETTER] = { 0x00796f, 0x4fd8c4 },     [SP_INK_WORSE] = { 0xa85a10, 0xf0a75a },
  [SP_INK_WARNING] = { 0xa86a00, 0xf5c211 },    [SP_INK_ERROR] = { 0xd81e2c, 0xff6b63 },
  [SP_INK_MOVED] = { 0x0b8457, 0x57e3a5 },
};

/* Lightness changes steadily along each, or along each half, away from the background's. */
static const SpColour stops[SP_N_RAMPS][2][N_STOPS] = {
  [SP_RAMP_LOAD] = { { 0xf6cf8e, 0xf59a5b, 0xde5560, 0x9c2a7c, 0x42126e },
                     { 0x54387f, 0x9c3a86, 0xe0566a, 0xfa9a55, 0xfcee9e } },
  [SP_RAMP_CHANGE] = { { 0x14509e, 0x5f9fd6, 0xd0d0d4, 0xee9550, 0xa63c06 },
                       { 0x9ccbff, 0x4483c4, 0x4c4c54, 0xc4702e, 0xffc182 } },
  [SP_RAMP_TASK] = { { 0xe8f0fa, 0xb7d2ee, 0x7aabdc, 0x3f7dbf, 0x174a8b },
                     { 0x2c3a50, 0x33598a, 0x447fbd, 0x79acdf, 0xc3ddf7 } },
  [SP_RAMP_TINT] = { { 0x52c4b2, 0xa5ded4, 0xf0f0f1, 0xf2e3cc, 0xe8c99c },
                     { 0x1f8f81, 0x26625d, 0x333338, 0x4a3e2f, 0x674d2b } },
};

static const SpColour group_hues[] = {
  0x3d8bdc, 0x2aa889, 0xd9a514, 0x9470d6, 0xdf7296, 0x2fb0cc, 0x8aab2f, 0xdd7f3e, 0x6f7fd8, 0x9c8570,
};

static int
channel (SpColour colour, int shift)
{
  return (int) (colour >> shift & 0xff);
}

SpColour
sp_colour_mix (SpColour a, SpColour b, double amount)
{
  int weight = (int) (amount * 256);
  SpColour mixed = 0;

  for (int shift = 0; shift < 24; shift += 8)
    mixed |= (SpColour) ((channel (a, shift) * (256 - weight) + channel (b, shift) * weight) >> 8) << shift;

  return mixed;
}

SpColour
sp_colour_for_text_on (SpColour fill)
{
  double luma = 0.299 * channel (fill, 16) + 0.587 * channel (fill, 8) + 0.114 * channel (fill, 0);

  return luma > 135 ? 0x16171c : 0xfafafc;
}

static void
fill_ramp (SpColour *ramp, const SpColour *from)
{
  for (int step = 0; step < SP_RAMP_STEPS; step++)
    {
      double position = step * (N_STOPS - 1.0) / (SP_RAMP_STEPS - 1);
      int stop = MIN ((int) position, N_STOPS - 2);

      ramp[step] = sp_colour_mix (from[stop], from[stop + 1], position - stop);
    }
}

static void
raise_contrast (SpTheme *self)
{
  static const SpInk faint[] = { SP_INK_OUTLINE, SP_INK_CABLE, SP_INK_FAINT_TEXT };
  SpColour text = self->inks[SP_INK_TEXT];

  for (guint i = 0; i < G_N_ELEMENTS (faint); i++)
    self->inks[faint[i]] = sp_colour_mix (self->inks[faint[i]], text, 0.6);

  self->inks[SP_INK_WIRE] = sp_colour_mix (self->inks[SP_INK_WIRE], text, 0.25);
  self->inks[SP_INK_SITE] = sp_colour_mix (self->inks[SP_INK_SITE], text, 0.08);
  self->inks[SP_INK_CHIP] = self->inks[SP_INK_BACKGROUND];

  /* Without the faintest quarter. */
  for (int step = 0; step < SP_RAMP_STEPS; step++)
    self->ramps[SP_RAMP_LOAD][step] = self->ramps[SP_RAMP_LOAD][(SP_RAMP_STEPS - 1 + 3 * step) / 4];
}

void
sp_theme_init (SpTheme *self, gboolean dark, gboolean high_contrast, double text_scale)
{
  *self = (SpTheme){ .dark = !!dark, .high_contrast = high_contrast, .text_scale = text_scale };

  for (int ink = 0; ink < SP_N_INKS; ink++)
    self->inks[ink] = inks[ink][self->dark];
  for (int ramp = 0; ramp < SP_N_RAMPS; ramp++)
    fill_ramp (self->ramps[ramp], stops[ramp][self->dark]);

  if (high_contrast)
    raise_contrast (self);
}

SpColour
sp_theme_get_group (const SpTheme *self, guint group)
{
  return sp_colour_mix (group_hues[group % G_N_ELEMENTS (group_hues)], self->inks[SP_INK_BACKGROUND],
                        self->dark ? 0.45 : 0.58);
}
