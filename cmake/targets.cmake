find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Threads REQUIRED)

add_library(langspan_headers INTERFACE)
add_library(langspan::langspan ALIAS langspan_headers)
set_target_properties(langspan_headers PROPERTIES EXPORT_NAME langspan)
target_compile_features(langspan_headers INTERFACE cxx_std_20)
target_include_directories(langspan_headers INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(langspan_headers INTERFACE Eigen3::Eigen Boost::headers Threads::Threads)

if(LANGSPAN_IO)
  include(${CMAKE_CURRENT_LIST_DIR}/io-dependencies.cmake)
  if(langspan_io_missing)
    message(FATAL_ERROR "langspan::io needs ${langspan_io_missing}: run scripts/install-deps")
  endif()
  add_library(langspan_io INTERFACE)
  add_library(langspan::io ALIAS langspan_io)
  set_target_properties(langspan_io PROPERTIES EXPORT_NAME io)
  target_link_libraries(langspan_io INTERFACE langspan_headers ${langspan_io_libraries})
endif()

# The same headers, with the code that is slow to compile built once; see core/config.hpp.
add_library(langspan_compiled STATIC)
add_library(langspan::compiled ALIAS langspan_compiled)
set_target_properties(langspan_compiled PROPERTIES
  EXPORT_NAME compiled POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD ${LANGSPAN_UNITY} UNITY_BUILD_MODE GROUP)
target_compile_definitions(langspan_compiled PUBLIC LANGSPAN_COMPILED)
target_link_libraries(langspan_compiled PUBLIC langspan_headers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Without this, GCC inlines none of the library's own functions in position-independent code.
  target_compile_options(langspan_compiled PRIVATE -fno-semantic-interposition)
  # GCC 12 folds the equal code of std::bitset<129> and <4096>, then finds the first too small.
  target_compile_options(langspan_compiled PRIVATE -Wno-array-bounds)
endif()

# Each folder is one unit, since its files share most of their headers.
function(langspan_compile_folder unit)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${unit}/*.cpp)
  target_sources(langspan_compiled PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
endfunction()

foreach(unit grammars hulls selection)
  langspan_compile_folder(${unit})
endforeach()
if(LANGSPAN_IO)
  langspan_compile_folder(io)
  # It needs the code of every rule, which that unit has anyway.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/io/selection_codecs.cpp PROPERTIES
    UNITY_GROUP selection)
  target_link_libraries(langspan_compiled PUBLIC langspan_io)
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(langspan_compiled PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
