# What the tests and the examples share. A game that only uses the library never reads this.
cmake_policy(VERSION 3.21...3.25)
include(FetchContent)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Uses the installed package `name`, or else fetches its pinned release. Each hash, here and in the examples, is one that
# at least two independent packagers or projects record. rapidcheck has no such hash, and is pinned by its commit.
macro(urge_dependency name)
    set(pinned_doctest doctest/doctest v2.4.11 URL_HASH SHA256=632ed2c05a7f53fa961381497bf8069093f0d6628c5f26286161fbd32a560186)
    set(pinned_rapidcheck emil-e/rapidcheck ff6af6fc683159deb51c543b065eba14dfcf329b)
    set(pinned_benchmark google/benchmark v1.8.3 URL_HASH SHA256=6bc180a57d23d4d9515519f92b0c83d61b05b5bab188961f36ac7b06b0d9e9ce)
    set(pinned_nlohmann_json nlohmann/json v3.11.3 URL_HASH SHA256=0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
    set(pinned_CLI11 CLIUtils/CLI11 v2.4.2 URL_HASH SHA256=f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a)
    find_package(${name} QUIET)
    if(NOT ${name}_FOUND)
        list(POP_FRONT pinned_${name} repository release)
        message(STATUS "${name} is not installed; fetching ${repository} ${release}")
        set(BENCHMARK_ENABLE_TESTING OFF)
        set(BENCHMARK_ENABLE_INSTALL OFF)
        set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
        set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
        FetchContent_Declare(${name} URL https://github.com/${repository}/archive/${release}.tar.gz ${pinned_${name}})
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
