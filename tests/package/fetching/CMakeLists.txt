# A parent project with an older standard and no build type, which referee must leave as it is.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

function(read_settings result)
  get_directory_property(options COMPILE_OPTIONS)
  set(${result} "type '${CMAKE_BUILD_TYPE}', flags '${CMAKE_CXX_FLAGS}${options}', \
C++${CMAKE_CXX_STANDARD}, library folder '${CMAKE_INSTALL_LIBDIR}'" PARENT_SCOPE)
endfunction()

read_settings(before)
include(FetchContent)
FetchContent_Declare(referee GIT_REPOSITORY "${REFEREE_URL}" GIT_TAG main)
FetchContent_MakeAvailable(referee)
read_settings(after)

if(NOT before STREQUAL after)
  message(FATAL_ERROR "referee changed ${before} to ${after}")
endif()
get_directory_property(folders DIRECTORY "${referee_SOURCE_DIR}" SUBDIRECTORIES)
get_directory_property(targets DIRECTORY "${referee_SOURCE_DIR}/src" BUILDSYSTEM_TARGETS)
if(NOT folders STREQUAL "${referee_SOURCE_DIR}/src" OR NOT targets STREQUAL "referee_algorithms")
  message(FATAL_ERROR "referee builds more than its library: ${folders} ${targets}")
endif()
get_target_property(definitions referee::algorithms INTERFACE_COMPILE_DEFINITIONS)
if(definitions)
  message(FATAL_ERROR "referee defines ${definitions} in its users' code")
endif()

add_executable(user ../user.cpp)
target_link_libraries(user PRIVATE referee::algorithms)
install(TARGETS user)
