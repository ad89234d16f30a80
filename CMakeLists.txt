cmake_minimum_required(VERSION 3.21)
project(langspan VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Learns a language from good examples, and checks strings exactly")

option(LANGSPAN_IO "Provide langspan::io, which needs the file-format libraries"
       ${PROJECT_IS_TOP_LEVEL})
option(LANGSPAN_BENCHMARKS "Build the benchmarks, which need their peers" OFF)
option(LANGSPAN_MPI "Build langspan-mpi" OFF)
option(LANGSPAN_UNITY "Compile each target as one unit: quicker from scratch, slower after an edit"
       ON)
option(LANGSPAN_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${LANGSPAN_WERROR}>:-Werror>)
  # Clang 19 blames callers of stable_sort for a deprecated function inside libstdc++ 12.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)
include(cmake/install.cmake)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and the example programs" ON)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
  add_subdirectory(examples)
  if(LANGSPAN_IO)
    add_subdirectory(cli)
  endif()
  if(LANGSPAN_BENCHMARKS)
    add_subdirectory(benchmarks)
  endif()
endif()
