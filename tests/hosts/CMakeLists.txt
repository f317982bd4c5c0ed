# The hosts that take longer to build for are in the script `run`, which .ci/run calls.
add_executable(hosts_console console.cpp)
target_link_libraries(hosts_console PRIVATE nlohmann_json::nlohmann_json) # Header-only, for it has its own settings.
target_include_directories(hosts_console PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(hosts_console PRIVATE URGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(hosts_console PRIVATE -fno-exceptions -fno-rtti)
add_test(NAME hosts_console COMMAND hosts_console)

if(EXISTS /usr/share/i18n/charmaps/UTF-8.gz)
    add_test(NAME hosts_locales COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/locales.sh $<TARGET_FILE:hosts_console>)
else()
    message(NOTICE "The test hosts_locales is left out: it needs the package locales.")
endif()
