/* The public API of libsiteplan. Headers that are not listed here are not installed. */
#pragma once

#include "sp-cost.h"
#include "sp-document.h"
#include "sp-error.h"
#include "sp-problem.h"
#include "sp-site.h"
#include "sp-target.h"
#include "sp-workload.h"
