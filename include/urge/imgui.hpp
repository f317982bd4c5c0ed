#pragma once

// The editor and the debugger, as Dear ImGui widgets (the CMake target urge::imgui). They work with ImGui 1.86 and 1.92.
// docs/editor.md and docs/debugger.md are the manual.

#include "imgui/debugger/debugger.hpp"
#include "imgui/editor.hpp"
#include "json.hpp"
