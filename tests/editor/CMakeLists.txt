urge_find_imgui(FETCH)

urge_suite(editor)
target_link_libraries(test_editor PRIVATE urge::imgui imgui::imgui)
