# Builds the files that match the patterns into a target, as the function NAMESPACE::NAME() that
# gives a text::EmbeddedFile for each. It is named by its path below the first pattern's folder,
# without the extension; or with BY_FILE_NAME, by its whole file name.
function(referee_embed target namespace name pattern)
  cmake_parse_arguments(PARSE_ARGV 4 embed "BY_FILE_NAME" "" "")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${pattern}" ${embed_UNPARSED_ARGUMENTS})
  list(SORT files COMPARE NATURAL)
  cmake_path(GET pattern PARENT_PATH folder)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(path IN LISTS files)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE stem)
    cmake_path(REMOVE_EXTENSION stem)
    if(embed_BY_FILE_NAME)
      cmake_path(GET path FILENAME stem)
    endif()
    file(READ "${path}" content)
    string(APPEND entries "      {\"${stem}\", R\"embedded(${content})embedded\"sv},\n")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "text/embedded_file.hpp"

namespace @namespace@ {

using namespace std::string_view_literals;

static constexpr text::EmbeddedFile @name@_table[] = {
@entries@};

std::span<const text::EmbeddedFile> @name@() {
  return @name@_table;
}

}  // namespace @namespace@
]])
  target_sources(${target} PRIVATE "${source}")
endfunction()
