// What declaring a buffer returns: how an input is filled, and what an output must hold.
#pragma once

#include <cstring>
#include <gpulab/elements.hpp>
#include <gpulab/handles.hpp>
#include <stdexcept>

namespace gpulab {
inline namespace sdk {
namespace detail {

struct FieldEntry {
  gpulab_field raw{};
  std::string name;
};

struct BufferEntry {
  gpulab_buffer raw{};
  std::size_t index = 0;
  Texts texts;
  std::deque<FieldEntry> fields;
  std::vector<const gpulab_field*> field_list;
  std::vector<Amount<std::int64_t>> shape;
  std::function<void(const Case&, std::uint64_t seed, std::size_t begin, std::size_t end, void* to)>
      fill;
  std::function<void(const Case&, std::size_t begin, std::size_t end, void* expected,
                     double* allowed)>
      reference;
};

// Making the inputs is most of what a large run waits for, and AVX-512 can multiply the 64-bit
// words of eight random streams at once.
#ifdef __x86_64__
template <class Loop>
[[gnu::target("avx512dq"), gnu::flatten]] void run_with_avx512(Loop loop) {
  loop();
}
#endif

template <class Loop>
void run_vectorized(const Loop& loop) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512dq")) return run_with_avx512(loop);
#endif
  loop();
}

// References are worked out in more precision than the output has.
template <class T>
using Widened = std::conditional_t<Floating<T>, double, std::int64_t>;

template <class T>
void describe_fields(BufferEntry& entry) {
  static_assert(std::is_trivially_copyable_v<T>, "an element must be plain data");
  T element{};
  for_each_number(element, FieldName(), [&]<class N>(N& number, const FieldName& name) {
    const auto offset = reinterpret_cast<char*>(&number) - reinterpret_cast<char*>(&element);
    FieldEntry& field = entry.fields.emplace_back(FieldEntry{{}, name.text});
    field.raw = {sizeof field.raw, element_code<N>(), static_cast<std::uint64_t>(offset),
                 field.name.c_str()};
  });
  entry.raw.struct_bytes = sizeof(T);
}

// Writes a reference of structs as the C interface wants it, number by number.
template <class T>
class StructWriter {
 public:
  StructWriter(void* expected, double* allowed)
      : expected_(static_cast<char*>(expected)), allowed_(allowed) {
    T element{};
    for_each_number(element, Unnamed(), [&]<class N>(N&, Unnamed) { has_floats_ |= Floating<N>; });
  }

  void add(const T& exact) { add(NearStruct{exact, 0}); }

  template <class Allowed>
  void add(NearStruct<T, Allowed> near) {
    for_each_number(near.value, Unnamed(), [&]<class N>(N& number, Unnamed) {
      const auto wide = static_cast<Widened<N>>(number);
      std::memcpy(std::exchange(expected_, expected_ + sizeof wide), &wide, sizeof wide);
      if constexpr (Number<Allowed>) *allowed_++ = Floating<N> || !has_floats_ ? near.allowed : 0;
    });
    if constexpr (!Number<Allowed>) {
      static_assert(std::is_same_v<Allowed, T>, "what is allowed is a number, or the same struct");
      for_each_number(near.allowed, Unnamed(),
                      [&](auto& number, Unnamed) { *allowed_++ = static_cast<double>(number); });
    }
  }

 private:
  char* expected_;
  double* allowed_;
  bool has_floats_ = false;
};

}  // namespace detail

template <class T>
class Buffer {
 public:
  using Expected = std::conditional_t<detail::Number<T>, detail::Widened<T>, T>;

  explicit Buffer(detail::BufferEntry& entry) : entry_(&entry) {}

  // In a struct, for each of its numbers.
  Buffer uniform(double low, double high) const {
    return fill([=](const Case&, Random& random, std::size_t) {
      T element{};
      detail::for_each_number(element, detail::Unnamed(), [&]<class N>(N& number, detail::Unnamed) {
        if constexpr (detail::Floating<N>) {
          number = static_cast<N>(random.uniform(low, high));
        } else {
          number = static_cast<N>(
              random.integer(static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)));
        }
      });
      return element;
    });
  }
  // element(case, random, index) gives one element.
  template <class F>
  Buffer fill(const F& element) const {
    entry_->raw.fill = GPULAB_ANY_PART;
    entry_->fill = [=](const Case& c, std::uint64_t seed, std::size_t begin, std::size_t end,
                       void* to) {
      detail::run_vectorized([&element, &c, seed, begin, count = end - begin, to] {
        for (std::size_t i = 0; i < count; ++i) {
          Random random(seed, begin + i);
          static_cast<T*>(to)[i] = static_cast<T>(element(c, random, begin + i));
        }
      });
    };
    return *this;
  }
  // For elements that depend on each other, or come from a file.
  Buffer fill_whole(const std::function<void(const Case&, Random&, std::span<T>)>& all) const {
    entry_->raw.fill = GPULAB_ONLY_WHOLE;
    entry_->fill = [=](const Case& c, std::uint64_t seed, std::size_t, std::size_t end, void* to) {
      Random random(seed, 0);
      all(c, random, {static_cast<T*>(to), end});
    };
    return *this;
  }
  // An input that the function may use as working space. It is filled again before every call.
  Buffer overwritable() const {
    if (entry_->raw.role != GPULAB_IN)
      throw std::invalid_argument(name() + " is no input, so overwritable() is not for it");
    entry_->raw.role = GPULAB_OVERWRITABLE_IN;
    return *this;
  }

  // element(case, index) gives the exact value, or a Near or NearStruct.
  template <class F>
  Buffer expect(F element) const {
    if constexpr (detail::Number<T>) {
      return expect_part([=](const Case& c, std::size_t begin, std::span<Expected> expected,
                             std::span<double> allowed) {
        for (std::size_t i = 0; i < expected.size(); ++i) {
          const auto right = element(c, begin + i);
          if constexpr (std::is_same_v<decltype(right), const Near>) {
            expected[i] = static_cast<Expected>(right.value);
            allowed[i] = right.allowed;
          } else {
            expected[i] = static_cast<Expected>(static_cast<T>(right));
          }
        }
      });
    } else {
      entry_->raw.reference = GPULAB_ANY_PART;
      entry_->reference = [=](const Case& c, std::size_t begin, std::size_t end, void* expected,
                              double* allowed) {
        detail::StructWriter<T> writer(expected, allowed);
        for (std::size_t i = begin; i < end; ++i) writer.add(element(c, i));
      };
      return *this;
    }
  }
  // For a reference that is faster on many elements at once. Both spans come zeroed.
  Buffer expect_part(const std::function<void(const Case&, std::size_t begin, std::span<Expected>,
                                              std::span<double>)>& part) const {
    entry_->raw.reference = GPULAB_ANY_PART;
    entry_->reference = [=](const Case& c, std::size_t begin, std::size_t end, void* expected,
                            double* allowed) {
      if constexpr (detail::Number<T>) {
        part(c, begin, {static_cast<Expected*>(expected), end - begin}, {allowed, end - begin});
      } else {
        std::vector<T> structs(end - begin);
        std::vector<double> errors(end - begin);
        part(c, begin, structs, errors);
        detail::StructWriter<T> writer(expected, allowed);
        for (std::size_t i = 0; i < structs.size(); ++i)
          writer.add(NearStruct{structs[i], errors[i]});
      }
    };
    return *this;
  }
  // For a reference that cannot start in the middle, such as a histogram or a scan.
  Buffer expect_whole(
      const std::function<void(const Case&, std::span<Expected>, std::span<double>)>& all) const {
    expect_part([=](const Case& c, std::size_t, auto expected, auto allowed) {
      all(c, expected, allowed);
    });
    entry_->raw.reference = GPULAB_ONLY_WHOLE;
    return *this;
  }
  // The function says in `count`, which it returns or writes, how much of this output's first axis
  // it has used. What lies beyond is not judged.
  template <class Count>
  Buffer length(const Buffer<Count>& count) const {
    entry_->raw.length = entry_->texts.add(count.name());
    return *this;
  }
  // The elements, or with several axes the rows, may come in any order.
  Buffer any_order() const {
    entry_->raw.any_order = 1;
    return *this;
  }

  std::string name() const { return entry_->raw.name; }
  std::span<const T> in(const Case& c) const { return view(c.raw().before, c); }
  std::span<const T> view(void* const* buffers, const Case& c) const {
    if (!buffers || !buffers[entry_->index]) refuse_lookup(buffers != nullptr);
    const gpulab_shape& shape = c.raw().shapes[entry_->index];
    std::size_t count = 1;
    for (std::size_t axis = 0; axis < shape.rank; ++axis) count *= shape.extent[axis];
    return {static_cast<const T*>(buffers[entry_->index]), count};
  }

 private:
  [[noreturn, gnu::noinline]] void refuse_lookup(bool has_buffers) const {
    throw std::logic_error(name() + (has_buffers ? " is no buffer of the function that was called"
                                                 : " holds nothing yet, so a shape, a rule or the "
                                                   "work cannot depend on it"));
  }

  detail::BufferEntry* entry_;
};

}  // namespace sdk
}  // namespace gpulab
