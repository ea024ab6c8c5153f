/* The operations of a profiler's folder, which has a trace for each device and operation.
 *
 * An operation is opened through a GFile: SpOperation.file, which is FOLDER/op=ID. sp_files_open() takes it
 * like any other, and leaves it in SpDocumentInfo.file, so its URI is all that a reload, a list of recent
 * files or a recovery copy need keep. No such file is on the disk: to watch it or see whether it is still
 * there, use sp_operation_get_folder().
 *
 * sp_files_open() on the folder itself opens its only operation, or fails with SP_OPERATIONS_ERROR_SEVERAL.
 */
#pragma once

#include "model/base/sp-progress.h"
#include "model/document/sp-document-private.h"

#define SP_OPERATIONS_ERROR (sp_operations_error_quark ())

typedef enum
{
  SP_OPERATIONS_ERROR_SEVERAL,
} SpOperationsError;

GQuark sp_operations_error_quark (void);

typedef struct _SpOperation
{
  char *id;             /* unique in the folder: "12", "12.3" in captured trace 3, or a file's stem */
  char *name;           /* "Matmul", or empty; several operations may share one */
  GFile *file;          /* for sp_files_open() */
  GPtrArray *traces;    /* GFile: what it is read from */
  gboolean is_timeline; /* its one file is no trace, but what tt-npe made of one */
  char *notice;         /* of the folder's files that are in no operation, or NULL */
} SpOperation;

/* The SpOperations of @folder in the order that they ran; never none. It goes by the files' names, and reads
 * at most their first event. For the times, use sp_files_open_operation(). Errors do not name the folder. */
GPtrArray *sp_operations_list (GFile *folder, GCancellable *cancellable, GError **error);

/* By id, by name in any letter case, or by the number after "ID" in a file's name. Fails unless one fits. */
const SpOperation *sp_operations_find (const GPtrArray *operations, const char *wanted, GError **error);

/* The folder, if @file has the form of an SpOperation.file, and otherwise NULL. It does not block. */
GFile *sp_operation_get_folder (GFile *file);

/* For sp_files_open(): the one of @operations that @file stands for, be it the folder or an operation's. */
const SpOperation *sp_operations_resolve (const GPtrArray *operations, GFile *file, GError **error);
