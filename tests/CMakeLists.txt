find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_LESS 3)
  add_library(catch_main STATIC support/catch_main.cpp)
  target_compile_options(catch_main PRIVATE -O0)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
  target_compile_features(catch_main PUBLIC cxx_std_20)
else()
  add_library(catch_main INTERFACE)
  target_link_libraries(catch_main INTERFACE Catch2::Catch2WithMain)
endif()

# A test program compiles as one translation unit, since most of the time goes into the headers
# that its files share.
function(add_test_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE _GLIBCXX_ASSERTIONS)
  target_link_libraries(${name} PRIVATE catch_main langspan::compiled)
endfunction()

# One for each folder that holds *_test.cpp files.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH module)
  if(NOT TARGET test_${module})
    add_test_program(test_${module})
    target_compile_options(test_${module} PRIVATE -O1 -UNDEBUG)
    add_test(NAME ${module} COMMAND test_${module})
  endif()
  target_sources(test_${module} PRIVATE ${source})
endforeach()

# For the sanitizers: all in one, and the files that have a test of threads.
add_test_program(test_all EXCLUDE_FROM_ALL ${sources})
add_test_program(test_threaded EXCLUDE_FROM_ALL)
foreach(source ${sources})
  file(STRINGS ${source} tagged REGEX "\\[threads\\]")
  if(tagged)
    target_sources(test_threaded PRIVATE ${source})
  endif()
endforeach()

# Each cli/*.sh drives the built program, whose path is its argument.
file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.sh)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  add_test(NAME cli_${name} COMMAND bash ${script} $<TARGET_FILE:langspan>)
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB pages CONFIGURE_DEPENDS ../README.md ../docs/*.md ../docs/tutorials/*.md)
set(snippets ${CMAKE_CURRENT_SOURCE_DIR}/docs/snippets.py)
add_custom_command(OUTPUT doc_snippets.cpp DEPENDS ${snippets} ${pages}
  COMMAND Python3::Interpreter ${snippets} write doc_snippets.cpp)
add_executable(doc_snippets ${CMAKE_CURRENT_BINARY_DIR}/doc_snippets.cpp)
target_compile_options(doc_snippets PRIVATE -O0 -Wno-unused -Wno-shadow)
target_link_libraries(doc_snippets PRIVATE langspan::compiled)
add_test(NAME docs COMMAND Python3::Interpreter ${snippets} run $<TARGET_FILE_DIR:langspan>)

# Built by scripts/fuzz, with clang and with flags that instrument the library too. It runs for
# seconds in CI, so optimising would not pay.
add_executable(fuzz EXCLUDE_FROM_ALL fuzz/fuzz.cpp)
target_include_directories(fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz PRIVATE langspan::compiled)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
