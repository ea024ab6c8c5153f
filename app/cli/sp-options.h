/* Reads a command's arguments. Errors are in the G_OPTION_ERROR domain. */
#pragma once

#include "sp-command.h"

/* @arguments start with the command's name. With --help, nothing else is required. */
gboolean sp_options_parse (const SpCommand *command,
                           char **arguments,
                           SpInvocation *invocation,
                           gboolean *wants_help,
                           GError **error);

void sp_options_print_help (const SpCommand *command);
