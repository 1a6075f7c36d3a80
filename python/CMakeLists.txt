# The Python package, as scikit-build-core builds it: the module, and the tool in a folder beside it.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS module.cpp algorithms.cpp games.cpp)
target_link_libraries(_core PRIVATE referee_api)
referee_warnings(_core)

set_property(TARGET referee APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
install(TARGETS _core DESTINATION referee)
install(TARGETS referee referee_http DESTINATION referee/bin)
