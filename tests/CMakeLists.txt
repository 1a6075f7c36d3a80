find_package(GTest REQUIRED)

# Makes tests/ROOM one program, linked to that room and to any further libraries named.
function(referee_room_tests room)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${room}/*.cpp")
  add_executable(${room}_tests ${sources})
  target_include_directories(${room}_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${room}_tests PRIVATE referee_${room} GTest::gmock_main ${ARGN})
  target_compile_definitions(${room}_tests PRIVATE REFEREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test code gains little from the optimiser and would take twice as long to build.
  target_compile_options(${room}_tests PRIVATE -O1)
  referee_warnings(${room}_tests)
  add_test(NAME ${room} COMMAND ${room}_tests --gtest_brief=1)
endfunction()

referee_room_tests(algorithms hwy::hwy TBB::tbb)

if(NOT REFEREE_BUILD_TOOL)
  return()
endif()
