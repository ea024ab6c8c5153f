/* Runs siteplan-cli as a user does: from a shell, in a folder that is new for each test. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct
{
  char *out;
  char *err;
} SpOutput;

/* Fails the test unless @command exits with @status. The result lasts until the next call. */
const SpOutput *sp_test_run (int status, const char *command);

/* The object that @command prints. It lasts until the next call. */
JsonObject *sp_test_run_json (int status, const char *command);

/* A total from "siteplan-cli cost --json @arguments". */
gint64 sp_test_get_total (const char *arguments, const char *key);

/* @command must exit with 2, print nothing, and give one line on standard error that matches @pattern. */
void sp_test_assert_fails (const char *command, const char *pattern);

/* The text must match @pattern, in which * stands for anything. */
void sp_test_assert_matches (const char *text, const char *pattern);

/* In @contents, ' stands for ". */
void sp_test_write (const char *name, const char *contents);

/* pair.json: on mesh:4x4:2, "a" at 0,0 sends 100 bytes to "b" at 3,0. */
void sp_test_write_pair (void);
