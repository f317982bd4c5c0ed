include(${CMAKE_CURRENT_LIST_DIR}/urgeTargets.cmake)

# Only a target that links urge::json needs nlohmann_json.
find_package(nlohmann_json 3.11 QUIET)
set_property(TARGET urge::json APPEND PROPERTY INTERFACE_LINK_LIBRARIES nlohmann_json::nlohmann_json)
