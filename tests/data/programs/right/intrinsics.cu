#include "../helpers.cuh"

__global__ void compute(int* a, int x, float y) {
  const int results[] = {__popc(x),
                         __clz(x),
                         __ffs(x),
                         int(__brev(x)),
                         __mulhi(x, -x * 99),
                         __mul24(x, -3),
                         int(__byte_perm(x, 77, 0x4021)),
                         int(__funnelshift_l(x, 5, 20)),
                         int(__sad(3, x, 1)),
                         __float2int_rn(y),
                         __float2int_rd(-y),
                         __float2int_ru(y),
                         __float2int_rz(y * 1e20F),
                         __float_as_int(y),
                         int(rsqrtf(y) * 1000),
                         int(__expf(y) * 100),
                         int(__sinf(y) * 1000),
                         int(fmaf(y, y, 1) * 4),
                         min(x, -2),
                         int(max(y, 1.0F) * 2),
                         int(__saturatef(y)),
                         int(__fdividef(y, 0.3F)),
                         abs(-x),
                         int(sqrt(double(x)))};
  for (int i = 0; i < 24; ++i) a[i] = results[i];
}

int main() {
  int* a = counting<int>(24);
  compute<<<1, 1>>>(a, 123456, 2.5F);
  print(a, 24);
}
