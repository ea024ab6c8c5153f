/* Random sequences of moves, undos, saves, other programs' edits, reloads and crashes, held to a model that
 * is a few arrays. Each task keeps to a column of its own, so that none displaces another. */
#include "tests/editor/sp-sitting.h"

#define N_TASKS 3
#define N_ROWS 4
#define N_SEQUENCES 25
#define N_STEPS 60
#define NOT_SAVED (-1)

static const char *const names[N_TASKS] = { "a", "b", "c" };

typedef struct
{
  int of[N_TASKS];
} Rows;

typedef struct
{
  Rows disk;
  gboolean is_on_disk;
  gboolean is_rewritten; /* since the editor last read or wrote it */

  gboolean has_file; /* edits that are restored while their file is gone have none */
  Rows base;         /* what the editor last read or wrote */
  Rows history[2 * N_STEPS + 2];
  int step;
  int n_steps;
  int saved_step;
  guint n_refusals;
} Model;

typedef struct
{
  Model model;
  SpSitting *sitting;
  GRand *dice;
} Trial;

static int
roll (Trial *trial, int n_sides)
{
  return g_rand_int_range (trial->dice, 0, n_sides);
}

/* The tasks start from @first, as a compiler may list them in any order. */
static char *
print_document (Rows rows, int first)
{
  GString *text = g_string_new ("{\"siteplan\":1,\"target\":\"mesh:4x4\",\"tasks\":[");

  for (int i = 0; i < N_TASKS; i++)
    {
      int task = (first + i) % N_TASKS;

      g_string_append_printf (text, "%s{\"name\":\"%s\",\"site\":{\"x\":%d,\"y\":%d}}", i > 0 ? "," : "",
                              names[task], task, rows.of[task]);
    }

  g_string_append (text, "],\"flows\":[{\"from\":\"a\",\"to\":[\"b\"],\"bytes\":4096}]}");
  return g_string_free (text, FALSE);
}

static void
push (Model *model, Rows rows)
{
  if (model->saved_step > model->step)
    model->saved_step = NOT_SAVED;
  model->history[++model->step] = rows;
  model->n_steps = model->step + 1;
}

static void
start_history (Model *model, Rows rows)
{
  model->history[0] = rows;
  model->step = model->saved_step = 0;
  model->n_steps = 1;
}

static void
agree_with_disk (Model *model)
{
  model->base = model->disk;
  model->saved_step = model->step;
  model->has_file = model->is_on_disk = TRUE;
  model->is_rewritten = FALSE;
}

static gboolean
is_unsaved (const Model *model)
{
  return model->step != model->saved_step || !model->is_on_disk || !model->has_file;
}

static void
move (Trial *trial)
{
  Rows rows = trial->model.history[trial->model.step];
  int task = roll (trial, N_TASKS);

  rows.of[task] = (rows.of[task] + 1 + roll (trial, N_ROWS - 1)) % N_ROWS;
  push (&trial->model, rows);
  sp_sitting_move (trial->sitting, names[task], task, rows.of[task]);
}

static void
undo (Trial *trial)
{
  trial->model.step = MAX (trial->model.step - 1, 0);
  sp_document_undo (trial->sitting->document);
}

static void
redo (Trial *trial)
{
  trial->model.step = MIN (trial->model.step + 1, trial->model.n_steps - 1);
  sp_document_redo (trial->sitting->document);
}

/* Returns whether the file is to be written. */
static gboolean
ask_to_save (Trial *trial, SpSaveFlags flags)
{
  Model *model = &trial->model;

  if (!model->has_file)
    flags = SP_SAVE_OVER_CHANGES;
  sp_file_session_save (trial->sitting->session, model->has_file ? NULL : trial->sitting->file, flags);
  if (model->is_on_disk && model->is_rewritten && flags != SP_SAVE_OVER_CHANGES)
    {
      model->n_refusals++;
      return FALSE;
    }

  model->disk = model->history[model->step];
  agree_with_disk (model);
  return TRUE;
}

static void
save (Trial *trial)
{
  ask_to_save (trial, SP_SAVE_WITH_CARE);
}

static void
overwrite (Trial *trial)
{
  ask_to_save (trial, SP_SAVE_OVER_CHANGES);
}

static void
ask_to_reload (Trial *trial, gboolean keeps_edits)
{
  Model *model = &trial->model;
  Rows mine = model->history[model->step];
  Rows merged = model->disk;

  if (!model->has_file)
    return;

  sp_file_session_reload (trial->sitting->session, keeps_edits);
  if (!model->is_on_disk)
    {
      model->n_refusals++;
      return;
    }

  for (int task = 0; keeps_edits && task < N_TASKS; task++)
    if (mine.of[task] != model->base.of[task])
      merged.of[task] = mine.of[task];

  push (model, model->disk);
  agree_with_disk (model);
  if (memcmp (&merged, &model->disk, sizeof (Rows)) != 0)
    push (model, merged);
}

static void
reload (Trial *trial)
{
  ask_to_reload (trial, TRUE);
}

static void
reload_afresh (Trial *trial)
{
  ask_to_reload (trial, FALSE);
}

static void
save_and_at_once_reload (Trial *trial)
{
  if (ask_to_save (trial, SP_SAVE_WITH_CARE))
    ask_to_reload (trial, roll (trial, 2));
}

static void
reload_and_at_once_save (Trial *trial)
{
  reload (trial);
  save (trial);
}

static void
edit_outside (Trial *trial)
{
  Model *model = &trial->model;
  int task = roll (trial, N_TASKS);
  g_autofree char *text = NULL;

  model->disk.of[task] = roll (trial, N_ROWS);
  model->is_on_disk = model->is_rewritten = TRUE;
  text = print_document (model->disk, roll (trial, N_TASKS));
  sp_sitting_write (trial->sitting, text);
}

static void
delete_outside (Trial *trial)
{
  trial->model.is_on_disk = FALSE;
  sp_sitting_write (trial->sitting, NULL);
}

static void
crash_and_restore (Trial *trial)
{
  Model *model = &trial->model;
  Rows mine = model->history[model->step];

  sp_sitting_crash (trial->sitting);
  g_assert_cmpint (sp_sitting_restart (trial->sitting), ==, is_unsaved (model));

  if (!is_unsaved (model))
    {
      start_history (model, model->disk);
      agree_with_disk (model);
    }
  else if (model->has_file && model->is_on_disk)
    {
      start_history (model, model->base);
      push (model, mine);
    }
  else
    {
      start_history (model, mine);
      model->has_file = FALSE;
    }
}

static void
assert_rows (SpDocument *document, Rows rows)
{
  for (int task = 0; task < N_TASKS; task++)
    {
      g_assert_cmpint (sp_sitting_find (document, names[task]).x, ==, task);
      g_assert_cmpint (sp_sitting_find (document, names[task]).y, ==, rows.of[task]);
    }
}

static void
assert_agreement (const Model *model, SpSitting *sitting)
{
  SpDiskState state = model->is_rewritten ? SP_DISK_REWRITTEN : SP_DISK_AS_KNOWN;
  g_autoptr (SpDocument) file = model->is_on_disk ? sp_sitting_read (sitting) : NULL;

  assert_rows (sitting->document, model->history[model->step]);
  g_assert_cmpint (sp_file_session_has_unsaved_work (sitting->session), ==, is_unsaved (model));
  g_assert_cmpuint (sitting->n_refusals, ==, model->n_refusals);
  g_assert_false (sitting->losses.is_workload);
  g_assert_cmpint (sp_file_session_can_save_in_place (sitting->session), ==, model->has_file);
  if (model->has_file)
    g_assert_cmpint (sp_file_session_get_disk_state (sitting->session), ==,
                     model->is_on_disk ? state : SP_DISK_GONE);

  g_assert_cmpint (g_file_query_exists (sitting->file, NULL), ==, model->is_on_disk);
  if (file != NULL)
    assert_rows (file, model->disk);
}

static void
test_sequence (gconstpointer seed)
{
  static void (*const steps[]) (Trial *) = {
    move,
    move,
    move,
    move,
    undo,
    undo,
    redo,
    save,
    save,
    overwrite,
    reload,
    reload,
    reload,
    reload_afresh,
    save_and_at_once_reload,
    reload_and_at_once_save,
    edit_outside,
    edit_outside,
    edit_outside,
    delete_outside,
    crash_and_restore,
    crash_and_restore,
  };
  g_autofree char *text = print_document ((Rows){ 0 }, 0);
  g_autoptr (SpSitting) sitting = sp_sitting_new (text, NULL);
  g_autoptr (GRand) dice = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  Trial trial = { .sitting = sitting, .dice = dice };

  start_history (&trial.model, trial.model.disk);
  agree_with_disk (&trial.model);
  for (guint i = 0; i < N_STEPS; i++)
    {
      steps[roll (&trial, G_N_ELEMENTS (steps))](&trial);
      sp_sitting_settle (sitting);
      assert_agreement (&trial.model, sitting);
    }
}

int
main (int argc, char **argv)
{
  sp_sitting_init (&argc, &argv);
  for (guint seed = 1; seed <= N_SEQUENCES; seed++)
    {
      g_autofree char *path = g_strdup_printf ("/session/nobodys-moves-are-lost/seed-%u", seed);

      g_test_add_data_func (path, GUINT_TO_POINTER (seed), test_sequence);
    }

  return sp_sitting_run_tests ();
}
