/* The public API of libsiteplan. Headers that are not listed here are not installed. */
#pragma once

#include "sp-analysis.h"
#include "sp-attributes.h"
#include "sp-cost.h"
#include "sp-document.h"
#include "sp-error.h"
#include "sp-problem.h"
#include "sp-result.h"
#include "sp-search.h"
#include "sp-site.h"
#include "sp-sources.h"
#include "sp-target.h"
#include "sp-value.h"
#include "sp-workload.h"
