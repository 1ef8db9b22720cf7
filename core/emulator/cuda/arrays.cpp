// The runtime's functions for arrays, and for memory in three dimensions.
#include "emulator/cuda/arrays.hpp"

using namespace gpulab::emulator;

namespace {

std::map<cudaArray_const_t, std::unique_ptr<cudaArray>> arrays;

cudaError_t refuse_value(const char* call) {
  return api(call, [] { return cudaErrorInvalidValue; });
}

std::size_t row_bytes(cudaArray_const_t array) {
  return array->extent.width * bytes_of(array->format);
}

// Null unless so wide a piece of a row is inside the array.
std::byte* place_in(cudaArray_const_t array, std::size_t x, std::size_t y, std::size_t width) {
  if (!is_array(array) || x + width > row_bytes(array)) return nullptr;
  return static_cast<std::byte*>(array->data) + y * row_bytes(array) + x;
}

// One side of a copy in three dimensions.
struct Volume {
  Volume(cudaArray_const_t array, const cudaPitchedPtr& pointer, const cudaPos& position)
      : pitch(array ? row_bytes(array) : pointer.pitch),
        slice_bytes(pitch * (array ? array->extent.height : pointer.ysize)),
        start(static_cast<std::byte*>(array ? array->data : pointer.ptr) +
              position.z * slice_bytes + position.y * pitch +
              position.x * (array ? bytes_of(array->format) : 1)) {}

  std::size_t pitch, slice_bytes;
  std::byte* start;
};

cudaError_t copy_volume(const cudaMemcpy3DParms& copy, std::optional<cudaStream_t> stream) {
  std::size_t width = copy.extent.width;
  for (cudaArray_const_t array : {copy.srcArray, copy.dstArray}) {
    if (array && !is_array(array)) return refuse_value("cudaMemcpy3D");
    if (array) width = copy.extent.width * bytes_of(array->format);
  }
  const Volume to(copy.dstArray, copy.dstPtr, copy.dstPos),
      from(copy.srcArray, copy.srcPtr, copy.srcPos);
  for (std::size_t z = 0; z < copy.extent.depth; ++z) {
    std::byte *to_slice = to.start + z * to.slice_bytes,
              *from_slice = from.start + z * from.slice_bytes;
    const cudaError_t error = stream
                                  ? cudaMemcpy2DAsync(to_slice, to.pitch, from_slice, from.pitch,
                                                      width, copy.extent.height, copy.kind, *stream)
                                  : cudaMemcpy2D(to_slice, to.pitch, from_slice, from.pitch, width,
                                                 copy.extent.height, copy.kind);
    if (error != cudaSuccess) return error;
  }
  return cudaSuccess;
}

}  // namespace

bool gpulab::emulator::is_array(cudaArray_const_t array) { return arrays.contains(array); }

cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  return {width, height, depth};
}
cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }
cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch, size_t width, size_t height) {
  return {pointer, pitch, width, height};
}
cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  pointer->xsize = extent.width;
  pointer->ysize = extent.height;
  return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width,
                         extent.height * extent.depth);
}

cudaError_t cudaMemset3D(cudaPitchedPtr pointer, int value, cudaExtent extent) {
  const Volume to(nullptr, pointer, {});
  for (std::size_t z = 0; z < extent.depth; ++z) {
    if (const cudaError_t error = cudaMemset2D(to.start + z * to.slice_bytes, to.pitch, value,
                                               extent.width, extent.height))
      return error;
  }
  return cudaSuccess;
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return copy_volume(*copy, std::nullopt); }
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return copy_volume(*copy, stream);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned) {
  if (extent.width == 0) return refuse_value(__func__);
  if (!std::has_single_bit(bytes_of(*format)))
    return api(__func__, [] { return cudaErrorInvalidChannelDescriptor; });
  extent.height = std::max<std::size_t>(extent.height, 1);
  extent.depth = std::max<std::size_t>(extent.depth, 1);
  void* data = nullptr;
  if (const cudaError_t error =
          cudaMalloc(&data, extent.width * extent.height * extent.depth * bytes_of(*format)))
    return error;
  auto made = std::make_unique<cudaArray>(cudaArray{*format, extent, data});
  *array = made.get();
  arrays[*array] = std::move(made);
  return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  if (!array) return cudaSuccess;
  return is_array(array) ? cudaFree(arrays.extract(array).mapped()->data) : refuse_value(__func__);
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  if (!is_array(array)) return refuse_value(__func__);
  *format = array->format;
  return cudaSuccess;
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  std::byte* place = place_in(to, x, y, 0);
  return place ? cudaMemcpy(place, from, bytes, kind) : refuse_value(__func__);
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  const std::byte* place = place_in(from, x, y, 0);
  return place ? cudaMemcpy(to, place, bytes, kind) : refuse_value(__func__);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  std::byte* place = place_in(to, x, y, width);
  return place ? cudaMemcpy2D(place, row_bytes(to), from, pitch, width, height, kind)
               : refuse_value(__func__);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  const std::byte* place = place_in(from, x, y, width);
  return place ? cudaMemcpy2D(to, pitch, place, row_bytes(from), width, height, kind)
               : refuse_value(__func__);
}
