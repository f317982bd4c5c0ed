# A small game that takes urge in the way that WAY names. ../run builds it outside the checkout.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

if(WAY STREQUAL package)
    find_package(urge 0.1 REQUIRED)
    find_package(urge REQUIRED) # A second part of a game may ask again.
elseif(WAY STREQUAL fetch)
    include(FetchContent)
    FetchContent_Declare(urge GIT_REPOSITORY ${URGE} GIT_TAG release)
    FetchContent_MakeAvailable(urge)
else()
    add_subdirectory(${URGE} urge)
    get_directory_property(folders DIRECTORY ${URGE} SUBDIRECTORIES)
    list(FILTER folders EXCLUDE REGEX "/.cmake/targets$")
    if(folders)
        message(FATAL_ERROR "urge builds more than its library as a subproject: ${folders}")
    endif()
endif()

if(URGE_COMPILED) # What config.hpp needs of the game's engine.
    add_library(engine_headers INTERFACE)
    target_compile_definitions(engine_headers INTERFACE ANNOUNCEMENT="allocated through the game")
    target_link_libraries(urge PUBLIC $<BUILD_INTERFACE:engine_headers>)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE urge::urge urge::deterministic)
install(TARGETS game)

# A game that is also a library.
if(EXPORTS)
    add_library(rules INTERFACE)
    target_link_libraries(rules INTERFACE urge::urge)
    install(TARGETS rules EXPORT rules)
    install(EXPORT rules DESTINATION share COMPONENT rules EXCLUDE_FROM_ALL)
endif()

if(TOOLS)
    add_subdirectory(tools)
endif()

# Libraries of the game's own, which it declares after urge.
if(OWN_LIBRARIES)
    add_library(own_json INTERFACE)
    add_library(nlohmann_json::nlohmann_json ALIAS own_json)
    target_compile_definitions(own_json INTERFACE OWN_JSON)
    add_library(imgui INTERFACE)
    target_compile_definitions(imgui INTERFACE OWN_IMGUI)
endif()
