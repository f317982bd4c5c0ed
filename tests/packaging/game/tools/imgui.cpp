#include <urge/imgui.hpp>

#include <cstdio>

int main() {
    ImGui::DestroyContext(ImGui::CreateContext());
    std::printf("linked ImGui %s\n", ImGui::GetVersion());
}
