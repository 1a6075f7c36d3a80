find_package(GTest REQUIRED)

set(longest_of_cli "SlowSources*:SlowEmit*:SlowExport*:*/SlowCheck*")
set(longest_of_judge "Slow*")
set(longest_of_native "*/Slow*")

# Makes tests/ROOM one program, linked to that room and to any further libraries named.
function(referee_room_tests room)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${room}/*.cpp")
  add_executable(${room}_tests ${sources})
  target_include_directories(${room}_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${room}_tests PRIVATE referee_${room} GTest::gmock_main ${ARGN})
  target_compile_definitions(${room}_tests PRIVATE REFEREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The optimiser would triple the time that test code takes to build. Only the algorithms' brute
  # forces repay it.
  target_compile_options(${room}_tests PRIVATE $<IF:$<STREQUAL:${room},algorithms>,-O1,-O0>)
  referee_warnings(${room}_tests)
  # The suites named Slow try at full size what others try small, which under sanitizers would take
  # most of CI's time. The longest of them run only under `ctest -C Full`.
  set(longest "${longest_of_${room}}")
  add_test(NAME ${room} COMMAND ${room}_tests --gtest_brief=1
           "--gtest_filter=-$<IF:$<BOOL:${REFEREE_SANITIZE}>,Slow*:*/Slow*,${longest}>")
  # Programs that check compiles must not land in the user's own cache.
  set(cache "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
  set_tests_properties(${room} PROPERTIES ENVIRONMENT "${cache}")
  if(longest)
    add_test(NAME ${room}_longest CONFIGURATIONS Full
             COMMAND ${room}_tests --gtest_brief=1 "--gtest_filter=${longest}")
    set_tests_properties(${room}_longest PROPERTIES ENVIRONMENT "${cache}" COST 90)
  endif()
endfunction()

referee_room_tests(algorithms hwy::hwy TBB::tbb)

if(NOT REFEREE_BUILD_TOOL)
  return()
endif()

referee_room_tests(text)
referee_room_tests(processes)
referee_room_tests(format)
referee_room_tests(figures)
referee_room_tests(rules referee_format)
referee_room_tests(search)
referee_room_tests(patterns PkgConfig::REFEREE_Z3)
referee_room_tests(codegen referee_native)
referee_room_tests(native)
referee_room_tests(problems)
referee_room_tests(judge)
referee_room_tests(api)
referee_room_tests(web)
referee_room_tests(cli)
target_compile_definitions(cli_tests PRIVATE REFEREE_PROGRAM="$<TARGET_FILE:referee>")
add_dependencies(cli_tests referee)
# The longest start first.
set_tests_properties(cli patterns search codegen PROPERTIES COST 100)

# The servers, as any client meets them.
add_test(NAME servers COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/web/servers_test.py")
set_tests_properties(servers PROPERTIES ENVIRONMENT
  "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache;REFEREE=${PROJECT_BINARY_DIR}/referee")

# Both compile and run what referee emits.
target_sources(codegen_tests PRIVATE cli/program.cpp)
target_compile_definitions(codegen_tests PRIVATE REFEREE_PROGRAM="$<TARGET_FILE:referee>")
foreach(tests IN ITEMS codegen_tests native_tests cli_tests)
  target_compile_definitions(${tests} PRIVATE
    REFEREE_COMPILER="${CMAKE_CXX_COMPILER}" REFEREE_SANITIZE=$<BOOL:${REFEREE_SANITIZE}>)
endforeach()

# The tests compile these themselves. This target only gives the linter their compile commands.
file(GLOB test_solutions CONFIGURE_DEPENDS solutions/*.cpp)
add_library(test_solutions OBJECT EXCLUDE_FROM_ALL ${test_solutions})
set_target_properties(test_solutions PROPERTIES UNITY_BUILD OFF)
