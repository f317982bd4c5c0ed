urge_suite(inspect)
add_subdirectory(prove)
