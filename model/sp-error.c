#include "model/sp-error.h"

G_DEFINE_QUARK (sp - error - quark, sp_error)
