cmake_minimum_required(VERSION 3.21)
project(urge_cli LANGUAGES CXX)

if(TARGET urge::urge)
    urge_dependency(nlohmann_json)
    urge_dependency(CLI11)
else()
    option(URGE_COMPILED "Compile urge once, and not in each file that uses it" ON)
    find_package(urge REQUIRED)
    find_package(CLI11 REQUIRED)
endif()

# All but main, so that tests can run the commands in their own process.
add_library(urge_commands STATIC cli.cpp)
target_link_libraries(urge_commands PRIVATE urge::json urge::deterministic CLI11::CLI11)
target_compile_definitions(urge_commands PRIVATE URGE_CLI_VERSION="${urge_VERSION}")

add_executable(urge-cli main.cpp)
target_link_libraries(urge-cli PRIVATE urge_commands urge::urge)
set_target_properties(urge-cli PROPERTIES OUTPUT_NAME urge)

if(PROJECT_IS_TOP_LEVEL OR (URGE_INSTALL AND NOT URGE_BUILD_TESTS)) # With the tests, it has their sanitizers and assert.
    install(TARGETS urge-cli COMPONENT cli OPTIONAL)
endif()
