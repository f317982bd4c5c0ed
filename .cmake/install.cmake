include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/urge)
write_basic_package_version_file(urgeConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/urge DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT library)
file(RELATIVE_PATH include_from_package ${CMAKE_INSTALL_FULL_DATADIR}/cmake/urge ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(.cmake/urgeConfig.cmake.in package/urgeConfig.cmake @ONLY)
install(FILES .cmake/options.cmake .cmake/requirements.cmake .cmake/imgui.cmake
              ${PROJECT_BINARY_DIR}/package/urgeConfig.cmake ${PROJECT_BINARY_DIR}/urgeConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT library)
install(DIRECTORY .cmake/targets DESTINATION ${package_folder} COMPONENT library)
install(FILES LICENSE docs/brain.schema.json DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT library)

# The archives hold only the library, so that one serves every platform.
if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ ZIP)
    set(CPACK_PACKAGE_FILE_NAME urge-${PROJECT_VERSION})
    set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} urge library /)
    set(CPACK_SOURCE_IGNORE_FILES /\\.git/ /\\.git$ ^${PROJECT_SOURCE_DIR}/build)
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
