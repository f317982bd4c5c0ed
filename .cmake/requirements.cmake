# What urge's targets need that depends on the game's own machine and compiler, so that no installed file fixes it.
cmake_policy(VERSION 3.21...3.25)
include(${CMAKE_CURRENT_LIST_DIR}/imgui.cmake)

# Completes the targets whose names start with `prefix`. Defer it until the game has made all its own targets: its own
# copy of a library is then preferred to an installed one. A missing library is an error only where it is linked.
function(urge_add_requirements prefix)
    if(NOT TARGET nlohmann_json::nlohmann_json)
        find_package(nlohmann_json 3.11 QUIET)
    endif()
    target_link_libraries(${prefix}json INTERFACE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

    if(TARGET imgui AND NOT TARGET imgui::imgui)
        target_link_libraries(${prefix}imgui INTERFACE $<BUILD_INTERFACE:imgui>)
    else()
        urge_find_imgui()
        target_link_libraries(${prefix}imgui INTERFACE $<BUILD_INTERFACE:imgui::imgui>)
    endif()

    if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        set(flags /fp:precise /clang:-ffp-contract=off)
    elseif(MSVC)
        set(flags /fp:precise)
    else()
        set(flags -fno-fast-math -ffp-contract=off)
        # A program that is linked with -ffast-math flushes denormals to zero.
        target_link_options(${prefix}deterministic INTERFACE $<BUILD_INTERFACE:$<$<LINK_LANGUAGE:CXX>:-fno-fast-math>>)
    endif()
    list(JOIN flags " " flags) # As one option they stay in order, and are not dropped as repeats of the game's own.
    target_compile_options(${prefix}deterministic INTERFACE "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:SHELL:${flags}>>")
endfunction()
