/* Input past these is refused with SP_ERROR_LIMIT. docs/formats.md states them. */
#pragma once

#include <glib.h>

#define SP_MAX_CHIPS 4096
#define SP_MAX_SWITCHES 256
#define SP_MAX_CHIP_LINKS 32768
#define SP_MAX_ROUTERS 2000000 /* over all chips, and so the most sites too */
#define SP_MAX_BANKS 256
#define SP_MAX_BANK_PORTS 255
#define SP_MAX_TASKS 2000000
#define SP_MAX_STEPS 8000000
#define SP_MAX_FLOWS 8000000
#define SP_MAX_DESTINATIONS 16000000 /* over all flows */
#define SP_MAX_PHASES 4096
#define SP_MAX_LOAD_COUNTERS 48000000 /* phases times links, ports, banks and cables */
