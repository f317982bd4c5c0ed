# A game that adds urge with add_subdirectory gets the target urge::urge, and none of our tests or examples.
set -euo pipefail
game=$(mktemp -d)
trap 'rm -rf "$game"' EXIT
echo 'int main() {}' >"$game/main.cpp"
cat >"$game/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.21)
project(game CXX)
set(CMAKE_DISABLE_FIND_PACKAGE_nlohmann_json ON)
add_subdirectory("$1" urge)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE urge::urge)
get_directory_property(folders DIRECTORY "$1" SUBDIRECTORIES)
if(URGE_BUILD_TESTS OR URGE_BUILD_EXAMPLES OR folders)
    message(FATAL_ERROR "urge builds more than its library as a subproject")
endif()
END
cmake -S "$game" -B "$game/build" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cmake --build "$game/build"
grep -F -- "$1/include" "$game/build/compile_commands.json"
