#include "tests/draw/sp-test-pen.h"
#include "widgets/draw/paint/sp-label.h"

#define SMALLEST 8
#define LINE 10 /* pixels: one line of the smallest text, and not two */

/* Fonts differ, so each box is made just wide enough for the text that is expected. */
static void
test_shortening (void)
{
  static const char *const cases[][2] = {
    { "L0 softmax 12", "L0 softmax 12" },
    { "L0 softmax 12", "L0 soft 12" },
    { "L0 softmax 12", "L0 s12" },
    { "L0 softmax 12", "s12" },
    { "L0 softmax 12", "12" },
    { "matmul10.c3", "matmul10" },
    { "matmul10.c3", "10" },
    { "mm@0,2_c1 +4", "0,2" },
    { "c0:3-1", "3-1" },
    { "cell 3.4", "c3.4" },
    { "mm@10,2", "mm 10,2" },
    { "mm@10,2", "10,2" },
    { "Übergabe 7", "Über 7" },
    { "merge", "m" },
    { "a\nb", "a b" },
  };
  g_autoptr (SpPen) pen = sp_test_pen_new ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      SpTextStyle style = { SMALLEST };
      SpPoint room = { 0, LINE };
      g_autofree char *text = NULL;

      for (const char *c = cases[i][1]; *c != '\0'; c = g_utf8_next_char (c))
        room.x += sp_pen_get_advance (pen, g_utf8_get_char (c), SMALLEST);

      text = sp_label_fit (pen, cases[i][0], room, SMALLEST, &style);
      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_every_size (void)
{
  static const char *const names[] = { "L0 head 2", "attn.q_proj[2]", "layer_norm_and_residual_add_2" };
  g_autoptr (SpPen) pen = sp_test_pen_new ();

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    for (int side = 14; side < 120; side++)
      {
        SpTextStyle style = { 13, .anchor = { 0.5, 0.5 } };
        g_autofree char *text = sp_label_fit (pen, names[i], (SpPoint){ side, side }, SMALLEST, &style);
        SpPoint size;

        g_assert_nonnull (text);
        g_assert_nonnull (strchr (text, '2'));

        /* With lines to spare, what Pango would have cut makes the text too tall. */
        style.max_lines += 2;
        size = sp_pen_measure (pen, text, &style);
        g_assert_cmpfloat (size.x, <=, side + 1);
        g_assert_cmpfloat (size.y, <=, side + 3);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/label/letters-go-before-numbers", test_shortening);
  g_test_add_func ("/label/a-tile-of-any-size-keeps-the-number-and-holds-the-text", test_every_size);

  return g_test_run ();
}
