/* Most changes of a byte only break the syntax. Half the time, change a number instead, which takes the
 * input past the parser and on to the checks, the costs and the writers. */
#include <glib.h>

size_t LLVMFuzzerMutate (guint8 *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, guint seed);

/* clang-format off */
static const char *const numbers[] = {
  "0", "0", "1", "1", "2", "3", "5", "9", "11", "12", "16", "64", "255", "256", "4095", "65535", "65536", "-1",
  "2147483648", "4294967295", "4294967296", "72057594037927936", "9223372036854775808", "18446744073709551615",
};
/* clang-format on */

size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, guint seed)
{
  const char *number = numbers[seed / 2 % G_N_ELEMENTS (numbers)];
  size_t length = strlen (number);
  size_t start = size > 0 ? seed / 2 / G_N_ELEMENTS (numbers) % size : 0;
  size_t end;

  while (start < size && !g_ascii_isdigit (data[start]))
    start++;
  for (end = start; end < size && g_ascii_isdigit (data[end]);)
    end++;

  if (seed % 2 == 0 || start == size || size + length > max_size)
    return LLVMFuzzerMutate (data, size, max_size);

  memmove (data + start + length, data + end, size - end);
  for (size_t i = 0; i < length; i++)
    data[start + i] = (guint8) number[i];

  return size + length - (end - start);
}
