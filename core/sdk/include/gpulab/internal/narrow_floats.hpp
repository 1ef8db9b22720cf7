// The bits of half and bfloat16, to and from float. Both round to the nearest, and a tie to even.
#pragma once

#include <cstdint>

// The emulator counts a conversion as the one instruction that it is on a GPU.
#ifdef GPULAB_INTRINSIC
#define GPULAB_CONVERSION [[gnu::const]] GPULAB_INTRINSIC
#else
#define GPULAB_CONVERSION [[gnu::const]]
#endif

namespace gpulab_detail {

struct HalfFormat {
  GPULAB_CONVERSION static float widen(std::uint16_t bits) {
    const std::uint32_t sign = (bits & 0x8000U) << 16, rest = (bits & 0x7fffU) << 13;
    if ((bits & 0x7c00) == 0x7c00) return __builtin_bit_cast(float, sign | rest | 0x7f800000);
    // The product moves the exponent from half's bias to float's, for subnormal numbers too.
    return __builtin_bit_cast(float, sign | rest) * 0x1p112F;
  }

  GPULAB_CONVERSION static std::uint16_t narrow(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    const std::uint32_t sign = bits >> 16 & 0x8000, size = bits & 0x7fffffff;
    if (size > 0x7f800000) return 0x7fff;
    if (size >= 0x477ff000) return sign | 0x7c00;
    // Beside 0.5, float's last place is that of a subnormal half, so the sum does the rounding.
    if (size < 0x38800000)
      return sign |
             (__builtin_bit_cast(std::uint32_t, __builtin_bit_cast(float, size) + 0.5F) & 0x7ff);
    return sign | (size - (112U << 23) + 0xfff + (size >> 13 & 1)) >> 13;
  }
};

struct BfloatFormat {
  GPULAB_CONVERSION static float widen(std::uint16_t bits) {
    return __builtin_bit_cast(float, std::uint32_t{bits} << 16);
  }

  GPULAB_CONVERSION static std::uint16_t narrow(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    return (bits & 0x7fffffff) > 0x7f800000 ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
};

}  // namespace gpulab_detail
