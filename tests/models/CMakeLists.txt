target_sources(rill-tests PRIVATE ply_corpus_test.cpp)
