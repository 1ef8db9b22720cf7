# Sets `result` to copies in `to` of the files in `from`, which the build keeps up to date.
function(gpulab_mirror result from to)
  cmake_path(ABSOLUTE_PATH from NORMALIZE)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${from} ${from}/*)
  file(GLOB_RECURSE stale ${to}/*)
  set(copies)
  foreach(file IN LISTS files)
    add_custom_command(OUTPUT ${to}/${file} COMMAND ${CMAKE_COMMAND} -E copy ${from}/${file} ${to}/${file}
                       DEPENDS ${from}/${file} COMMENT "Copying ${file}" VERBATIM)
    list(APPEND copies ${to}/${file})
    list(REMOVE_ITEM stale ${to}/${file})
  endforeach()
  if(stale)
    file(REMOVE ${stale})
  endif()
  set(${result} ${copies} PARENT_SCOPE)
endfunction()

# gpulab_add_lab(<name>
#   [SOURCES <file>...]    the plugin's code; default: <name>.cpp
#   [VARIANTS <folder>]    the variants' sources; default: variants
#   [MATERIAL <folder>]    what holds lab.yaml, handout.md, config.yaml, starters, mistakes, data, include and translations;
#                          default: this one
#   [LIBRARIES <target>...]  for the plugin; a variant names its own with links()
#   [DESTINATION <folder>] where the plugin is built; default: lib/gpulab in the build folder
#   [NO_INSTALL])
function(gpulab_add_lab name)
  cmake_parse_arguments(PARSE_ARGV 1 lab NO_INSTALL "VARIANTS;MATERIAL;DESTINATION" "SOURCES;LIBRARIES")
  set(default_SOURCES ${name}.cpp)
  set(default_VARIANTS variants)
  set(default_MATERIAL .)
  set(default_DESTINATION ${CMAKE_BINARY_DIR}/lib/gpulab)
  foreach(key SOURCES VARIANTS MATERIAL DESTINATION)
    if(NOT lab_${key})
      set(lab_${key} ${default_${key}})
    endif()
  endforeach()
  cmake_path(ABSOLUTE_PATH lab_MATERIAL NORMALIZE)
  set(folder ${lab_DESTINATION}/${name})

  add_library(${name}_plugin MODULE ${lab_SOURCES})
  target_link_libraries(${name}_plugin PRIVATE gpulab::sdk ${lab_LIBRARIES})
  target_include_directories(${name}_plugin PRIVATE ${lab_MATERIAL}/include)
  # A slow reference makes every run slow. With no fused multiply-add, a seed gives the same inputs on every CPU.
  target_compile_options(${name}_plugin PRIVATE -O3 -ffp-contract=off)
  target_link_options(${name}_plugin PRIVATE LINKER:--disable-new-dtags)  # or it would not find the libraries that came with gpulab
  set_target_properties(${name}_plugin PROPERTIES PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${lab_DESTINATION}
                        CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)

  gpulab_mirror(variants ${lab_VARIANTS} ${folder}/variants)
  set(material)
  foreach(part starters mistakes data include translations)
    gpulab_mirror(copies ${lab_MATERIAL}/${part} ${folder}/${part})
    list(APPEND material ${copies})
  endforeach()
  file(GLOB pages CONFIGURE_DEPENDS ${lab_MATERIAL}/lab.yaml ${lab_MATERIAL}/handout.md ${lab_MATERIAL}/config.yaml)
  foreach(page IN LISTS pages)
    cmake_path(GET page FILENAME file)
    add_custom_command(OUTPUT ${folder}/${file} COMMAND ${CMAKE_COMMAND} -E copy ${page} ${folder}/${file}
                       DEPENDS ${page} COMMENT "Copying ${file}" VERBATIM)
    list(APPEND material ${folder}/${file})
  endforeach()

  # gpulab itself compiles the variants, with the same commands as for a student's file.
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.built)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -E env GPULAB_CACHE=${CMAKE_BINARY_DIR}/cache ${GPULAB_BUILD_ENVIRONMENT}
            $<TARGET_FILE:gpulab::gpulab> build $<TARGET_FILE:${name}_plugin> $<$<BOOL:${GPULAB_WERROR}>:--werror>
            $<$<BOOL:${GPULAB_GPU_VARIANTS_IF_GPU}>:--gpu-variants-if-gpu>
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS gpulab::gpulab ${name}_plugin ${variants} ${material}
    COMMENT "Building the variants of ${name}" VERBATIM COMMAND_EXPAND_LISTS)
  add_custom_target(${name}_lab ALL DEPENDS ${stamp})

  if(NOT lab_NO_INSTALL)
    install(TARGETS ${name}_plugin LIBRARY DESTINATION lib/gpulab)
    install(DIRECTORY ${folder} DESTINATION lib/gpulab)
  endif()
endfunction()
