/* A file in a folder of the test's own, and a file session on it: an editor with no window. */
#pragma once

#include "app/files/sp-file-session.h"

typedef struct
{
  GFile *file;
  SpFileSession *session;
  SpDocument *document;
  SpRecovery *recovery;

  guint n_jobs;         /* under way */
  guint n_refusals;     /* saves that would not overwrite, and reloads that failed */
  SpMergeLosses losses; /* of the last reload, without its error */
} SpSitting;

/* In place of g_test_init() and g_test_run(). */
void sp_sitting_init (int *argc, char ***argv);
int sp_sitting_run_tests (void);

/* Writes @text to the file and opens it, on @target unless that is NULL. */
SpSitting *sp_sitting_new (const char *text, const char *target);
void sp_sitting_free (SpSitting *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSitting, sp_sitting_free)

/* As another program would. NULL deletes the file. */
void sp_sitting_write (SpSitting *self, const char *text);

/* Waits for the saves and reloads that have been asked for. */
void sp_sitting_settle (SpSitting *self);

/* Ends the session as a crash would, once its recovery copy is up to date. */
void sp_sitting_crash (SpSitting *self);

/* Restores the copy and returns TRUE if there is one; otherwise opens the file. */
gboolean sp_sitting_restart (SpSitting *self);

void sp_sitting_move (SpSitting *self, const char *task, guint x, guint y);
SpSite sp_sitting_find (SpDocument *document, const char *task);
SpDocument *sp_sitting_read (SpSitting *self);
