urge_suite(crowd)
find_package(Threads REQUIRED)
target_link_libraries(test_crowd PRIVATE Threads::Threads)
