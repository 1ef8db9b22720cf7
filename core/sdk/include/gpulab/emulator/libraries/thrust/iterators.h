// Thrust's pointers and iterators. Each has `raw`, which gives an element as a kernel sees it.
#pragma once

#include <ostream>

#include "../algorithms/engine.h"

namespace thrust {

using std::get, std::make_pair, std::make_tuple, std::pair, std::tie, std::tuple, std::distance,
    std::advance, std::swap;

namespace detail {

using gpulab_emulator::Count, gpulab_emulator::element, gpulab_emulator::System,
    gpulab_emulator::system_of, gpulab_emulator::ValueOf;

// All of an iterator's arithmetic, from its `move` and `position`.
template <class Derived, class Value, System Side>
class Facade {
 public:
  using value_type = Value;
  using difference_type = Count;
  using pointer = void;
  using reference = Value;
  using iterator_category = std::random_access_iterator_tag;
  static constexpr System system = Side;

  decltype(auto) operator[](Count index) const { return *(self() + index); }
  Derived& operator+=(Count steps) {
    static_cast<Derived*>(this)->move(steps);
    return *static_cast<Derived*>(this);
  }
  Derived& operator-=(Count steps) { return *this += -steps; }
  Derived& operator++() { return *this += 1; }
  Derived& operator--() { return *this += -1; }
  Derived operator++(int) { return (*this += 1) - 1; }
  Derived operator--(int) { return (*this -= 1) + 1; }

  friend Derived operator+(Derived a, Count steps) { return a += steps; }
  friend Derived operator+(Count steps, Derived a) { return a += steps; }
  friend Derived operator-(Derived a, Count steps) { return a -= steps; }
  friend Count operator-(const Derived& a, const Derived& b) { return a.position() - b.position(); }
  friend bool operator==(const Derived& a, const Derived& b) {
    return a.position() == b.position();
  }
  friend bool operator!=(const Derived& a, const Derived& b) { return !(a == b); }
  friend bool operator<(const Derived& a, const Derived& b) { return a - b < 0; }
  friend bool operator>(const Derived& a, const Derived& b) { return b < a; }
  friend bool operator<=(const Derived& a, const Derived& b) { return !(b < a); }
  friend bool operator>=(const Derived& a, const Derived& b) { return !(a < b); }

 private:
  friend Derived;
  Facade() = default;
  const Derived& self() const { return *static_cast<const Derived*>(this); }
};

}  // namespace detail

template <class T>
class device_ptr;

// To the host, each use of it is a copy.
template <class T>
class device_reference {
 public:
  using value_type = std::remove_const_t<T>;

  explicit device_reference(T* address) : address_(address) {}
  device_reference(const device_reference&) = default;

  operator value_type() const {
    if (gpulab_emulator::is_in_kernel()) return *address_;
    alignas(T) char value[sizeof(T)];
    gpulab_emulator::throw_unless_success(
        cudaMemcpy(value, address_, sizeof value, cudaMemcpyDeviceToHost));
    return *reinterpret_cast<value_type*>(value);
  }
  device_reference& operator=(const value_type& value) {
    if (gpulab_emulator::is_in_kernel()) {
      *address_ = value;
    } else {
      gpulab_emulator::throw_unless_success(
          cudaMemcpy(address_, &value, sizeof value, cudaMemcpyHostToDevice));
      cudaStreamSynchronize(nullptr);
    }
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns what it refers to
  device_reference& operator=(const device_reference& other) { return *this = value_type(other); }
  device_reference& operator+=(const value_type& other) {
    return *this = value_type(*this) + other;
  }
  device_reference& operator-=(const value_type& other) {
    return *this = value_type(*this) - other;
  }
  device_reference& operator*=(const value_type& other) {
    return *this = value_type(*this) * other;
  }
  device_reference& operator/=(const value_type& other) {
    return *this = value_type(*this) / other;
  }
  device_reference& operator++() { return *this += 1; }
  value_type operator++(int) { return value_type(++*this) - 1; }
  device_ptr<T> operator&() const { return device_ptr<T>(address_); }

  friend std::ostream& operator<<(std::ostream& stream, const device_reference& reference) {
    return stream << value_type(reference);
  }

 private:
  T* address_;
};

template <class T>
class device_ptr
    : public detail::Facade<device_ptr<T>, std::remove_const_t<T>, detail::System::device> {
 public:
  device_ptr(std::nullptr_t = nullptr) {}
  explicit device_ptr(T* address) : address_(address) {}
  template <class Other, class = std::enable_if_t<std::is_convertible_v<Other*, T*>>>
  device_ptr(const device_ptr<Other>& other) : address_(other.get()) {}

  T* get() const { return address_; }
  explicit operator bool() const { return address_ != nullptr; }
  auto operator*() const { return device_reference<T>(address_); }
  decltype(auto) raw(detail::Count index) const { return (address_[index]); }
  void move(detail::Count steps) { address_ += steps; }
  T* position() const { return address_; }

 private:
  T* address_ = nullptr;
};

template <class T>
T* raw_pointer_cast(T* pointer) {
  return pointer;
}
template <class T>
T* raw_pointer_cast(const device_ptr<T>& pointer) {
  return pointer.get();
}
template <class T>
device_ptr<T> device_pointer_cast(T* pointer) {
  return device_ptr<T>(pointer);
}

template <class T = void>
device_ptr<T> device_malloc(size_t count) {
  T* address = nullptr;
  if (cudaMalloc(&address, count * sizeof(std::conditional_t<std::is_void_v<T>, char, T>)) !=
      cudaSuccess)
    throw std::bad_alloc();
  return device_ptr<T>(address);
}
inline void device_free(device_ptr<void> pointer) { cudaFree(pointer.get()); }

template <class T>
class counting_iterator : public detail::Facade<counting_iterator<T>, T, detail::System::any> {
 public:
  explicit counting_iterator(T first = T()) : value_(first) {}

  T operator*() const { return value_; }
  T raw(detail::Count index) const { return static_cast<T>(value_ + index); }
  void move(detail::Count steps) { value_ = raw(steps); }
  detail::Count position() const { return static_cast<detail::Count>(value_); }

 private:
  T value_;
};

template <class T>
class constant_iterator : public detail::Facade<constant_iterator<T>, T, detail::System::any> {
 public:
  explicit constant_iterator(T value = T(), detail::Count position = 0)
      : value_(value), position_(position) {}

  T operator*() const { return value_; }
  T raw(detail::Count) const { return value_; }
  void move(detail::Count steps) { position_ += steps; }
  detail::Count position() const { return position_; }

 private:
  T value_;
  detail::Count position_;
};

template <class = void>
using discard_iterator = constant_iterator<std::decay_t<decltype(std::ignore)>>;

template <class Function, class Base>
using Transformed = std::decay_t<std::invoke_result_t<Function&, detail::ValueOf<Base>&>>;

template <class Function, class Base>
class transform_iterator
    : public detail::Facade<transform_iterator<Function, Base>, Transformed<Function, Base>,
                            detail::system_of<Base>()> {
 public:
  explicit transform_iterator(Base base, Function function = {})
      : base_(base), function_(function) {}

  auto operator*() const { return apply(*base_); }
  auto raw(detail::Count index) const { return apply(detail::element(base_, index)); }
  void move(detail::Count steps) { base_ += steps; }
  Base position() const { return base_; }
  Base base() const { return base_; }

 private:
  auto apply(detail::ValueOf<Base> value) const { return function_(value); }

  Base base_;
  mutable Function function_;
};

template <class Base, class Indices>
class permutation_iterator
    : public detail::Facade<permutation_iterator<Base, Indices>, detail::ValueOf<Base>,
                            std::max(detail::system_of<Base>(), detail::system_of<Indices>())> {
 public:
  permutation_iterator(Base base, Indices indices) : base_(base), indices_(indices) {}

  decltype(auto) operator*() const { return base_[*indices_]; }
  decltype(auto) raw(detail::Count index) const {
    return detail::element(base_, detail::element(indices_, index));
  }
  void move(detail::Count steps) { indices_ += steps; }
  Indices position() const { return indices_; }

 private:
  Base base_;
  Indices indices_;
};

template <class Base>
class reverse_iterator : public detail::Facade<reverse_iterator<Base>, detail::ValueOf<Base>,
                                               detail::system_of<Base>()> {
 public:
  explicit reverse_iterator(Base end) : end_(end) {}

  decltype(auto) operator*() const { return end_[-1]; }
  decltype(auto) raw(detail::Count index) const { return detail::element(end_, -1 - index); }
  void move(detail::Count steps) { end_ -= steps; }
  std::reverse_iterator<Base> position() const { return std::reverse_iterator<Base>(end_); }
  Base base() const { return end_; }

 private:
  Base end_;
};

template <class Tuple>
class zip_iterator;

template <class... Bases>
class zip_iterator<tuple<Bases...>>
    : public detail::Facade<zip_iterator<tuple<Bases...>>, tuple<detail::ValueOf<Bases>...>,
                            std::max({detail::system_of<Bases>()...})> {
 public:
  zip_iterator() = default;
  zip_iterator(tuple<Bases...> bases) : bases_(bases) {}

  auto operator*() const {
    return std::apply([](const auto&... base) { return tuple<decltype(*base)...>(*base...); },
                      bases_);
  }
  auto raw(detail::Count index) const {
    return std::apply(
        [=](const auto&... base) {
          return tuple<decltype(detail::element(base, 0))...>(detail::element(base, index)...);
        },
        bases_);
  }
  void move(detail::Count steps) {
    std::apply([=](auto&... base) { ((base += steps), ...); }, bases_);
  }
  auto position() const { return get<0>(bases_); }
  const tuple<Bases...>& get_iterator_tuple() const { return bases_; }

 private:
  tuple<Bases...> bases_;
};

template <class T>
auto make_counting_iterator(T first) {
  return counting_iterator<T>(first);
}
template <class T>
auto make_constant_iterator(T value) {
  return constant_iterator<T>(value);
}
inline discard_iterator<> make_discard_iterator() { return discard_iterator<>(); }
template <class Base, class Function>
auto make_transform_iterator(Base base, Function function) {
  return transform_iterator<Function, Base>(base, function);
}
template <class Base, class Indices>
auto make_permutation_iterator(Base base, Indices indices) {
  return permutation_iterator<Base, Indices>(base, indices);
}
template <class Base>
auto make_reverse_iterator(Base end) {
  return reverse_iterator<Base>(end);
}
template <class... Bases>
auto make_zip_iterator(tuple<Bases...> bases) {
  return zip_iterator<tuple<Bases...>>(bases);
}
template <class... Bases>
auto make_zip_iterator(Bases... bases) {
  return zip_iterator<tuple<Bases...>>({bases...});
}

}  // namespace thrust
