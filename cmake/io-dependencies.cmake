# Shared by the build and the installed package. Sets langspan_io_libraries and langspan_io_missing.
set(langspan_io_missing "")
set(langspan_io_libraries nlohmann_json::nlohmann_json fmt::fmt ZLIB::ZLIB EXPAT::EXPAT date::date)

foreach(package nlohmann_json fmt ZLIB EXPAT date)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    list(APPEND langspan_io_missing ${package})
  endif()
endforeach()

# These ship no CMake package.
foreach(header utf8proc.h csv.h re2/re2.h)
  get_filename_component(name ${header} NAME_WE)
  find_library(LANGSPAN_${name}_LIBRARY ${name})
  find_path(LANGSPAN_${name}_INCLUDE_DIR ${header})
  if(NOT LANGSPAN_${name}_LIBRARY OR NOT LANGSPAN_${name}_INCLUDE_DIR)
    list(APPEND langspan_io_missing lib${name})
  elseif(NOT TARGET langspan_dependency::${name})
    add_library(langspan_dependency::${name} UNKNOWN IMPORTED)
    set_target_properties(langspan_dependency::${name} PROPERTIES
      IMPORTED_LOCATION ${LANGSPAN_${name}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${LANGSPAN_${name}_INCLUDE_DIR})
  endif()
  list(APPEND langspan_io_libraries langspan_dependency::${name})
endforeach()
