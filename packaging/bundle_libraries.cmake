# Gives the tarball the libraries that a .deb would depend on, so that it needs no root. Qt is left to the machine, since
# only gpulab-gui needs it.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()

set(tree ${CPACK_TEMPORARY_DIRECTORY})
file(GLOB programs ${tree}/bin/gpulab ${tree}/libexec/gpulab/gpulab-*)
file(GLOB_RECURSE modules ${tree}/*.so)
file(STRINGS ${tree}/share/gpulab/data/native-libraries.txt native REGEX "^[^#]")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${modules} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES ${native})

foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(MAKE_DIRECTORY ${tree}/libexec/gpulab/lib)
  file(COPY_FILE ${library} ${tree}/libexec/gpulab/lib/${name})
  execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(MAKE_DIRECTORY ${tree}/share/doc/gpulab/licences)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${tree}/share/doc/gpulab/licences/${package})
  endif()
endforeach()
