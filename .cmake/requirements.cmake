# What urge's targets need that depends on the game's own machine and compiler, so that no installed file fixes it.
cmake_policy(VERSION 3.21...3.25)
include(${CMAKE_CURRENT_LIST_DIR}/imgui.cmake)

# Links `library` to one of our targets. If it is missing, that is an error only where our target is linked in turn.
function(urge_require target library)
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL STATIC_LIBRARY)
        target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:${library}>)
    elseif(TARGET ${library})
        target_link_libraries(${target} PUBLIC $<BUILD_INTERFACE:${library}>)
    else() # CMake checks what a compiled library links even if nothing asks for that library.
        set(ours $<IN_LIST:$<TARGET_PROPERTY:NAME>,urge_json$<SEMICOLON>urge_imgui>)
        target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:$<$<NOT:${ours}>:${library}>>)
    endif()
endfunction()

# Completes the targets whose names start with `prefix`. Defer it until the game has made all its own targets: its own
# copy of a library is then preferred to an installed one.
function(urge_add_requirements prefix)
    if(NOT TARGET nlohmann_json::nlohmann_json)
        find_package(nlohmann_json 3.11 QUIET)
    endif()
    urge_require(${prefix}json nlohmann_json::nlohmann_json)

    if(TARGET imgui AND NOT TARGET imgui::imgui)
        urge_require(${prefix}imgui imgui)
    else()
        urge_find_imgui()
        urge_require(${prefix}imgui imgui::imgui)
    endif()

    # Header-only, a file can hold more functions than the usual Windows object file has sections for.
    string(REPLACE urge_urge urge core ${prefix}urge)
    if(MSVC)
        target_compile_options(${core} INTERFACE $<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:/bigobj>>)
    elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${core} INTERFACE $<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>>)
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

    # The compiled libraries always have them, so that they suit a game that links urge::deterministic and one that does not.
    get_target_property(type ${prefix}json TYPE)
    if(type STREQUAL STATIC_LIBRARY)
        foreach(library urge urge_json urge_imgui)
            target_compile_options(${library} PRIVATE "SHELL:${flags}")
            target_compile_definitions(${library} PRIVATE URGE_DETERMINISTIC)
        endforeach()
    endif()
endfunction()
