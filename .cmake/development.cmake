# What the tests and the examples share. A game that only uses the library never reads this.
cmake_policy(VERSION 3.21...3.25)
include(FetchContent)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Uses the installed package `name`, or else fetches its pinned release.
macro(urge_dependency name)
    set(pinned_doctest doctest/doctest v2.4.11)
    set(pinned_rapidcheck emil-e/rapidcheck ff6af6fc683159deb51c543b065eba14dfcf329b)
    set(pinned_benchmark google/benchmark v1.8.3)
    set(pinned_nlohmann_json nlohmann/json v3.11.3)
    set(pinned_CLI11 CLIUtils/CLI11 v2.4.2)
    find_package(${name} QUIET)
    if(NOT ${name}_FOUND)
        list(GET pinned_${name} 0 repository)
        list(GET pinned_${name} 1 release)
        message(STATUS "${name} is not installed; fetching ${repository} ${release}")
        set(BENCHMARK_ENABLE_TESTING OFF)
        set(BENCHMARK_ENABLE_INSTALL OFF)
        set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
        set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
        FetchContent_Declare(${name} URL https://github.com/${repository}/archive/${release}.tar.gz)
        FetchContent_MakeAvailable(${name})
    endif()
endmacro()

# The warnings that our own code is held to. .ci/run gives each header the same ones, as errors.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/warnings.txt urge_warnings)
if(NOT MSVC)
    add_compile_options(${urge_warnings} -ffp-contract=off)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
    add_compile_options(-Wno-c2y-extensions) # The test frameworks use __COUNTER__.
endif()

# Adds each folder beside the caller that has a CMakeLists.txt, but for any that are named.
function(urge_add_folders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        if(NOT name IN_LIST ARGN)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()
