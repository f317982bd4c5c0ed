urge_suite(compose)
target_link_libraries(test_compose PRIVATE nlohmann_json::nlohmann_json)
