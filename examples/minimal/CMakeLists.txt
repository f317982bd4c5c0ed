cmake_minimum_required(VERSION 3.21)
project(minimal LANGUAGES CXX)

if(NOT TARGET urge::urge)
    option(URGE_COMPILED "Compile urge once, and not in each file that uses it" ON)
    find_package(urge REQUIRED)
endif()

# The game's code, which the program and the tests share.
add_library(minimal_game STATIC brain.cpp)
target_link_libraries(minimal_game PUBLIC urge::urge urge::deterministic)

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE minimal_game)

if(PROJECT_IS_TOP_LEVEL)
    find_package(doctest REQUIRED)
    add_executable(behaviour_test behaviour_test.cpp)
    target_link_libraries(behaviour_test PRIVATE minimal_game doctest::doctest)

    enable_testing()
    add_test(NAME behaviour COMMAND behaviour_test)
    add_test(NAME game_loop COMMAND minimal)
endif()
