draw_sources += files('sp-plot-paint.c', 'sp-plot.c')
