cleanup_sources = files()
