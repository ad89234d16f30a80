# A user's project. tests/consumer/run.sh copies it out of the checkout, beside the README's first
# C++ block.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(langspan GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(langspan)
else()
  find_package(langspan REQUIRED COMPONENTS io compiled)
  # Two translation units that include every entry header, header-only and with the library.
  foreach(target io compiled)
    add_executable(with_${target} with_files.cpp second_unit.cpp)
    target_link_libraries(with_${target} PRIVATE langspan::${target})
  endforeach()
endif()

add_executable(readme readme.cpp)
target_link_libraries(readme PRIVATE langspan::langspan)
