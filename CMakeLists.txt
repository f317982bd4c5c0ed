cmake_minimum_required(VERSION 3.21)
project(urge VERSION 0.1.0 DESCRIPTION "Utility AI for games" LANGUAGES CXX)

option(URGE_BUILD_TESTS "Build urge's tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(URGE_BUILD_EXAMPLES "Build urge's examples and its command line" ${PROJECT_IS_TOP_LEVEL})
option(URGE_INSTALL "Add rules that install urge" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)

add_library(urge INTERFACE)
add_library(urge::urge ALIAS urge)
target_include_directories(urge INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(urge INTERFACE cxx_std_20)

foreach(part json imgui deterministic)
    add_library(urge_${part} INTERFACE)
    add_library(urge::${part} ALIAS urge_${part})
    set_target_properties(urge_${part} PROPERTIES EXPORT_NAME ${part})
    target_link_libraries(urge_${part} INTERFACE urge)
endforeach()
target_link_libraries(urge_imgui INTERFACE urge_json)

include(.cmake/requirements.cmake)
cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL urge_add_requirements urge_)

if(URGE_BUILD_TESTS OR URGE_BUILD_EXAMPLES)
    include(.cmake/development.cmake)
    enable_testing()
endif()
if(URGE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(URGE_BUILD_TESTS)
    add_subdirectory(tests)
endif()
if(URGE_INSTALL)
    include(.cmake/install.cmake)
endif()
