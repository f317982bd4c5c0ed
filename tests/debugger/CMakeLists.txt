urge_find_imgui(FETCH)

urge_suite(debugger)
target_link_libraries(test_debugger PRIVATE urge::imgui imgui::imgui)

if(TARGET editor)
    add_test(NAME window COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:editor>
                                 ${PROJECT_SOURCE_DIR}/examples/guards/guard.json)
    set_tests_properties(window PROPERTIES SKIP_RETURN_CODE 77 COST 20
                         ENVIRONMENT ASAN_OPTIONS=detect_leaks=0) # D-Bus and the GL driver keep theirs.
endif()
