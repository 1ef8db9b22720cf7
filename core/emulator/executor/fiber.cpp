#include "emulator/executor/fiber.hpp"

#include <sys/mman.h>

#include <mutex>

#include "emulator/machine/machine.hpp"

// These six are all that a function must keep for its caller on x86-64.
asm(R"(
  .pushsection .text
  .globl gpulab_switch_fiber
  .hidden gpulab_switch_fiber
  .type gpulab_switch_fiber, @function
gpulab_switch_fiber:
  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  ret
  .popsection
)");

namespace gpulab::emulator {
namespace {

std::mutex pool_mutex;
std::vector<Stacks*> pool;

}  // namespace

Context new_fiber(Address stack, void (*entry)()) {
  struct FirstFrame {
    std::array<Address, 6> registers;
    void (*entry)();
    Address return_address;  // 0 ends a backtrace
  };
  // Tops at different places in their pages, or all would compete for one set of the cache.
  const std::size_t stagger = stack / thread_stack_bytes % 16 * 256;
  const Address frame = stack + thread_stack_bytes - stagger - sizeof(FirstFrame);
  return new (bytes_at(frame)) FirstFrame{.registers = {}, .entry = entry, .return_address = 0};
}

Stacks::Lease Stacks::lease() {
  const std::lock_guard lock(pool_mutex);
  if (!pool.empty()) {
    Lease stacks(pool.back());
    pool.pop_back();
    return stacks;
  }
  void* area = mmap(nullptr, most_threads_in_a_block * thread_stack_bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  return area == MAP_FAILED ? nullptr : Lease(new Stacks(address_of(area)));
}

void Stacks::Return::operator()(Stacks* stacks) const {
  const std::lock_guard lock(pool_mutex);
  pool.push_back(stacks);
}

Address Stacks::take() {
  if (free_.empty()) {
    const Address stack = area_ + guarded_++ * thread_stack_bytes;
    mprotect(bytes_at(stack), page_bytes, PROT_NONE);
    return stack;
  }
  const Address stack = free_.back();
  free_.pop_back();
  return stack;
}

void Stacks::take_all_back() {
  free_.clear();
  for (std::size_t s = guarded_; s-- > 0;) free_.push_back(area_ + s * thread_stack_bytes);
}

}  // namespace gpulab::emulator
