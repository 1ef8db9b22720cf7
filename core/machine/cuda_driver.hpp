#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "base/error.hpp"

namespace gpulab {

// The few calls of CUDA's driver API that the core makes. They are looked up at run time and have
// been stable for a decade, so the core builds with no toolkit and works with whatever driver and
// toolkit a machine has.
class CudaDriver {
 public:
  using Address = std::uint64_t;
  using Handle = void*;
  static constexpr int out_of_memory = 2, no_device = 100;

  class Failure : public Error {
   public:
    Failure(const char* call, int error)
        : Error("{} failed: {}", call, get().describe(error)), code(error) {}
    int code;
  };

  template <class... Arguments>
  class Function {
   public:
    explicit Function(const char* name)
        : name_(name), address_(reinterpret_cast<int (*)(Arguments...)>(find(name))) {}
    int attempt(Arguments... arguments) const { return address_(arguments...); }
    void operator()(Arguments... arguments) const {
      if (const int error = attempt(arguments...)) throw Failure(name_, error);
    }

   private:
    const char* name_;
    int (*address_)(Arguments...);
  };

  // Throws if there is no driver.
  static const CudaDriver& get();
  std::string describe(int error) const;
  // Makes the device's primary context, which the CUDA runtime and OpenACC share, current on this
  // thread.
  Handle open_device(int ordinal) const;

  Function<unsigned> init{"cuInit"};
  Function<int*> version{"cuDriverGetVersion"};
  Function<int, const char**> error_text{"cuGetErrorString"};
  Function<int*> device_count{"cuDeviceGetCount"};
  Function<char*, int, int> device_name{"cuDeviceGetName"};
  Function<int*, int, int> attribute{"cuDeviceGetAttribute"};
  Function<std::size_t*, int> total_memory{"cuDeviceTotalMem_v2"};
  Function<std::size_t*, std::size_t*> memory_info{"cuMemGetInfo_v2"};
  Function<Handle*, int> retain_context{"cuDevicePrimaryCtxRetain"};
  Function<int, unsigned*, int*> context_state{"cuDevicePrimaryCtxGetState"};
  Function<Handle> set_context{"cuCtxSetCurrent"};
  Function<> synchronize{"cuCtxSynchronize"};
  Function<Address*, std::size_t> allocate{"cuMemAlloc_v2"};
  Function<Address> release{"cuMemFree_v2"};
  Function<void*, int, Address> pointer_attribute{"cuPointerGetAttribute"};
  Function<void*, std::size_t, unsigned> pin{"cuMemHostRegister_v2"};
  Function<void*> unpin{"cuMemHostUnregister"};
  Function<Address, const void*, std::size_t> upload{"cuMemcpyHtoD_v2"};
  Function<void*, Address, std::size_t> download{"cuMemcpyDtoH_v2"};
  Function<Address, Address, std::size_t> copy{"cuMemcpyDtoD_v2"};
  Function<Address, unsigned char, std::size_t> set_bytes{"cuMemsetD8_v2"};
  Function<Handle*, const void*> load_module{"cuModuleLoadData"};
  Function<Handle*, Handle, const char*> find_kernel{"cuModuleGetFunction"};
  Function<Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle,
           void**, void**>
      launch{"cuLaunchKernel"};

 private:
  static void* find(const char* name);
};

}  // namespace gpulab
