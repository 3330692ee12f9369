ui_cleanup_sources = files()
