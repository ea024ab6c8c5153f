model_sources += files('sp-survey.c')
