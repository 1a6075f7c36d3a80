# Builds the files that match a pattern into a target, as the function NAMESPACE::NAME() that gives
# a text::EmbeddedFile for each.
function(referee_embed target namespace name pattern)
  file(GLOB files CONFIGURE_DEPENDS "${pattern}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(path IN LISTS files)
    cmake_path(GET path STEM stem)
    file(READ "${path}" content)
    string(APPEND entries "      {\"${stem}\", R\"embedded(${content})embedded\"},\n")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "text/embedded_file.hpp"

namespace @namespace@ {

static constexpr text::EmbeddedFile @name@_table[] = {
@entries@};

std::span<const text::EmbeddedFile> @name@() {
  return @name@_table;
}

}  // namespace @namespace@
]])
  target_sources(${target} PRIVATE "${source}")
endfunction()
