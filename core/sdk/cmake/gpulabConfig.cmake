# What find_package(gpulab) gives a lab: gpulab_add_lab(), and the headers and the program that it uses.
if(NOT TARGET gpulab::sdk)
  get_filename_component(gpulab_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(gpulab::sdk INTERFACE IMPORTED)
  set_target_properties(gpulab::sdk PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${gpulab_prefix}/include"
                        INTERFACE_COMPILE_FEATURES cxx_std_20)
  add_executable(gpulab::gpulab IMPORTED)
  set_target_properties(gpulab::gpulab PROPERTIES IMPORTED_LOCATION "${gpulab_prefix}/bin/gpulab")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/gpulab_add_lab.cmake")
