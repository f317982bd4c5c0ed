add_test(NAME minimal COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/copy_and_test.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(minimal PROPERTIES COST 1000 ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
