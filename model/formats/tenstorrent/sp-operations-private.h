#pragma once

/* Of the name of an SpOperation.file, before the id. */
#define SP_OPERATION_PREFIX "op="
