target_sources(rill PRIVATE)
