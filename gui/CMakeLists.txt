gpulab_library(window -O1 FOLDERS data drawing report window USES gpulab_config Qt6::Widgets Qt6::Charts Qt6::Svg)
target_include_directories(gpulab_window PUBLIC .)
set_target_properties(gpulab_window PROPERTIES AUTOMOC ON)

add_executable(gpulab-gui main.cpp)
target_link_libraries(gpulab-gui PRIVATE gpulab_window CLI11::CLI11)
target_compile_options(gpulab-gui PRIVATE -Og)
gpulab_install(gpulab-gui bin)
gpulab_copy_folder(templates templates share/gpulab/templates)
