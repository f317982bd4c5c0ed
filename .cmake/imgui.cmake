# urge_find_imgui([FETCH]) makes the target imgui::imgui, unless the project has one. It takes an installed Dear ImGui;
# name a prefix in CMAKE_PREFIX_PATH to prefer it to the system's. Failing that, FETCH takes a pinned release.
# Installed builds hold the SDL2 and OpenGL backends. For the pinned release, the target's property BACKENDS is the
# folder of their sources.
function(urge_find_imgui)
    if(TARGET imgui::imgui)
        return()
    endif()

    find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
    find_library(IMGUI_LIBRARY imgui)
    if(IMGUI_INCLUDE_DIR AND IMGUI_LIBRARY)
        add_library(imgui::imgui INTERFACE IMPORTED GLOBAL)
        target_include_directories(imgui::imgui INTERFACE ${IMGUI_INCLUDE_DIR})
        target_link_libraries(imgui::imgui INTERFACE ${IMGUI_LIBRARY})
        # Debian keeps the backends' headers in a folder, and the font code in another library.
        if(EXISTS ${IMGUI_INCLUDE_DIR}/backends)
            find_library(IMGUI_STB_LIBRARY stb)
            target_include_directories(imgui::imgui INTERFACE ${IMGUI_INCLUDE_DIR}/backends)
            target_link_libraries(imgui::imgui INTERFACE $<$<BOOL:${IMGUI_STB_LIBRARY}>:${IMGUI_STB_LIBRARY}>)
        endif()
        return()
    endif()

    if(NOT "FETCH" IN_LIST ARGN)
        return()
    endif()
    message(STATUS "Dear ImGui is not installed; fetching ocornut/imgui v1.92.8")
    include(FetchContent)
    FetchContent_Declare(imgui URL https://github.com/ocornut/imgui/archive/v1.92.8.tar.gz
                         URL_HASH SHA256=fecb33d33930e12ff53a34064e9d3a06c8f7c3e04408f14cd36c80e3faac863b)
    FetchContent_MakeAvailable(imgui)
    file(GLOB sources ${imgui_SOURCE_DIR}/imgui*.cpp)
    add_library(urge_dear_imgui STATIC ${sources})
    add_library(imgui::imgui ALIAS urge_dear_imgui)
    target_include_directories(urge_dear_imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/backends)
    set_target_properties(urge_dear_imgui PROPERTIES COMPILE_OPTIONS "" BACKENDS ${imgui_SOURCE_DIR}/backends)
endfunction()
