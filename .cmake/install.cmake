include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/urge)
write_basic_package_version_file(urgeConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/urge DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT library)
install(TARGETS urge urge_json EXPORT urgeTargets)
install(EXPORT urgeTargets NAMESPACE urge:: DESTINATION ${package_folder} COMPONENT library)
install(FILES .cmake/urgeConfig.cmake ${PROJECT_BINARY_DIR}/urgeConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT library)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT library)
