/* All that a reviewer hands over, as one HTML page. */
#pragma once

#include "model/document/sp-document-private.h"

/* @old, which may be NULL, is what the change is shown against. It may run on a worker, given snapshots. */
GBytes *sp_html_report_render (SpDocument *document, SpDocument *old, GError **error);
