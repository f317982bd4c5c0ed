# The C++ in the manual, compiled and run; extract.awk has the rules.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(joined ${CMAKE_CURRENT_BINARY_DIR}/pages.cpp)
set(alone ${CMAKE_CURRENT_BINARY_DIR}/alone.cpp)
add_custom_command(OUTPUT ${joined} ${alone} DEPENDS extract.awk ${pages} VERBATIM
                   COMMAND awk -v joined=${joined} -v alone=${alone} -f ${CMAKE_CURRENT_SOURCE_DIR}/extract.awk ${pages})
add_custom_target(docs_pages DEPENDS ${joined} ${alone})
urge_suite(docs ${joined})
add_dependencies(test_docs docs_pages)
urge_find_imgui(FETCH)
find_package(Threads REQUIRED)
target_link_libraries(test_docs PRIVATE urge::imgui Threads::Threads)

add_executable(docs_alone ${alone})
add_dependencies(docs_alone docs_pages)
target_link_libraries(docs_alone PRIVATE urge::urge)
add_test(NAME docs_alone COMMAND docs_alone)
