#include "machine/cuda_driver.hpp"

#include <dlfcn.h>

namespace gpulab {

void* CudaDriver::find(const char* name) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!library) throw Error("no NVIDIA driver was found");
  void* address = dlsym(library, name);
  if (!address) throw Error("the NVIDIA driver is too old: it lacks {}", name);
  return address;
}

const CudaDriver& CudaDriver::get() {
  static const CudaDriver driver;
  return driver;
}

std::string CudaDriver::describe(int error) const {
  const char* text = nullptr;
  error_text.attempt(error, &text);
  return fmt::format("{} (error {})", text ? text : "unknown", error);
}

CudaDriver::Handle CudaDriver::open_device(int ordinal) const {
  Handle context = nullptr;
  retain_context(&context, ordinal);
  set_context(context);
  return context;
}

}  // namespace gpulab
