urge_suite(json)
target_link_libraries(test_json PRIVATE urge::json)

# The first Python that has jsonschema.
foreach(python /usr/bin/python3 python3)
    execute_process(COMMAND ${python} -c "import jsonschema" RESULT_VARIABLE lacks_jsonschema ERROR_QUIET)
    if(NOT lacks_jsonschema)
        add_test(NAME json_schema COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py)
        return()
    endif()
endforeach()
message(NOTICE "The test json_schema is left out: it needs the package python3-jsonschema.")
