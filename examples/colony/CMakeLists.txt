cmake_minimum_required(VERSION 3.21)
project(colony LANGUAGES CXX)

if(NOT TARGET urge::urge)
    option(URGE_COMPILED "Compile urge once, and not in each file that uses it" ON)
    find_package(urge REQUIRED)
endif()
include(dependencies.cmake)

add_executable(colony main.cpp)
target_link_libraries(colony PRIVATE urge::urge urge::deterministic EnTT::EnTT TBB::tbb)
