urge_dependency(doctest)
urge_dependency(rapidcheck)
urge_dependency(nlohmann_json)

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

# What every suite links: doctest's main, and the engine compiled once, optimised.
add_library(test_support STATIC support/main.cpp support/engine.cpp support/allocations.cpp)
target_link_libraries(test_support PUBLIC urge::urge doctest::doctest rapidcheck)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(test_support PUBLIC _GLIBCXX_ASSERTIONS URGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test_support PUBLIC ${sanitizers} "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/support/misuse.hpp")
target_link_options(test_support PUBLIC ${sanitizers})
set_source_files_properties(support/engine.cpp PROPERTIES COMPILE_OPTIONS -Og)

# One program and one CTest test from every *_test.cpp in the caller's folder, plus any further sources.
# They are compiled as one file, because parsing the library takes longer than most of them do.
function(urge_suite name)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    add_executable(test_${name} ${sources} ${ARGN})
    target_link_libraries(test_${name} PRIVATE test_support)
    set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

urge_add_folders()
