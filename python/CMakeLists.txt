# Lays the package out in BUILD/python/langspan, so PYTHONPATH=BUILD/python serves without pip.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python3_EXECUTABLE} -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 2.10 CONFIG REQUIRED HINTS ${pybind11_folder})

set(package ${CMAKE_CURRENT_BINARY_DIR}/langspan)
Python3_add_library(langspan_python MODULE WITH_SOABI bindings/module.cpp)
set_target_properties(langspan_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(langspan_python PRIVATE LANGSPAN_VERSION="${PROJECT_VERSION}")
set_target_properties(langspan_cli PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(langspan_python PRIVATE langspan_cli pybind11::headers)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/langspan
     langspan/*.py langspan/*.pyi langspan/py.typed)
foreach(name ${files})
  configure_file(langspan/${name} ${package}/${name} COPYONLY)
endforeach()

if(BUILD_TESTING)
  add_test(NAME python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test.sh ${PROJECT_BINARY_DIR}
                               ${Python3_EXECUTABLE})
endif()
