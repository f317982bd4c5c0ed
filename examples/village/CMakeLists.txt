cmake_minimum_required(VERSION 3.21)
project(village LANGUAGES CXX)

if(NOT TARGET urge::urge)
    option(URGE_COMPILED "Compile urge once, and not in each file that uses it" ON)
    find_package(urge REQUIRED)
endif()

add_executable(village main.cpp)
target_link_libraries(village PRIVATE urge::urge urge::deterministic)
