/* Small documents with groups, written in a line or two. */
#pragma once

#include "tests/formats/sp-test-files.h"

/* @tasks is as in "a:0,0 a:1,0,1 b:2,2! :3,3": a group and a site for each, and ! to pin it. They are named
 * t0, t1 and so on. @target is JSON, and @more is members of the document, each after a comma. */
char *sp_test_grouped_json (const char *target, const char *tasks, const char *more);
SpDocument *sp_test_open_grouped (const char *target, const char *tasks, const char *more);

/* The problems with @code; with NULL, all. */
guint sp_test_count_problems (SpDocument *document, const char *code);

/* Commits a move, with a swap if the site is full. */
void sp_test_move (SpDocument *document, SpTaskId task, SpSite site);

/* As saved and opened again. */
SpDocument *sp_test_reopen (SpDocument *document);
