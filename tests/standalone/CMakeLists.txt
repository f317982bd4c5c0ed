# Programs built as a user would build them, with nothing of the tests' own settings.
set(compile ${CMAKE_CXX_COMPILER} -std=c++20 -I${PROJECT_SOURCE_DIR}/include)

# The programs in api/ must keep building unchanged. They are built without exceptions and RTTI, the harder case.
# Each is given the path of NAME.json, which only one reads.
function(api_test name output)
    add_test(NAME api_${name} COMMAND sh -c "\"$@\" -o ${name} && ./${name} \"$0\"" ${CMAKE_CURRENT_SOURCE_DIR}/api/${name}.json
             ${compile} ${ARGN} -fno-exceptions -fno-rtti ${CMAKE_CURRENT_SOURCE_DIR}/api/${name}.cpp COMMAND_EXPAND_LISTS)
    set_tests_properties(api_${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${output}$")
endfunction()
api_test(first "wander\nflee\neat\n")
api_test(targets "0\n1\n")
api_test(crowd "flee\n500 fled\n" "-I$<JOIN:$<TARGET_PROPERTY:urge::json,INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")

find_program(GNU_CXX g++)
if(GNU_CXX AND NOT APPLE) # Where that name is clang's.
    add_test(NAME misuse COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/misuse.sh ${GNU_CXX} -std=c++20 -I${PROJECT_SOURCE_DIR}/include)
endif()
