model_sources += files()

# sp-time-bottleneck.c joins this list with sp-resources.c, which it calls.
model_sources += files('sp-time.c')
