#include "widgets/draw/chart/sp-cause-colours.h"

/* Each is for a light theme and then a dark one. */
static const SpColour colours[][2] = {
  [SP_CAUSE_COMPUTE] = { 0x2a6fbf, 0x62a0ea },     [SP_CAUSE_SHARED_SITES] = { 0x12909e, 0x5cd0dc },
  [SP_CAUSE_LINKS] = { 0xd9640d, 0xfa9a55 },       [SP_CAUSE_PORTS] = { 0xd19a00, 0xf5d060 },
  [SP_CAUSE_MEMORY] = { 0x7b4fc0, 0xb39df0 },      [SP_CAUSE_CABLES] = { 0xb82a6e, 0xf078ac },
  [SP_CAUSE_ISSUE] = { 0x5c8a28, 0xa4cc62 },       [SP_CAUSE_LATENCY] = { 0x6a7080, 0xa6acbc },
  [SP_CAUSE_COLLECTIVES] = { 0x8a5f3c, 0xc8a283 }, [SP_CAUSE_LAUNCH] = { 0x3d4150, 0xdcdee6 },
  [SP_CAUSE_OPERATIONS] = { 0x4a6a78, 0x8fb4c2 },  [SP_CAUSE_HOST] = { 0x77763a, 0xc4c388 },
};

G_STATIC_ASSERT (G_N_ELEMENTS (colours) == SP_N_CAUSES);

SpColour
sp_cause_get_colour (SpCause cause, gboolean dark)
{
  return colours[cause][dark != FALSE];
}
