#pragma once

// The definitions behind <urge/imgui.hpp>. It needs Dear ImGui.

#include <urge/imgui/debugger/debugger.ipp>
#include <urge/imgui/editor.ipp>
