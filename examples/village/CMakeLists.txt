cmake_minimum_required(VERSION 3.21)
project(village LANGUAGES CXX)

if(NOT TARGET urge::urge)
    find_package(urge REQUIRED)
endif()

add_executable(village main.cpp)
target_link_libraries(village PRIVATE urge::urge urge::deterministic)
