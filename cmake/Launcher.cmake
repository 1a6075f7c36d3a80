# Takes the sources in a folder out of a target and makes them a program of their own, which the
# target then holds as the bytes that referee::platform::launcher_image() gives.
function(referee_embed_launcher target folder)
  file(GLOB launcher_sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  get_target_property(sources ${target} SOURCES)
  list(REMOVE_ITEM sources ${launcher_sources})
  set_property(TARGET ${target} PROPERTY SOURCES ${sources})

  # Its size is the least that a program can be measured at, so it takes none of the build's
  # sanitizers and loads no library but libc.
  add_executable(referee_launcher ${launcher_sources})
  set_target_properties(referee_launcher PROPERTIES
                        COMPILE_OPTIONS "-O2;-fno-exceptions;-fno-threadsafe-statics;-fno-sanitize=all"
                        LINK_OPTIONS "-s;-fno-sanitize=all;LINKER:--as-needed"
                        RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")
  target_include_directories(referee_launcher PRIVATE "${PROJECT_BINARY_DIR}/rooms/platform")
  referee_warnings(referee_launcher)

  set(image "${CMAKE_CURRENT_BINARY_DIR}/referee_launcher")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/launcher_image.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <string_view>

asm(R"(
  .pushsection .rodata
referee_launcher_begin:
  .incbin "@image@"
referee_launcher_end:
  .popsection
)");

extern "C" const char referee_launcher_begin[], referee_launcher_end[];

namespace referee::platform {

std::string_view launcher_image() {
  return {referee_launcher_begin, referee_launcher_end};
}

}  // namespace referee::platform
]])
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${image}"
                              SKIP_UNITY_BUILD_INCLUSION ON)
  add_dependencies(${target} referee_launcher)
endfunction()
