#pragma once

#include <json-glib/json-glib.h>

#include "model/formats/artifact/sp-artifact-private.h"
#include "model/formats/artifact/sp-outline.h"

/* Fills in @row from its subject, which is usually an id. */
typedef void (*SpOutlineDescribe) (SpOutline *row);

typedef gboolean (*SpOutlineConcerns) (const SpOutline *row, guint32 stage);

struct _SpOutline
{
  GObject parent_instance;

  SpArtifact *artifact;
  const SpProgram *program; /* the artifact's */
  SpPlacement *placement;
  guint64 subject;

  char *title;
  char *value;
  char *detail;
  gboolean is_warning;
  gboolean starts_open;
  SpOutlineConcerns concerns; /* picks the stages whose tasks it lights; or NULL */
  SpIds tasks;                /* and these too */
  guint32 flow;               /* or SP_NO_ID */

  /* Children are either made at once, or listed as subjects and described when they are first asked for. */
  GPtrArray *children;
  GArray *subjects; /* guint64, or NULL */
  SpOutlineDescribe describe_child;
  JsonNode *body;     /* an array that the subjects index, or NULL */
  JsonNode *siblings; /* the parent's */
};

SpOutline *sp_outline_new_root (SpDocument *document);

/* The parent owns the result. */
SpOutline *sp_outline_add (SpOutline *parent, const char *title);

void sp_outline_add_subject (SpOutline *list, SpOutlineDescribe describe, guint64 subject);

/* Gives @list, the last child of @parent, its count as its value, or removes it if it is empty. */
void sp_outline_finish_list (SpOutline *parent, SpOutline *list);

/* Adds a part to the row's detail. */
void sp_outline_add_detail (SpOutline *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Where a task is now, as "3,1 on chip 0". */
char *sp_outline_describe_task (const SpOutline *self, SpTaskId task);

void sp_outline_describe_stage (SpOutline *row);
void sp_outline_describe_edge (SpOutline *row);
void sp_outline_describe_engine_program (SpOutline *row);
void sp_outline_add_sharing (SpOutline *root);
