cmake_minimum_required(VERSION 3.21)
project(guards LANGUAGES CXX)

if(NOT TARGET urge::urge)
    option(URGE_COMPILED "Compile urge once, and not in each file that uses it" ON)
    find_package(urge REQUIRED)
    find_package(nlohmann_json 3.11 REQUIRED)
else()
    urge_dependency(nlohmann_json)
endif()

add_executable(guards main.cpp)
target_link_libraries(guards PRIVATE urge::json urge::deterministic)
target_compile_definitions(guards PRIVATE GUARDS_BRAIN="${CMAKE_CURRENT_SOURCE_DIR}/guard.json")
