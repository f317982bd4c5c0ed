urge_suite(json)
target_link_libraries(test_json PRIVATE urge::json)
