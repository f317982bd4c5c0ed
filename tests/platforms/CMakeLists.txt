# The quick tests. `run` builds hash/ and self_check/ for other compilers and platforms.
urge_suite(platforms)
target_link_libraries(test_platforms PRIVATE urge::json)
