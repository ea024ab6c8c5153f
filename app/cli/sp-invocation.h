/* What the user asked of a command, and the input and output that the shared options stand for. */
#pragma once

#include "sp-cli-values.h"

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
  GPtrArray *notes;  /* char *: main() prints them last, unless the command fails and has one error to give */
  GPtrArray *inputs; /* char *: the paths of all that documents were read from */
} SpInvocation;

void sp_invocation_clear (SpInvocation *self);

/* Writes a line to standard error, after the program's name. */
void sp_invocation_note (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Opens @path, where "-" is standard input, or its operation --op, on --target, applies --placement, and
 * notes what the reader skipped or assumed. */
SpDocument *sp_invocation_open (const SpInvocation *self, const char *path, GError **error);

/* --schedule, for a document that was not opened so. */
gboolean sp_invocation_apply_schedule (const SpInvocation *self, SpDocument *document, GError **error);

/* As JSON or as text; not at all if -o has standard output. */
void sp_invocation_print (const SpInvocation *self, const SpResult *result);

/* Adds the notes of @result, each after @path unless that is NULL. */
void sp_invocation_keep_notes (const SpInvocation *self, const char *path, const SpResult *result);

/* Starts @error with the first operand, unless it is about usage. */
void sp_invocation_name_in_error (const SpInvocation *self, GError **error);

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

/* Writes -o whole or not at all. */
gboolean sp_invocation_save (const SpInvocation *self, SpDocument *document, SpFormat format, GError **error);

/* For what is no input of any command, and so must not replace one. @other is one more input, or NULL. */
gboolean sp_invocation_check_inputs_survive (const SpInvocation *self, const char *other, GError **error);

/* Writes -o whole or not at all, whatever is there. */
gboolean sp_invocation_save_text (const SpInvocation *self, const char *text, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpInvocation, sp_invocation_clear)
