target_sources(rill-tests PRIVATE)
