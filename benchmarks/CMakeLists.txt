# One program for each .cpp file. Those that measure a linked peer add it below.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(bench_${name} PRIVATE langspan::compiled)
endforeach()

find_library(LANGSPAN_FLINT_LIBRARY flint REQUIRED)
target_link_libraries(bench_span_peers PRIVATE ${LANGSPAN_FLINT_LIBRARY})
