/* What the user asked of a command, and the input and output that the shared options stand for. */
#pragma once

#include "model/formats/sp-files.h"
#include "model/include/sp-error.h"
#include "widgets/draw/sp-picture.h"

typedef struct
{
  GStrv operands;
  guint n_operands;
  char *target;    /* or NULL */
  char *placement; /* or NULL */
  char *operation; /* or NULL */
  char *schedule;  /* or NULL */
  char *output;    /* "-" is standard output; or NULL */
  gboolean json;
  gboolean force;
  GPtrArray *notes; /* char *: main() prints them last, unless the command fails and has one error to give */
} SpInvocation;

void sp_invocation_clear (SpInvocation *self);

/* Writes a line to standard error, after the program's name. */
void sp_invocation_note (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Rewrites the last line of a terminal on standard error. An empty @text clears it. */
void sp_invocation_show_progress (const char *text);

/* Opens @path, where "-" is standard input, or its operation --op, on --target, applies --placement, and
 * notes what the reader skipped or assumed. */
SpDocument *sp_invocation_open (const SpInvocation *self, const char *path, GError **error);

/* --schedule, for a document that was not opened so. */
gboolean sp_invocation_apply_schedule (const SpInvocation *self, SpDocument *document, GError **error);

/* The SpOperations of the folder at @path. */
GPtrArray *sp_invocation_list_operations (const char *path, GError **error);

/* sp_target_load(), noting what the reader doubted. */
SpTarget *sp_invocation_load_target (const SpInvocation *self, const char *name, GError **error);

/* Applies the exported placement at @path to @document, as one step. */
gboolean sp_invocation_apply_placement (const SpInvocation *self,
                                        SpDocument *document,
                                        const char *path,
                                        GError **error);

/* Notes the problems that @document has gained since it was opened, such as a stale certificate. */
void sp_invocation_note_added_problems (const SpInvocation *self, SpDocument *document);

/* If so, nothing else may be printed there. */
gboolean sp_invocation_writes_to_stdout (const SpInvocation *self);

/* Fails if writing @document to -o would replace a file that it came from with a file of another kind,
 * unless --force was given. sp_invocation_save() checks this too; call it before long work. */
gboolean
sp_invocation_check_output (const SpInvocation *self, SpDocument *document, SpFormat format, GError **error);

/* These write -o whole or not at all. */
gboolean sp_invocation_save (const SpInvocation *self, SpDocument *document, SpFormat format, GError **error);

/* For what is no input of any command, and so must not replace one. @other is one more input, or NULL. */
gboolean
sp_invocation_save_bytes (const SpInvocation *self, GBytes *bytes, const char *other, GError **error);

/* In the format that the ending of -o names, or SVG for standard output. */
gboolean sp_invocation_save_picture (const SpInvocation *self,
                                     SpDocument *document,
                                     SpPictureOptions options,
                                     GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpInvocation, sp_invocation_clear)
