# The programs in api/ must keep building unchanged. They are built without exceptions and RTTI, the harder case.
# Each is given the path of NAME.json, which only one reads.
# The script `run`, which .ci/run calls, builds them header-only too, with nothing of the tests' own settings.
foreach(name first targets crowd)
    add_executable(api_${name} api/${name}.cpp)
    target_link_libraries(api_${name} PRIVATE urge::json)
    target_compile_options(api_${name} PRIVATE -fno-exceptions -fno-rtti -w)
    set_target_properties(api_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_test(NAME api_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/plays.sh ${name} $<TARGET_FILE:api_${name}>)
endforeach()

find_program(GNU_CXX g++)
if(GNU_CXX AND NOT APPLE) # Where that name is clang's.
    add_test(NAME misuse COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/misuse.sh ${GNU_CXX} -std=c++20 -DURGE_COMPILED
                                 -I${PROJECT_SOURCE_DIR}/include)
endif()

add_test(NAME amalgamated COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/amalgamated.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
set_tests_properties(amalgamated PROPERTIES COST 5)
