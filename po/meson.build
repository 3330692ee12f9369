i18n.gettext('duvet', preset: 'glib')
