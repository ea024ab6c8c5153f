catalogues = i18n.gettext('siteplan', preset: 'glib', args: ['--add-location=file'])[0]
