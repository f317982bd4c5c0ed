cmake_minimum_required(VERSION 3.21)
project(village LANGUAGES CXX)

if(NOT TARGET urge::urge)
    find_package(urge REQUIRED)
endif()

add_executable(village main.cpp)
target_link_libraries(village PRIVATE urge::urge)
if(NOT MSVC)
    target_compile_options(village PRIVATE -ffp-contract=off) # A seed then plays the same on every machine.
endif()
