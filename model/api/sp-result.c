#include "model/api/sp-path.h"
#include "model/api/sp-result-private.h"

#define PROGRESS_MICROSECONDS 100000

G_DEFINE_BOXED_TYPE (SpResult, sp_result, sp_result_ref, sp_result_unref)

typedef struct
{
  GThreadFunc work;
  gpointer job;
  GAsyncQueue *done;
} Errand;

SpResult *
sp_result_new (void)
{
  SpResult *self = g_atomic_rc_box_new0 (SpResult);

  self->json = sp_json_writer_new (NULL, NULL);
  self->text = g_string_new (NULL);
  self->notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

void
sp_result_note (SpResult *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static void
clear_result (SpResult *self)
{
  sp_json_writer_free (self->json);
  g_string_free (self->text, TRUE);
  g_ptr_array_unref (self->notes);
  g_clear_object (&self->subject);
}

/**
 * sp_result_ref:
 * @self: a result
 *
 * Returns: (transfer full): @self
 *
 * Since: 1.1
 */
SpResult *
sp_result_ref (SpResult *self)
{
  return g_atomic_rc_box_acquire (self);
}

/**
 * sp_result_unref:
 * @self: (transfer full): a result
 *
 * Since: 1.1
 */
void
sp_result_unref (SpResult *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_result);
}

/**
 * sp_result_get:
 * @self: a result
 * @path: a place in its JSON, such as `breakdown.links` or `loads[0]`; empty for all of it
 * @error: return location for an error
 *
 * Reads one value. Each call goes through the JSON up to it, so get a long list once, as a whole.
 *
 * Returns: (transfer full): the value, typed as by sp_value_from_json(), or %NULL if there is none
 *
 * Since: 1.1
 */
GVariant *
sp_result_get (const SpResult *self, const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_auto (GStrv) steps = sp_path_parse (path, error);
  g_autofree char *json = g_utf8_make_valid (sp_result_get_json (self), -1);
  guint n_found;
  GVariant *value = steps != NULL ? sp_path_find ((const char *const *) steps, json, &n_found) : NULL;

  if (steps != NULL && value == NULL)
    sp_path_fail (path, error);
  return value;
}

/**
 * sp_result_get_json:
 * @self: a result
 *
 * Returns: all its values, as `siteplan-cli --json` prints them
 *
 * Since: 1.1
 */
const char *
sp_result_get_json (const SpResult *self)
{
  return sp_json_writer_get_text (self->json);
}

/**
 * sp_result_get_text:
 * @self: a result
 *
 * Returns: what `siteplan-cli` prints for people, in the user's language; empty if no command prints it. The
 * wording may change with any release.
 *
 * Since: 1.1
 */
const char *
sp_result_get_text (const SpResult *self)
{
  return self->text->str;
}

/**
 * sp_result_get_notes:
 * @self: a result
 *
 * Returns: (transfer none) (array zero-terminated=1): what was doubted or left undone, for the user to see
 *
 * Since: 1.1
 */
const char *const *
sp_result_get_notes (const SpResult *self)
{
  static const char *const none[] = { NULL };

  return self->notes->len > 0 ? (const char *const *) self->notes->pdata : none;
}

static gpointer
run_errand (gpointer data)
{
  Errand *errand = data;

  errand->work (errand->job);
  g_async_queue_push (errand->done, errand);
  return NULL;
}

void
sp_work_and_report (GThreadFunc work,
                    SpResult *(*describe) (gpointer job),
                    gpointer job,
                    SpProgressFunc progress,
                    gpointer user_data)
{
  g_autoptr (GAsyncQueue) done = g_async_queue_new ();
  Errand errand = { work, job, done };
  GThread *thread = progress != NULL ? g_thread_try_new ("siteplan", run_errand, &errand, NULL) : NULL;

  if (thread == NULL)
    {
      work (job);
      return;
    }

  while (g_async_queue_timeout_pop (done, PROGRESS_MICROSECONDS) == NULL)
    {
      g_autoptr (SpResult) status = describe (job);

      progress (status, user_data);
    }

  g_thread_join (thread);
}
