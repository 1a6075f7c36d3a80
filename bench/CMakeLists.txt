find_package(benchmark REQUIRED)

# Makes bench/NAME.cpp the program bench_NAME, linked to the libraries named.
function(referee_benchmark name)
  add_executable(bench_${name} ${name}.cpp)
  target_include_directories(bench_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(bench_${name} PRIVATE benchmark::benchmark ${ARGN})
  referee_warnings(bench_${name})
endfunction()
