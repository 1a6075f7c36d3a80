# What `cpack` makes in the build folder: one .deb with the tool and the library.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
set(CPACK_PACKAGE_CONTACT "The referee authors <maintainers@referee.invalid>")
set(CPACK_PACKAGE_DESCRIPTION [[
Given the rules of a two-player game, referee tells who wins, finds the
pattern and proves it, writes a solution in C++, tests other solutions and
exports a problem package for a judge.

The package also holds the C++20 libraries referee::algorithms and
referee::games, with their headers and CMake package.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/Policy.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# dpkg-shlibdeps adds what the tool loads to what find_package(referee) looks for.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# With it, installing runs ldconfig for the shared library.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgmp-dev, libhwy-dev, libtbb-dev, pkgconf | pkg-config")
# For the solutions that `referee check` is given.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | c++-compiler, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, cmake, bash-completion")

include(CPack)
