# The target editor_platform: Dear ImGui with its SDL2 and OpenGL backends, and a PNG writer. What is not installed is
# fetched.
include(FetchContent)

add_library(editor_platform INTERFACE)

set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)

find_package(SDL2 CONFIG QUIET)
if(NOT SDL2_FOUND)
    message(STATUS "SDL2 is not installed; fetching libsdl-org/SDL release-2.32.8")
    FetchContent_Declare(SDL2 URL https://github.com/libsdl-org/SDL/archive/release-2.32.8.tar.gz
                         URL_HASH SHA256=dd35e05644ae527848d02433bec24dd0ea65db59faecf1a0e5d1880c533dac2c)
    FetchContent_MakeAvailable(SDL2)
endif()

find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
if(NOT STB_INCLUDE_DIR)
    message(STATUS "stb is not installed; fetching nothings/stb 8b5f1f3")
    FetchContent_Declare(stb URL https://github.com/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz
                         URL_HASH SHA256=c47cf5abe21e1d620afccd159c23fe71dfa86eb270015a7646a4f79e9bfd5503)
    FetchContent_MakeAvailable(stb)
    set(STB_INCLUDE_DIR ${stb_SOURCE_DIR})
endif()
target_include_directories(editor_platform SYSTEM INTERFACE ${STB_INCLUDE_DIR})

urge_find_imgui(FETCH)
get_target_property(backends imgui::imgui BACKENDS)
if(backends)
    add_library(editor_backends STATIC ${backends}/imgui_impl_sdl2.cpp ${backends}/imgui_impl_opengl2.cpp)
    set_target_properties(editor_backends PROPERTIES COMPILE_OPTIONS "")
    target_link_libraries(editor_backends PRIVATE imgui::imgui SDL2::SDL2 OpenGL::GL)
    target_link_libraries(editor_platform INTERFACE editor_backends)
endif()
target_link_libraries(editor_platform INTERFACE imgui::imgui SDL2::SDL2 OpenGL::GL)
