# Each folder is a target, and may use only those above it.
add_library(gpulab_sdk INTERFACE)
add_library(gpulab::sdk ALIAS gpulab_sdk)
target_include_directories(gpulab_sdk INTERFACE sdk/include)
gpulab_copy_folder(headers sdk/include include)

gpulab_library(base base fmt::fmt nlohmann_json::nlohmann_json Boost::headers OpenSSL::Crypto Threads::Threads ${CMAKE_DL_LIBS})
gpulab_library(plugin plugin gpulab_base gpulab_sdk Boost::filesystem)
gpulab_library(config config gpulab_plugin PkgConfig::yaml)
gpulab_library(machine machine gpulab_base PkgConfig::hwy)
set_source_files_properties(machine/cpu_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Highway includes it again
gpulab_library(results results gpulab_machine)
gpulab_library(toolchain toolchain gpulab_plugin gpulab_machine)
gpulab_library(worker worker gpulab_plugin gpulab_results)
gpulab_library(runner runner gpulab_config gpulab_toolchain gpulab_worker PNG::PNG)

gpulab_library(check check gpulab_runner)
gpulab_library(course course gpulab_check PkgConfig::archive)
gpulab_library(rewrite emulator/rewrite gpulab_base)
gpulab_copy_folder(data data share/gpulab/data)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(gpulab ${cli_sources})
add_executable(gpulab::gpulab ALIAS gpulab)
target_link_libraries(gpulab PRIVATE gpulab_course CLI11::CLI11)
target_compile_options(gpulab PRIVATE -O1)
add_dependencies(gpulab gpulab_headers)
install(TARGETS gpulab RUNTIME DESTINATION bin)

# The programs and libraries that gpulab starts or loads by itself.
function(gpulab_helper target)
  set(folder ${PROJECT_BINARY_DIR}/libexec/gpulab)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} LIBRARY_OUTPUT_DIRECTORY ${folder})
  target_link_libraries(${target} PRIVATE ${ARGN})
  install(TARGETS ${target} DESTINATION libexec/gpulab)
endfunction()

file(GLOB worker_sources CONFIGURE_DEPENDS worker/process/*.cpp)
add_executable(gpulab-worker ${worker_sources})
gpulab_helper(gpulab-worker gpulab_worker)
target_link_options(gpulab-worker PRIVATE LINKER:--export-dynamic-symbol=pthread_create)

add_executable(gpulab-rewrite emulator/rewrite/program/main.cpp)
gpulab_helper(gpulab-rewrite gpulab_rewrite)

file(GLOB emulator_sources CONFIGURE_DEPENDS emulator/*.cpp)
add_library(gpulab-emulator SHARED ${emulator_sources})
target_compile_definitions(gpulab-emulator PRIVATE GPULAB_EMULATOR_LIBRARY)
target_compile_options(gpulab-emulator PRIVATE -fno-semantic-interposition)
gpulab_helper(gpulab-emulator gpulab_base gpulab_sdk Boost::context)

if(CUDAToolkit_FOUND AND CUPTI_INCLUDE AND CUPTI_LIBRARY)
  add_library(gpulab-tracer MODULE worker/tracer/cupti_tracer.cpp)
  target_include_directories(gpulab-tracer SYSTEM PRIVATE ${CUPTI_INCLUDE} ${CUDAToolkit_INCLUDE_DIRS})
  gpulab_helper(gpulab-tracer gpulab_options nlohmann_json::nlohmann_json ${CUPTI_LIBRARY})
endif()
