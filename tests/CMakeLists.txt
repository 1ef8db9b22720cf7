find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# Plugins that go wrong on purpose. They are kept out of the places where gpulab looks.
set(test_labs ${PROJECT_BINARY_DIR}/tests/labs)
gpulab_add_lab(faulty SOURCES data/faulty/faulty.cpp VARIANTS data/faulty/variants MATERIAL data/faulty
               DESTINATION ${test_labs} NO_INSTALL)
# What the SDK has and no shipped lab needs.
gpulab_add_lab(bodies SOURCES data/bodies/bodies.cpp VARIANTS data/bodies/variants MATERIAL data/bodies
               DESTINATION ${test_labs} NO_INSTALL)

# A library in C, with nothing hidden, at a path in build/tests.
function(gpulab_test_library target source path)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  add_library(${target} MODULE ${source})
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder})
endfunction()
foreach(fault NO_SYMBOL NEWER_ABI CRASH_ON_LOAD)
  gpulab_test_library(broken_${fault} data/broken_plugin.c broken/broken_${fault}.so)
  target_compile_definitions(broken_${fault} PRIVATE ${fault})
  target_link_libraries(broken_${fault} PRIVATE gpulab::sdk)
endforeach()
gpulab_test_library(fake_driver data/fake_driver.c driver/libcuda.so.1)
gpulab_test_library(fake_nvml data/fake_nvml.c driver/libnvidia-ml.so.1)
foreach(release 1.0 1.1)
  set(folder compatibility/${release})
  gpulab_test_library(plugin_${release} ${folder}/plugin.c ${folder}/scale.so)
  gpulab_test_library(module_${release} ${folder}/module.c ${folder}/scale/modules/serial.so)
  configure_file(${folder}/module.json ${folder}/scale/modules/serial.json COPYONLY)
endforeach()

# Compiled here so that it is kept working and linted; scripts/fuzz runs it.
add_library(gpulab-fuzz OBJECT fuzz/parsers.cpp)
target_link_libraries(gpulab-fuzz PRIVATE gpulab_base gpulab_sdk)
target_compile_options(gpulab-fuzz PRIVATE -O0)

function(gpulab_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "FOLDERS;LIBRARIES")
  list(TRANSFORM test_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${test_FOLDERS} support/support.cpp)
  list(REMOVE_DUPLICATES sources)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE .)
  target_compile_definitions(${name} PRIVATE GPULAB_SOURCE="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE -O0 -Wno-subobject-linkage)  # a unity build makes each file a header
  target_link_libraries(${name} PRIVATE GTest::gmock ${test_LIBRARIES})
  set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900 ENVIRONMENT GPULAB_LANG=en)
  gtest_discover_tests(${name} TEST_FILTER -OnAQuietMachine.* ${discovery})
  gtest_discover_tests(${name} TEST_FILTER OnAQuietMachine.* ${discovery} RUN_SERIAL ON)
endfunction()

# It has the stand-ins for CUDA's types, and others have the emulator's.
set_source_files_properties(runner/forms_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
gpulab_test_program(gpulab-tests FOLDERS base plugin config results runner toolchain check emulator program profile work
                                         course course/* support machine remote labs cli docs packaging compatibility
                    LIBRARIES gpulab_remote gpulab_executor GTest::gtest_main)
if(TARGET gpulab-gui)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  gpulab_test_program(gpulab-gui-tests FOLDERS gui LIBRARIES gpulab_window Qt6::Test)
endif()
