#include "worker/arena.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/units.hpp"

namespace gpulab {

Arena::Arena() : file_(memfd_create("gpulab-buffers", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
  if (!file_) throw Error("cannot make shared memory: {}", last_error());
  fcntl(file_.get(), F_ADD_SEALS,
        F_SEAL_SHRINK | F_SEAL_SEAL);  // or a worker could pull the pages from under us
}

Arena::~Arena() {
  if (data_) munmap(data_, size_);
}

void Arena::reserve(std::size_t bytes) {
  if (bytes <= size_) return;
  void* mapped = MAP_FAILED;
  if (lseek(file_.get(), 0, SEEK_END) >= static_cast<off_t>(bytes) ||
      ftruncate(file_.get(), static_cast<off_t>(bytes)) == 0) {
    mapped = data_ ? mremap(data_, size_, bytes, MREMAP_MAYMOVE)
                   : mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
  }
  if (mapped == MAP_FAILED)
    throw Error("cannot get {} of memory: {}", format_bytes(static_cast<double>(bytes)),
                last_error());
  data_ = static_cast<std::byte*>(mapped);
  // All at once is several times quicker than a fault for each page.
  parallel_for(bytes - size_, 16 << 20, [&](std::size_t begin, std::size_t end) {
    madvise(data_ + size_ + begin, end - begin, MADV_POPULATE_WRITE);
  });
  size_ = bytes;
}

}  // namespace gpulab
