# The commands are compiled once, with the example.
if(TARGET urge_commands)
    urge_suite(cli)
    target_link_libraries(test_cli PRIVATE urge_commands nlohmann_json::nlohmann_json)
    add_test(NAME cli_program COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/program.sh $<TARGET_FILE:urge-cli> ${PROJECT_VERSION})
endif()
