urge_suite(decide)
target_link_libraries(test_decide PRIVATE Threads::Threads)
