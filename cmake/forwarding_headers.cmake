# CUDA spreads over many headers what the emulator has in one. Each of those only includes that one.
function(gpulab_forward_to target folder)
  foreach(name ${ARGN})
    cmake_path(SET header NORMALIZE include/gpulab/emulator/${folder}/${name})
    cmake_path(GET header PARENT_PATH place)
    file(RELATIVE_PATH way /${place} /include/gpulab/emulator/${target})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${header} CONTENT "#include \"${way}\"\n")
    install(FILES ${PROJECT_BINARY_DIR}/${header} DESTINATION ${place})
  endforeach()
endfunction()

gpulab_forward_to(cuda_runtime.h .
  builtin_types.h channel_descriptor.h cuda.h cuda_device_runtime_api.h cuda_runtime_api.h cuda_texture_types.h
  device_atomic_functions.h device_functions.h device_launch_parameters.h device_types.h driver_functions.h
  driver_types.h host_defines.h math_functions.h texture_fetch_functions.h texture_types.h vector_functions.h
  vector_types.h)
gpulab_forward_to(samples/helper_functions.h samples helper_string.h helper_timer.h)
gpulab_forward_to(libraries/nvtx.h nvtx3 nvToolsExt.h nvToolsExtCudaRt.h nvtx3.hpp)
gpulab_forward_to(libraries/half.h . cuda_fp16.h cuda_bf16.h)
gpulab_forward_to(libraries/wmma.h . mma.h)
gpulab_forward_to(libraries/cooperative_groups.h . cooperative_groups.h)
gpulab_forward_to(libraries/cooperative_copies.h cooperative_groups memcpy_async.h)
gpulab_forward_to(libraries/cooperative_reductions.h cooperative_groups reduce.h scan.h)
gpulab_forward_to(libraries/cuda_pipeline.h . cuda_pipeline.h cuda_pipeline_primitives.h cuda/barrier cuda/pipeline)
gpulab_forward_to(libraries/cuda_atomic.h cuda atomic std/atomic)
gpulab_forward_to(libraries/cuda_std.h cuda cmath functional)
gpulab_forward_to(libraries/cuda_std.h cuda/std
  array cassert cfloat climits cmath complex cstddef cstdint functional limits optional tuple type_traits utility)
gpulab_forward_to(libraries/thrust.h thrust
  adjacent_difference.h advance.h binary_search.h copy.h count.h detail/type_traits.h device_free.h device_malloc.h
  device_ptr.h device_vector.h distance.h equal.h execution_policy.h extrema.h fill.h find.h for_each.h functional.h
  gather.h generate.h host_vector.h inner_product.h iterator/constant_iterator.h iterator/counting_iterator.h
  iterator/discard_iterator.h iterator/permutation_iterator.h iterator/reverse_iterator.h
  iterator/transform_iterator.h iterator/zip_iterator.h logical.h memory.h merge.h pair.h partition.h random.h
  reduce.h remove.h replace.h reverse.h scan.h scatter.h sequence.h sort.h swap.h system/cuda/execution_policy.h
  system_error.h tabulate.h transform.h transform_reduce.h transform_scan.h tuple.h unique.h version.h zip_function.h)
gpulab_forward_to(libraries/cub.h cub
  cub.cuh block/block_load.cuh block/block_reduce.cuh block/block_scan.cuh block/block_store.cuh
  device/device_histogram.cuh device/device_radix_sort.cuh device/device_reduce.cuh device/device_scan.cuh
  device/device_select.cuh device/device_transform.cuh warp/warp_reduce.cuh warp/warp_scan.cuh)
