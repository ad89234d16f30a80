# A user's project. tests/consumer/run.sh copies it out of the checkout, beside the README's first
# C++ block.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(langspan GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(langspan)
else()
  find_package(langspan REQUIRED COMPONENTS io)
  add_executable(with_files with_files.cpp)
  target_link_libraries(with_files PRIVATE langspan::io)
endif()

add_executable(readme readme.cpp)
target_link_libraries(readme PRIVATE langspan::langspan)
