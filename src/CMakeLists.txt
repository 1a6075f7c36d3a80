# Each room uses only rooms above it. docs/architecture.md gives their jobs.

referee_room(algorithms USES PkgConfig::REFEREE_GMP PRIVATE hwy::hwy TBB::tbb)
add_library(referee::algorithms ALIAS referee_algorithms)
target_include_directories(referee_algorithms PUBLIC
                           "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(referee_algorithms PUBLIC cxx_std_20)
# Highway 1.0.3 builds its VBMI2 target only on request. Our tests must see the same targets; a
# parent project's own use of Highway must not change.
target_compile_definitions(referee_algorithms PRIVATE HWY_WANT_AVX3_DL)
if(PROJECT_IS_TOP_LEVEL)
  target_compile_definitions(referee_algorithms INTERFACE "$<BUILD_INTERFACE:HWY_WANT_AVX3_DL>")
endif()
# Highway includes this file again for each target.
set_source_files_properties(algorithms/inversions/kernels.cpp PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(referee_algorithms PROPERTIES EXPORT_NAME algorithms
                      POSITION_INDEPENDENT_CODE ON)

if(NOT REFEREE_BUILD_TOOL)
  return()
endif()

# The rooms also go into a shared library and a Python module, which show none of their names.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

referee_room(platform COLD PRIVATE ${CMAKE_DL_LIBS})
include("${PROJECT_SOURCE_DIR}/cmake/Launcher.cmake")
referee_embed_launcher(referee_platform "${CMAKE_CURRENT_SOURCE_DIR}/platform/launcher")
referee_room(text USES referee_platform fmt::fmt PRIVATE $<$<BOOL:${REFEREE_ICONV}>:${REFEREE_ICONV}>)
referee_room(processes COLD USES referee_text PRIVATE Threads::Threads)
referee_room(figures COLD USES referee_text)
referee_room(rules USES referee_text PkgConfig::REFEREE_GMP absl::function_ref PRIVATE absl::hash)
referee_room(analysis COLD USES referee_rules)
referee_room(format USES referee_rules PRIVATE absl::flat_hash_set)
referee_room(search USES referee_format absl::flat_hash_map)
referee_room(patterns USES referee_analysis referee_search referee_processes
             nlohmann_json::nlohmann_json PRIVATE PkgConfig::REFEREE_Z3)
referee_room(codegen COLD USES referee_patterns)
referee_room(native USES referee_codegen referee_processes PRIVATE TBB::tbb ${CMAKE_DL_LIBS})
referee_room(problems USES referee_algorithms referee_figures referee_native
             nlohmann_json::nlohmann_json)
referee_embed(referee_problems referee::problems catalogue_files "${PROJECT_SOURCE_DIR}/games/*.game")
set(solutions "${CMAKE_CURRENT_SOURCE_DIR}/problems/solutions/*.cpp")
referee_embed(referee_problems referee::problems solution_files "${solutions}")
# Each solution is a program of its own. This target only gives the linter their compile commands.
file(GLOB solution_sources CONFIGURE_DEPENDS "${solutions}")
add_library(referee_solutions OBJECT EXCLUDE_FROM_ALL ${solution_sources})
set_target_properties(referee_solutions PROPERTIES CXX_STANDARD 17 UNITY_BUILD OFF)
referee_warnings(referee_solutions)
referee_room(judge COLD USES referee_problems PRIVATE PkgConfig::REFEREE_MINIZIP
             PkgConfig::REFEREE_YAML Threads::Threads)
referee_room(reports COLD USES referee_problems)
referee_room(api COLD USES referee_reports)
referee_room(web COLD USES referee_reports PRIVATE absl::cleanup ${CMAKE_DL_LIBS})
set(page "${CMAKE_CURRENT_SOURCE_DIR}/web/page")
referee_embed(referee_web referee::web page_files "${page}/*.html" "${page}/*.css" "${page}/*.js"
              "${REFEREE_CODEMIRROR}/lib/codemirror.js" "${REFEREE_CODEMIRROR}/lib/codemirror.css"
              BY_FILE_NAME)
referee_room(cli COLD USES referee_judge referee_web PRIVATE CLI11::CLI11)
target_compile_definitions(referee_cli PRIVATE REFEREE_VERSION="${PROJECT_VERSION}")

add_executable(referee cli/main.cpp)
target_link_libraries(referee PRIVATE referee_cli)
set_target_properties(referee PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
referee_warnings(referee)

# The tool loads it from its run path, when it first serves.
add_library(referee_http MODULE web/http/listen.cpp)
target_include_directories(referee_http PRIVATE "${PROJECT_BINARY_DIR}/rooms/web"
                           "${PROJECT_BINARY_DIR}/rooms/text")
target_link_libraries(referee_http PRIVATE ${REFEREE_HTTPLIB} Threads::Threads)
set_target_properties(referee_http PROPERTIES PREFIX "" OUTPUT_NAME referee-http
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
referee_warnings(referee_http)
set_property(TARGET referee APPEND PROPERTY BUILD_RPATH "$ORIGIN")
add_dependencies(referee referee_http)

# It is shared, so that those who use it need the headers of none of the rooms' libraries.
add_library(referee_games SHARED $<TARGET_OBJECTS:referee_api>)
add_library(referee::games ALIAS referee_games)
target_link_libraries(referee_games PRIVATE referee_reports PUBLIC PkgConfig::REFEREE_GMP)
target_include_directories(referee_games PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(referee_games PUBLIC cxx_std_20)
target_link_options(referee_games PRIVATE "LINKER:--exclude-libs,ALL")
set_target_properties(referee_games PROPERTIES EXPORT_NAME games SOVERSION 0)
