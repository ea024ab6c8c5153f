widget_sources += files()
