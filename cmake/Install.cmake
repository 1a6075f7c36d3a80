# Installs the libraries and their CMake package. packaging/ installs the tool.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/referee")

set(libraries referee_algorithms)
set(without_games PATTERN game.hpp EXCLUDE)
if(REFEREE_BUILD_TOOL)
  list(APPEND libraries referee_games)
  unset(without_games)
endif()
install(TARGETS ${libraries} EXPORT refereeTargets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/referee TYPE INCLUDE ${without_games})
install(EXPORT refereeTargets NAMESPACE referee:: DESTINATION "${package_folder}")

configure_package_config_file(cmake/refereeConfig.cmake.in refereeConfig.cmake
                              INSTALL_DESTINATION "${package_folder}")
# Every release keeps the programs that were written against earlier ones working.
write_basic_package_version_file(refereeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/refereeConfig.cmake"
              "${PROJECT_BINARY_DIR}/refereeConfigVersion.cmake" DESTINATION "${package_folder}")
install(FILES LICENSE TYPE DOC)
