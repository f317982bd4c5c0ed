urge_dependency(doctest)
urge_dependency(rapidcheck)
urge_dependency(nlohmann_json)
find_package(Threads REQUIRED)

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

add_library(test_settings INTERFACE)
target_link_libraries(test_settings INTERFACE urge::urge doctest::doctest rapidcheck)
target_include_directories(test_settings INTERFACE . ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(test_settings INTERFACE _GLIBCXX_ASSERTIONS URGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test_settings INTERFACE ${sanitizers} "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/support/misuse.hpp")
target_link_options(test_settings INTERFACE ${sanitizers})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    target_compile_options(test_settings INTERFACE -ffold-simple-inlines)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13) # Its ASan does not look for this at run time.
        target_compile_options(test_settings INTERFACE --param=asan-use-after-return=0)
    endif()
endif()

# What every suite links: doctest's main, and the engine compiled once, optimised.
add_library(test_support STATIC support/engine.cpp support/main.cpp support/allocations.cpp)
target_link_libraries(test_support PUBLIC test_settings)
set_source_files_properties(support/engine.cpp PROPERTIES COMPILE_OPTIONS -Og)
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)

include(suites.cmake)
urge_add_folders()
urge_bundle(tools inspect prove scenes json docs editor debugger platforms) # The longest goes first.
urge_bundle(engine compose decide properties crowd)
urge_add_unbundled_suites()
