include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/langspan)

install(DIRECTORY include/langspan TYPE INCLUDE)
install(TARGETS langspan_headers EXPORT langspan-targets)
install(EXPORT langspan-targets NAMESPACE langspan:: DESTINATION ${package_dir})
write_basic_package_version_file(langspan-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/langspan-config.cmake cmake/io-dependencies.cmake
              ${PROJECT_BINARY_DIR}/langspan-config-version.cmake
        DESTINATION ${package_dir})
if(LANGSPAN_IO)
  install(TARGETS langspan_io EXPORT langspan-io-targets)
  install(EXPORT langspan-io-targets NAMESPACE langspan:: DESTINATION ${package_dir})
endif()

# Inside another project the library is built only on demand, so it may not be there to install.
if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS langspan_compiled EXPORT langspan-compiled-targets)
  install(EXPORT langspan-compiled-targets NAMESPACE langspan:: DESTINATION ${package_dir})
endif()
