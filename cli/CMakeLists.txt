# Each file here adds its commands and methods to the program by itself; see cli.hpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(langspan_cli OBJECT ${sources})
target_link_libraries(langspan_cli PUBLIC langspan::compiled)

set_target_properties(langspan_cli PROPERTIES UNITY_BUILD ${LANGSPAN_UNITY} UNITY_BUILD_BATCH_SIZE 0)

find_package(CLI11 REQUIRED)
set_source_files_properties(parser.cpp PROPERTIES
  COMPILE_DEFINITIONS LANGSPAN_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O0)
target_link_libraries(langspan_cli PRIVATE CLI11::CLI11)

add_executable(langspan main.cpp)
target_link_libraries(langspan PRIVATE langspan_cli)
install(TARGETS langspan)

if(LANGSPAN_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_executable(langspan-mpi mpi/main.cpp)
  target_link_libraries(langspan-mpi PRIVATE langspan_cli MPI::MPI_CXX)
  install(TARGETS langspan-mpi)
  add_test(NAME mpi COMMAND bash ${PROJECT_SOURCE_DIR}/tests/mpi/ranks_test.sh
                            $<TARGET_FILE:langspan> $<TARGET_FILE:langspan-mpi>)
endif()
