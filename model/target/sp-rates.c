#include "model/target/sp-rates.h"

#define INFO(key, kind, version) { #key, offsetof (SpRates, key), SP_RATE_##kind, (version) },

const SpRateInfo sp_rate_infos[] = { SP_RATES (INFO) };
