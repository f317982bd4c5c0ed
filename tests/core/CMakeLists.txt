urge_suite(core)
target_link_libraries(test_core PRIVATE Threads::Threads)
