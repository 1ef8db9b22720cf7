# How everything is compiled, and where it goes. The build folder has the layout of an install.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# A target is one translation unit: the templates that its files share take far longer to compile, and to lint, than their own code.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O2)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# GCC 12 and 13 see overlaps and dangling references in the standard library's own code.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-restrict
                    $<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
# GCC spends a sixth of its time collecting garbage. With this a compiler takes up to 2.5 GB.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1200000>)
if(GPULAB_WERROR)
  add_compile_options(-Werror)
endif()

# For gpulab's own programs. Plugins and variants are left plain, as an instructor's would be.
add_library(gpulab_options INTERFACE)
target_compile_definitions(gpulab_options INTERFACE GPULAB_VERSION="${PROJECT_VERSION}")
target_include_directories(gpulab_options INTERFACE ${PROJECT_SOURCE_DIR}/core)
if(GPULAB_SANITIZE)
  target_compile_options(gpulab_options INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all -g1 -O1
                                                  -Wno-maybe-uninitialized)  # GCC then sees some in std::regex
  target_link_options(gpulab_options INTERFACE -fsanitize=address,undefined)
endif()

# Installs a program or a library. It looks first in libexec/gpulab/lib, where the tarball has its libraries.
function(gpulab_install target folder)
  file(RELATIVE_PATH way /${folder} /libexec/gpulab/lib)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/${way}" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  if(NOT target STREQUAL "gpulab-gui")  # this would also choose the libraries of the machine's own Qt
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
  endif()
  install(TARGETS ${target} DESTINATION ${folder})
endfunction()

# gpulab_library(<name> <level> FOLDERS <folder>... [USES <target>...])
# A static library of the sources in those folders. The level is -O2 for the loops that users wait for, and -Og, which compiles
# in half the time, for code that itself waits for compilers, files and sockets.
function(gpulab_library name level)
  cmake_parse_arguments(PARSE_ARGV 2 library "" "" "FOLDERS;USES")
  add_library(gpulab_${name} STATIC)
  foreach(folder IN LISTS library_FOLDERS)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(gpulab_${name} PRIVATE ${sources})
  endforeach()
  target_link_libraries(gpulab_${name} PUBLIC gpulab_options ${library_USES})
  target_compile_options(gpulab_${name} PRIVATE ${level})
endfunction()

# Keeps a copy of a source folder in the build folder, and installs it.
function(gpulab_copy_folder name from to)
  gpulab_mirror(copies ${from} ${PROJECT_BINARY_DIR}/${to})
  add_custom_target(gpulab_${name} ALL DEPENDS ${copies})
  install(DIRECTORY ${from}/ DESTINATION ${to})
endfunction()
