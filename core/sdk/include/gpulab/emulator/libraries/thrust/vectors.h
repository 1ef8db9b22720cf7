// Thrust's vectors, which copy to and from each other.
#pragma once

#include <vector>

#include "elementwise.h"

namespace thrust {

template <class T>
class device_vector {
 public:
  using value_type = T;
  using size_type = size_t;
  using iterator = device_ptr<T>;
  using const_iterator = device_ptr<const T>;
  using pointer = iterator;
  using reference = device_reference<T>;

  device_vector() = default;
  explicit device_vector(size_t count, const T& value = T()) { resize(count, value); }
  template <class In, class = detail::ValueOf<In>>
  device_vector(In first, In last) {
    assign(first, last);
  }
  device_vector(std::initializer_list<T> values) { assign(values.begin(), values.end()); }
  template <class Other, class Allocator>
  device_vector(const std::vector<Other, Allocator>& other) {
    assign(other.begin(), other.end());
  }
  template <class Other>
  device_vector(const device_vector<Other>& other) {
    assign(other.begin(), other.end());
  }
  device_vector(const device_vector& other) { assign(other.begin(), other.end()); }
  device_vector(device_vector&& other) noexcept { swap(other); }
  // It keeps its memory if that is enough, so a raw pointer to it stays good.
  device_vector& operator=(const device_vector& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }
  template <class Other, class Allocator>
  device_vector& operator=(const std::vector<Other, Allocator>& other) {
    assign(other.begin(), other.end());
    return *this;
  }
  device_vector& operator=(device_vector&& other) noexcept {
    swap(other);
    return *this;
  }
  ~device_vector() {
    if (data_) cudaFree(data_);
  }

  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }
  iterator data() { return iterator(data_); }
  const_iterator data() const { return const_iterator(data_); }
  iterator begin() { return data(); }
  iterator end() { return data() + size_; }
  const_iterator begin() const { return data(); }
  const_iterator end() const { return data() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  auto rbegin() { return thrust::make_reverse_iterator(end()); }
  auto rend() { return thrust::make_reverse_iterator(begin()); }
  auto operator[](size_t index) { return begin()[index]; }
  auto operator[](size_t index) const { return begin()[index]; }
  auto front() { return *begin(); }
  auto front() const { return *begin(); }
  auto back() { return end()[-1]; }
  auto back() const { return end()[-1]; }

  void reserve(size_t count) {
    if (count <= capacity_) return;
    T* larger = device_malloc<T>(count).get();
    if (size_ > 0) cudaMemcpy(larger, data_, size_ * sizeof(T), cudaMemcpyDeviceToDevice);
    if (data_) cudaFree(data_);
    data_ = larger;
    capacity_ = count;
  }
  void resize(size_t count, const T& value = T()) {
    reserve(count);
    if (count > size_) thrust::fill(device, end(), begin() + count, value);
    size_ = count;
  }
  template <class In, class = detail::ValueOf<In>>
  void assign(In first, In last) {
    clear();
    reserve(std::distance(first, last));
    size_ = thrust::copy(first, last, begin()) - begin();
  }
  void assign(size_t count, const T& value) {
    clear();
    resize(count, value);
  }
  void push_back(const T& value) {
    if (size_ == capacity_) reserve(std::max<size_t>(2 * size_, 1));
    (*this)[size_++] = value;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }
  void shrink_to_fit() { device_vector(*this).swap(*this); }
  iterator erase(iterator first, iterator last) {
    detail::Staged<T>(device, last, end() - last).store(first);
    size_ -= last - first;
    return first;
  }
  iterator erase(iterator place) { return erase(place, place + 1); }
  template <class In, class = detail::ValueOf<In>>
  iterator insert(iterator place, In first, In last) {
    const detail::Count before = place - begin();
    device_vector longer(size_ + std::distance(first, last));
    thrust::copy(place, end(),
                 thrust::copy(first, last, thrust::copy(begin(), place, longer.begin())));
    swap(longer);
    return begin() + before;
  }
  iterator insert(iterator place, size_t count, const T& value) {
    return insert(place, constant_iterator<T>(value), constant_iterator<T>(value) + count);
  }
  iterator insert(iterator place, const T& value) { return insert(place, 1, value); }
  void swap(device_vector& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  friend bool operator==(const device_vector& a, const device_vector& b) {
    return a.on_host() == b.on_host();
  }
  friend bool operator!=(const device_vector& a, const device_vector& b) { return !(a == b); }

  std::vector<T> on_host() const {
    std::vector<T> values(size_);
    thrust::copy(begin(), end(), values.begin());
    return values;
  }

 private:
  T* data_ = nullptr;
  size_t size_ = 0, capacity_ = 0;
};

template <class T>
class host_vector : public std::vector<T> {
 public:
  using std::vector<T>::vector;

  host_vector() = default;
  host_vector(const std::vector<T>& other) : std::vector<T>(other) {}
  template <class Other>
  host_vector(const device_vector<Other>& other) : host_vector(other.begin(), other.end()) {}
  template <class Other>
  host_vector(device_ptr<Other> first, device_ptr<Other> last) : std::vector<T>(last - first) {
    thrust::copy(first, last, this->begin());
  }
};

}  // namespace thrust
