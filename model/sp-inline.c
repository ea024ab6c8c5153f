/* The exported copies of the inline accessors; see base/sp-inline.h. */
#define SP_EMIT_INLINES

#include "model/placement/sp-placement.h"
#include "model/target/sp-resources.h"
