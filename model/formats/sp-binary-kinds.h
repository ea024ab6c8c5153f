/* Names the files that are not text, so that none gets a syntax error. */
#pragma once

#include <glib.h>

/* "a binary file (a zip archive)", or NULL if @head starts text in any encoding. */
char *sp_binary_describe (GBytes *head);
