# Installs the tool with its man page, completions and manual, and packs everything as a .deb.

file(GLOB sources CONFIGURE_DEPENDS describe/*.cpp)
add_executable(referee_describe ${sources})
target_link_libraries(referee_describe PRIVATE referee_cli)
referee_warnings(referee_describe)

# Follows SOURCE_DATE_EPOCH, for builds that must be reproducible.
string(TIMESTAMP today "%Y-%m-%d" UTC)
set(described referee.1 referee.bash referee.zsh)
foreach(name IN LISTS described)
  set(template "${CMAKE_CURRENT_SOURCE_DIR}/${name}.in")
  add_custom_command(OUTPUT ${name} DEPENDS referee_describe "${template}" VERBATIM
                     COMMAND referee_describe "${template}" ${name} ${PROJECT_VERSION} ${today})
endforeach()
add_custom_target(referee_described DEPENDS ${described})
# scripts/run builds the tool alone, and that must be enough to install.
add_dependencies(referee referee_described referee_games)

set(private_folder "${CMAKE_INSTALL_LIBDIR}/referee")
file(RELATIVE_PATH to_private_folder "${CMAKE_INSTALL_FULL_BINDIR}"
     "${CMAKE_INSTALL_FULL_LIBDIR}/referee")
set_property(TARGET referee APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${to_private_folder}")
install(TARGETS referee)
install(TARGETS referee_http DESTINATION "${private_folder}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/referee.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/referee.bash" RENAME referee
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/referee.zsh" RENAME _referee
        DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
# Laid out as in the checkout, so that the pages' links and commands work.
install(FILES ../README.md ../CONTRIBUTING.md TYPE DOC)
install(DIRECTORY ../docs ../examples ../games TYPE DOC PATTERN __pycache__ EXCLUDE)

# A build has one CPack configuration, which belongs to its top project.
if(PROJECT_IS_TOP_LEVEL)
  include(deb/Package.cmake)
endif()
