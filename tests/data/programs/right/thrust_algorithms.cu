#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include "../helpers.cuh"

struct Random {
  __host__ __device__ int operator()(int i) const {
    thrust::default_random_engine engine(5);
    engine.discard(i * 1000);
    return thrust::uniform_int_distribution<int>(0, 30)(engine);
  }
};

struct AddToFirst {
  template <class Pair>
  __device__ void operator()(Pair pair) const {
    thrust::get<0>(pair) += thrust::get<1>(pair);
  }
};

void show(const thrust::device_vector<int>& values) {
  print(thrust::raw_pointer_cast(values.data()), static_cast<int>(values.size()));
}

int main() {
  using namespace thrust::placeholders;
  thrust::device_vector<int> a(300), b(300), c(300);
  thrust::transform(thrust::make_counting_iterator(0), thrust::make_counting_iterator(300),
                    a.begin(), Random());
  show(a);
  thrust::sequence(b.begin(), b.end());
  thrust::stable_sort_by_key(a.begin(), a.end(), b.begin(), thrust::greater<int>());
  show(b);
  thrust::exclusive_scan(a.begin(), a.end(), c.begin(), 5);
  show(c);
  thrust::inclusive_scan_by_key(a.begin(), a.end(), b.begin(), c.begin());
  thrust::adjacent_difference(c.begin(), c.end(), c.begin());
  thrust::for_each(thrust::make_zip_iterator(thrust::make_tuple(c.begin(), a.begin())),
                   thrust::make_zip_iterator(thrust::make_tuple(c.end(), a.end())), AddToFirst());
  thrust::transform(c.begin(), c.end(), b.begin(), c.begin(), 2 * _1 - _2);
  show(c);
  printf("%d %d %d %d\n", thrust::reduce(c.begin(), c.end()),
         thrust::inner_product(a.begin(), a.end(), b.begin(), 0),
         int(thrust::count_if(a.begin(), a.end(), _1 > 20)),
         int(thrust::max_element(c.begin(), c.end()) - c.begin()));
  thrust::device_vector<int> keys(300), counts(300);
  const auto ends = thrust::reduce_by_key(a.begin(), a.end(), thrust::make_constant_iterator(1),
                                          keys.begin(), counts.begin());
  counts.erase(ends.second, counts.end());
  show(counts);
  thrust::gather(b.begin(), b.end(), a.begin(), c.begin());
  c.resize(thrust::remove_if(c.begin(), c.end(), _1 % 2 == 0) - c.begin());
  show(c);
  thrust::sort(thrust::device, c.data().get(), c.data().get() + c.size());
  thrust::lower_bound(c.begin(), c.end(), thrust::make_counting_iterator(0),
                      thrust::make_counting_iterator(300), b.begin());
  show(b);
  c.resize(thrust::unique(c.begin(), c.end()) - c.begin());
  c[0] = c[1];
  c.push_back(7);
  thrust::host_vector<int> on_host = c;
  thrust::sort(on_host.begin(), on_host.end());
  c = on_host;
  show(c);
}
