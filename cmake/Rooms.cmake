if(REFEREE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(REFEREE_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

function(referee_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                         -Wno-missing-field-initializers $<$<BOOL:${REFEREE_WERROR}>:-Werror>
                         # g++ 12 reports overlaps inside std::string that cannot happen.
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

# Makes src/NAME the library referee_NAME. Its include folder holds a link to that room alone, so
# a file can include only the rooms that its own room USES. A COLD room has no inner loop
# that repays the time which full optimisation takes to build.
function(referee_room name)
  cmake_parse_arguments(PARSE_ARGV 1 room "COLD" "" "USES;PRIVATE")
  set(folder "${PROJECT_SOURCE_DIR}/src/${name}")
  set(door "${PROJECT_BINARY_DIR}/rooms/${name}")
  file(MAKE_DIRECTORY "${door}")
  file(CREATE_LINK "${folder}" "${door}/${name}" SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/src/(cli/main|web/http/[^/]*|problems/solutions/[^/]*)\\.cpp$")
  add_library(referee_${name} STATIC ${sources})
  target_include_directories(referee_${name} PUBLIC "$<BUILD_INTERFACE:${door}>")
  target_link_libraries(referee_${name} PUBLIC ${room_USES} PRIVATE ${room_PRIVATE})
  referee_warnings(referee_${name})
  if(room_COLD)
    target_compile_options(referee_${name} PRIVATE $<$<CONFIG:Release>:-O1>
                           $<$<BOOL:${REFEREE_SANITIZE}>:-O0>)
  endif()
endfunction()
