/* A command of siteplan-cli is one file that defines one SpCommand. Declare it at the end of this header,
 * and list it in sp-main.c and meson.build. Unless it draws, it is built on the public API alone.
 *
 * Results go to standard output with g_print(), and all else to standard error with sp_invocation_note().
 * Both write UTF-8 in every locale, and main() reports a write that failed. */
#pragma once

#include "sp-invocation.h"

typedef enum
{
  SP_EXIT_DONE = 0,
  SP_EXIT_FOUND = 1,  /* an error in the placement, a difference, or a move that is refused */
  SP_EXIT_FAILED = 2, /* bad usage or bad input */
} SpExitStatus;

/* The options that several commands have. Their values are in SpInvocation. */
typedef enum
{
  SP_TAKES_TARGET = 1 << 0,
  SP_TAKES_PLACEMENT = 1 << 1,
  SP_TAKES_JSON = 1 << 2,
  SP_TAKES_OUTPUT = 1 << 3,                   /* -o and --force */
  SP_NEEDS_OUTPUT = 1 << 4 | SP_TAKES_OUTPUT, /* the command does not run without -o */
  SP_READS_FILE = SP_TAKES_TARGET | SP_TAKES_PLACEMENT,
} SpSharedOptions;

/* Mark the texts, those of @options too, with N_(). */
typedef struct
{
  const char *name;
  const char *usage;       /* what follows the name, as in "FILE -o OUT" */
  const char *summary;     /* one short line, with no full stop */
  const char *description; /* more for the end of --help, or NULL */
  guint min_operands;
  guint max_operands;
  SpSharedOptions shared;
  const GOptionEntry *options;           /* its own, which fill static variables of its file; or NULL */
  void (*add_options) (GArray *entries); /* appends GOptionEntries that come from a table; or NULL */

  /* main() prints @error if it is set. For bad usage, its domain is G_OPTION_ERROR. */
  SpExitStatus (*run) (const SpInvocation *invocation, GError **error);
} SpCommand;

extern const SpCommand sp_command_check;
extern const SpCommand sp_command_cost;
extern const SpCommand sp_command_diff;
extern const SpCommand sp_command_export;
extern const SpCommand sp_command_fit;
extern const SpCommand sp_command_move;
extern const SpCommand sp_command_new;
extern const SpCommand sp_command_ops;
extern const SpCommand sp_command_place;
extern const SpCommand sp_command_render;
extern const SpCommand sp_command_report;
extern const SpCommand sp_command_sweep;
extern const SpCommand sp_command_target;
