/* The cables of a recorded machine, gathered from its topology and from the paths of its packets. */
#pragma once

#include "model/formats/tenstorrent/descriptors/sp-architecture.h"
#include "model/formats/tenstorrent/recording/sp-recording.h"

typedef struct _SpCables SpCables;

SpCables *sp_cables_new (void);
void sp_cables_free (SpCables *self);

/* FALSE if the ends are on one chip, or one of them already has another cable. */
gboolean sp_cables_add (SpCables *self, SpCableEnd near, SpCableEnd far);

/* The other end of the cable at @near, or NULL. */
const SpCableEnd *sp_cables_follow (const SpCables *self, SpCableEnd near);

/* The same among the cables of @target. */
gboolean sp_target_follow_cable (const SpTarget *target, SpCableEnd near, SpCableEnd *far);

/* A packet left by @near for the chip of @far. tt-npe can name the wrong tile there, so unless @is_sure the
 * cable is only added by sp_cables_settle(), where nothing better is known. */
void sp_cables_note_crossing (SpCables *self, SpCableEnd near, SpCableEnd far, gboolean is_sure);

/* Call once all crossings are noted. Reports what had to be put right or guessed. */
void sp_cables_settle (SpCables *self, const SpTarget *target, SpRecording *recording);

/* Whether @target has every cable that was crossed. Reports the first cable in which a machine of several
 * chips differs. */
gboolean sp_cables_compare (const SpCables *self, const SpTarget *target, SpRecording *recording);

/* Of SpChipLink, in the order first seen. */
GArray *sp_cables_list (const SpCables *self, const SpArchitecture *architecture);

/* A key for a hash table made with g_int64_hash(). */
static inline guint64
sp_cable_end_pack (SpCableEnd end)
{
  return (guint64) end.chip << 32 | (guint64) end.port.x << 16 | end.port.y;
}
