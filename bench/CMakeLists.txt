find_package(benchmark REQUIRED)

# Makes bench/NAME.cpp the program bench_NAME, linked to the libraries named.
function(referee_benchmark name)
  add_executable(bench_${name} ${name}.cpp)
  target_include_directories(bench_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(bench_${name} PRIVATE benchmark::benchmark ${ARGN})
  referee_warnings(bench_${name})
endfunction()
referee_benchmark(inversions referee_algorithms hwy::hwy TBB::tbb)
referee_benchmark(folding referee::algorithms)

if(NOT REFEREE_BUILD_TOOL)
  return()
endif()

# The contest programs that whole runs are compared with.
file(GLOB contest_programs CONFIGURE_DEPENDS baselines/*.cpp)
foreach(source IN LISTS contest_programs)
  cmake_path(GET source STEM name)
  add_executable(baseline_${name} ${source})
  list(APPEND baseline_targets baseline_${name})
endforeach()

# A benchmark that starts programs: the tool and the baselines beside it.
function(referee_process_benchmark name)
  referee_benchmark(${name} ${ARGN})
  target_compile_definitions(bench_${name} PRIVATE REFEREE_BUILD_DIR="${PROJECT_BINARY_DIR}"
                             REFEREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_dependencies(bench_${name} referee ${baseline_targets})
endfunction()

referee_process_benchmark(solve)
referee_process_benchmark(search)
referee_process_benchmark(lists)
referee_process_benchmark(tables referee_processes)
target_compile_options(baseline_tables PRIVATE -O2)
referee_process_benchmark(check referee_judge)
referee_benchmark(octal referee_search)
referee_benchmark(patterns referee_problems)
# Its random games are those of the tests.
target_include_directories(bench_patterns PRIVATE "${PROJECT_SOURCE_DIR}/tests")
