include(CMakeFindDependencyMacro)
find_dependency(Eigen3 3.4 NO_MODULE)
find_dependency(Boost 1.74 CONFIG)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/langspan-targets.cmake)

# A program that needs only langspan::langspan builds without the file-format libraries.
include(${CMAKE_CURRENT_LIST_DIR}/io-dependencies.cmake)
if(NOT langspan_io_missing)
  include(${CMAKE_CURRENT_LIST_DIR}/langspan-io-targets.cmake OPTIONAL)
endif()
# If langspan::io was installed, langspan::compiled holds its code too, and needs what it needs.
if(TARGET langspan::io OR NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/langspan-io-targets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/langspan-compiled-targets.cmake OPTIONAL)
endif()

foreach(langspan_component io compiled)
  if(langspan_component IN_LIST langspan_FIND_COMPONENTS
     AND NOT TARGET langspan::${langspan_component})
    set(langspan_FOUND FALSE)
    set(langspan_NOT_FOUND_MESSAGE
        "langspan::${langspan_component} is not installed, or lacks: ${langspan_io_missing}")
  endif()
endforeach()
