include(${PROJECT_SOURCE_DIR}/.cmake/imgui.cmake)
urge_find_imgui(FETCH)

urge_suite(debugger)
target_link_libraries(test_debugger PRIVATE urge::json imgui::imgui)
