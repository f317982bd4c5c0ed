# A suite is the *_test.cpp files of one folder and of those just inside it, and one CTest test. Parsing the test
# frameworks is much of the time that it takes to compile, so suites are bundled into a few translation units.

# The suite in the caller's folder, with any further sources. The target test_NAME builds it alone.
function(urge_suite name)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp */*_test.cpp)
    file(GLOB others */CMakeLists.txt)
    foreach(other IN LISTS others)
        cmake_path(GET other PARENT_PATH folder)
        file(GLOB theirs ${folder}/*_test.cpp)
        list(REMOVE_ITEM sources ${theirs} "")
    endforeach()
    add_executable(test_${name} ${sources} ${ARGN})
    target_link_libraries(test_${name} PRIVATE test_support)
    set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    set_property(GLOBAL APPEND PROPERTY urge_suites ${name})
endfunction()

# One program for those of the suites that exist. A suite with compile options of its own stays alone.
function(urge_bundle bundle)
    get_property(unbundled GLOBAL PROPERTY urge_suites)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${bundle}.cxx)
    set(text "#include \"support/support.hpp\"\n")

    # Compiling it need not wait for the libraries that it links.
    add_library(objects_${bundle} OBJECT ${file})
    set_target_properties(objects_${bundle} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
    add_executable(tests_${bundle})
    target_link_libraries(tests_${bundle} PRIVATE objects_${bundle})
    get_target_property(usual_options objects_${bundle} COMPILE_OPTIONS)

    foreach(name IN LISTS ARGN)
        if(NOT name IN_LIST unbundled)
            continue()
        endif()
        get_target_property(options test_${name} COMPILE_OPTIONS)
        if(NOT options STREQUAL usual_options)
            continue()
        endif()
        list(REMOVE_ITEM unbundled ${name})
        set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)

        get_target_property(folder test_${name} SOURCE_DIR)
        get_target_property(sources test_${name} SOURCES)
        string(APPEND text "TEST_SUITE_BEGIN(\"${name}\");\n")
        foreach(source IN LISTS sources)
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
            string(APPEND text "#include \"${source}\"\n")
        endforeach()
        string(APPEND text "TEST_SUITE_END();\n")

        get_target_property(libraries test_${name} LINK_LIBRARIES)
        target_link_libraries(objects_${bundle} PUBLIC ${libraries})
        target_compile_definitions(objects_${bundle} PRIVATE $<TARGET_PROPERTY:test_${name},COMPILE_DEFINITIONS>)
        target_include_directories(objects_${bundle} PRIVATE $<TARGET_PROPERTY:test_${name},INCLUDE_DIRECTORIES>)

        add_test(NAME ${name} COMMAND tests_${bundle} --test-suite=${name})
        set_tests_properties(${name} PROPERTIES COST 10 ENVIRONMENT ASAN_OPTIONS=malloc_context_size=4 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
    endforeach()
    file(GENERATE OUTPUT ${file} CONTENT "${text}")

    # doctest skips these where their figures are absent, which CTest would count as a pass.
    add_test(NAME outside_cases_${bundle} COMMAND tests_${bundle} --test-suite=outside_cases)
    set_tests_properties(outside_cases_${bundle} PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")
    set_property(GLOBAL PROPERTY urge_suites ${unbundled})
endfunction()

function(urge_add_unbundled_suites)
    get_property(unbundled GLOBAL PROPERTY urge_suites)
    foreach(name IN LISTS unbundled)
        add_test(NAME ${name} COMMAND test_${name})
    endforeach()
endfunction()
