/* Targets, workloads and placements are opaque outside the model. Inside it, their *-fields.h give the
 * structs, and inline bodies for the accessors that inner loops call. model/sp-inline.c emits one copy of
 * each for everyone else. */
#pragma once

#ifdef SP_EMIT_INLINES
#define SP_INLINE
#else
#define SP_INLINE extern inline __attribute__ ((gnu_inline))
#endif
