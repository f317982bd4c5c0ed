# Each page's C++ blocks are joined in order inside a namespace of their own, then compiled and run.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(joined ${CMAKE_CURRENT_BINARY_DIR}/pages.cpp)
add_custom_command(OUTPUT ${joined} DEPENDS extract.awk ${pages} VERBATIM
                   COMMAND awk -v joined=${joined} -f ${CMAKE_CURRENT_SOURCE_DIR}/extract.awk ${pages})
add_custom_target(docs_pages DEPENDS ${joined})
urge_suite(docs ${joined})
add_dependencies(test_docs docs_pages)
urge_find_imgui(FETCH)
target_link_libraries(test_docs PRIVATE urge::imgui)
