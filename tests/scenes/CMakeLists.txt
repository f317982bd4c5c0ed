urge_suite(scenes)
target_link_libraries(test_scenes PRIVATE urge::json)
