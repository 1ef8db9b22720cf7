// Each block has a queue of its own, so one block's copy runs while the next is computed.
#include "rows.hpp"

// Allocating and freeing the image on the device would take a fifth as long as copying it, so its
// room is kept.
static void* device_room(std::size_t bytes) {
  static void* room = nullptr;
  static std::size_t size = 0;
  if (bytes > size) {
    acc_free(room);
    room = acc_malloc(size = bytes);
  }
  return room;
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  const std::vector<Rows> parts =
      split_rows({0, n, n, c_re, c_im, max_iter}, gpulab_param("blocks", 4));
  const Rows* blocks = parts.data();
  const int count = static_cast<int>(parts.size());
  const std::size_t bytes = sizeof(int) * n * n;
  const bool on_host = acc_get_device_type() == acc_device_host;
  if (!on_host) acc_map_data(image, device_room(bytes), bytes);
#pragma acc data copyin(blocks[0 : count])
  {
    for (int b = 0; b < count; ++b) {
      int* pixels = &image[blocks[b].first * n];
      compute_rows(&blocks[b], pixels, b);
#pragma acc update self(pixels[0 : blocks[b].count * n]) async(b)
    }
#pragma acc wait
  }
  if (!on_host) acc_unmap_data(image);
}
