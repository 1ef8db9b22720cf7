# A folder may use only those that are listed before it.
add_library(gpulab_sdk INTERFACE)
add_library(gpulab::sdk ALIAS gpulab_sdk)
target_include_directories(gpulab_sdk INTERFACE sdk/include)
gpulab_copy_folder(headers sdk/include include)
include(../cmake/forwarding_headers.cmake)
include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/lib/cmake/gpulab)
write_basic_package_version_file(${package}/gpulabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
foreach(file gpulabConfig.cmake gpulab_add_lab.cmake)
  configure_file(sdk/cmake/${file} ${package}/${file} COPYONLY)
endforeach()
install(DIRECTORY ${package} DESTINATION lib/cmake)

gpulab_library(base -O2 FOLDERS base
               USES fmt::fmt nlohmann_json::nlohmann_json Boost::headers OpenSSL::Crypto Threads::Threads ${CMAKE_DL_LIBS})
gpulab_library(evidence -O1 FOLDERS evidence USES gpulab_base)
gpulab_library(engine -O1 FOLDERS plugin machine results toolchain worker
               USES gpulab_evidence gpulab_sdk Boost::filesystem PNG::PNG PkgConfig::hwy)
# Highway includes this file again, and its loops measure the CPU's peaks.
set_source_files_properties(machine/cpu_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
# Highway takes 10 ms to load, which a worker is spared if nothing that it links names it.
set_source_files_properties(machine/peaks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
gpulab_library(config -O1 FOLDERS config profile USES gpulab_engine PkgConfig::yaml)
gpulab_library(work -Og FOLDERS work USES gpulab_config)
gpulab_library(runner -O2 FOLDERS runner USES gpulab_config)

gpulab_library(rewrite -O2 FOLDERS emulator/listing emulator/rewrite emulator/rewrite/directives USES gpulab_base gpulab_sdk)
gpulab_library(executor -O2 FOLDERS emulator/machine emulator/observers emulator/counters emulator/executor
               USES gpulab_evidence gpulab_sdk PkgConfig::elf)
target_compile_definitions(gpulab_executor PUBLIC GPULAB_EMULATOR_LIBRARY)

gpulab_library(check -O1 FOLDERS check/wording check/collect check/diagnose check program profile/collect
               USES gpulab_runner gpulab_rewrite)
set(grading course/grading/intake course/grading/judging course/grading/marking course/grading/pages course/grading)
gpulab_library(course -Og FOLDERS course course/authoring ${grading} course/cluster
               USES gpulab_check gpulab_work PkgConfig::archive PkgConfig::utf8proc Iconv::Iconv)
gpulab_library(remote -Og FOLDERS remote remote/client remote/server USES gpulab_course)
gpulab_copy_folder(data data share/gpulab/data)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(gpulab ${cli_sources})
add_executable(gpulab::gpulab ALIAS gpulab)
target_link_libraries(gpulab PRIVATE gpulab_remote CLI11::CLI11)
target_compile_options(gpulab PRIVATE -Og)
add_dependencies(gpulab gpulab_headers)
gpulab_install(gpulab bin)

# The programs and libraries that gpulab starts or loads by itself.
function(gpulab_helper target)
  target_link_libraries(${target} PRIVATE ${ARGN})
  gpulab_install(${target} libexec/gpulab)
endfunction()

file(GLOB worker_sources CONFIGURE_DEPENDS worker/process/*.cpp)
add_executable(gpulab-worker ${worker_sources})
gpulab_helper(gpulab-worker gpulab_engine)
target_compile_options(gpulab-worker PRIVATE -O1)
target_link_options(gpulab-worker PRIVATE LINKER:--export-dynamic-symbol=pthread_create)

add_executable(gpulab-warden course/grading/warden/main.cpp)
target_include_directories(gpulab-warden PRIVATE .)
gpulab_helper(gpulab-warden PkgConfig::seccomp)
target_link_options(gpulab-warden PRIVATE -static-libstdc++ -static-libgcc)  # it starts several times for a submission

# It runs in the sandbox, so like the warden it is left without the sanitizers.
add_executable(gpulab-lines toolchain/lines/main.cpp toolchain/lines/debug_info.cpp)
target_include_directories(gpulab-lines PRIVATE .)
gpulab_helper(gpulab-lines PkgConfig::dw PkgConfig::elf)

add_executable(gpulab-rewrite emulator/rewrite/program/main.cpp)
if(GPULAB_SANITIZE)
  # ASan cannot start within the sandbox's limit on memory, so this copy of the rewriter is left plain.
  file(GLOB rewrite_sources CONFIGURE_DEPENDS emulator/listing/*.cpp emulator/rewrite/*.cpp emulator/rewrite/directives/*.cpp)
  target_sources(gpulab-rewrite PRIVATE ${rewrite_sources} base/files.cpp base/text.cpp base/units.cpp)
  target_include_directories(gpulab-rewrite PRIVATE .)
  gpulab_helper(gpulab-rewrite gpulab_sdk fmt::fmt nlohmann_json::nlohmann_json Boost::headers OpenSSL::Crypto)
else()
  gpulab_helper(gpulab-rewrite gpulab_rewrite)
endif()

file(GLOB emulator_sources CONFIGURE_DEPENDS emulator/cuda/*.cpp emulator/host/*.cpp emulator/offload/*.cpp emulator/openacc/*.cpp
     emulator/openmp/*.cpp emulator/entry/*.cpp)
add_library(gpulab-emulator SHARED ${emulator_sources})
target_compile_options(gpulab-emulator PRIVATE -fno-semantic-interposition -fopenmp-simd)
gpulab_helper(gpulab-emulator gpulab_executor)
if(GPULAB_SANITIZE)
  # A fiber ends without returning, which would leave ASan's marks on a stack that is used again.
  target_compile_options(gpulab_executor PRIVATE --param=asan-stack=0)
  target_compile_options(gpulab-emulator PRIVATE --param=asan-stack=0)
endif()

add_library(gpulab-start SHARED worker/program/start.cpp worker/process/crash_report.cpp worker/process/witness.cpp)
gpulab_helper(gpulab-start gpulab-emulator gpulab_engine)
target_compile_options(gpulab-start PRIVATE -O1)
set_property(TARGET gpulab-start APPEND PROPERTY INSTALL_RPATH "$ORIGIN")

gpulab_copy_folder(tracer_source worker/tracer share/gpulab/tracer)
if(CUDAToolkit_FOUND AND CUPTI_INCLUDE AND CUPTI_LIBRARY)
  add_library(gpulab-tracer MODULE worker/tracer/cupti_tracer.cpp)
  target_include_directories(gpulab-tracer SYSTEM PRIVATE ${CUPTI_INCLUDE} ${CUDAToolkit_INCLUDE_DIRS})
  gpulab_helper(gpulab-tracer gpulab_sdk ${CUPTI_LIBRARY})
endif()
