# The C++ in the manual, compiled and run; extract.awk has the rules.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(joined ${CMAKE_CURRENT_BINARY_DIR}/pages.cpp)
set(alone ${CMAKE_CURRENT_BINARY_DIR}/alone.cpp)
# Extracted now, and not by the build, so that the largest test file need not wait for it.
execute_process(COMMAND awk -v joined=${joined}.new -v alone=${alone}.new -f ${CMAKE_CURRENT_SOURCE_DIR}/extract.awk ${pages}
                COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE ${joined}.new ${joined} ONLY_IF_DIFFERENT)
file(COPY_FILE ${alone}.new ${alone} ONLY_IF_DIFFERENT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS extract.awk ${pages})
urge_suite(docs ${joined})
urge_find_imgui(FETCH)
find_package(Threads REQUIRED)
target_link_libraries(test_docs PRIVATE urge::imgui Threads::Threads)

# It has settings of its own, so it cannot share the library. tests/standalone/run builds it in the compiled mode too.
add_executable(docs_alone ${alone})
target_include_directories(docs_alone PRIVATE ${PROJECT_SOURCE_DIR}/include)
add_test(NAME docs_alone COMMAND docs_alone)
