# What a game can set before add_subdirectory or find_package. docs/installing.md describes them.
cmake_policy(VERSION 3.21...3.25)

option(URGE_COMPILED "Compile urge once, into static libraries, and not in each file that uses it" ${urge_compiled_by_default})
option(URGE_OPTIMIZE "With URGE_COMPILED, optimise the libraries even in a Debug build" ON)
set(URGE_CONFIG_HEADER "" CACHE FILEPATH "A header that defines URGE_ASSERT or URGE_ALLOCATOR, for urge and all that links it")

# Gives `target`, and all that links it, the game's header.
function(urge_use_config_header target scope)
    if(NOT URGE_CONFIG_HEADER)
        return()
    endif()
    cmake_path(ABSOLUTE_PATH URGE_CONFIG_HEADER BASE_DIRECTORY ${CMAKE_SOURCE_DIR} OUTPUT_VARIABLE header)
    target_compile_definitions(${target} ${scope} "URGE_CONFIG_HEADER=\"${header}\"")
endfunction()
