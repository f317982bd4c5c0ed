cmake_minimum_required(VERSION 3.21)
project(urge VERSION 0.1.0 DESCRIPTION "Utility AI for games" LANGUAGES CXX)

option(URGE_BUILD_TESTS "Build urge's tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(URGE_BUILD_EXAMPLES "Build urge's examples and its command line" ${PROJECT_IS_TOP_LEVEL})
option(URGE_INSTALL "Add rules that install urge" ${PROJECT_IS_TOP_LEVEL})

set(urge_compiled_by_default OFF)
if(PROJECT_IS_TOP_LEVEL AND (URGE_BUILD_TESTS OR URGE_BUILD_EXAMPLES))
    set(urge_compiled_by_default ON)
endif()
include(.cmake/options.cmake)

if(URGE_BUILD_TESTS OR URGE_BUILD_EXAMPLES)
    include(.cmake/development.cmake)
    enable_testing()
endif()

set(urge_include_dir ${PROJECT_SOURCE_DIR}/include)
add_subdirectory(.cmake/targets targets)
include(.cmake/requirements.cmake)
cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL urge_add_requirements urge_)

add_custom_target(urge_amalgamated COMMENT "Writing ${PROJECT_BINARY_DIR}/amalgamated/urge/urge.hpp" VERBATIM
                  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${PROJECT_BINARY_DIR}/amalgamated/urge/urge.hpp
                          -P ${PROJECT_SOURCE_DIR}/.cmake/amalgamate.cmake)

if(URGE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(URGE_BUILD_TESTS)
    add_subdirectory(tests)
endif()
if(URGE_INSTALL)
    include(.cmake/install.cmake)
endif()
