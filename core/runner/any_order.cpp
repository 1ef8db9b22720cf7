// The items of the output and of the reference are sorted alike, and then paired off. An item is an
// element, or with several axes all that has one first index. Rounding may sort near neighbours
// another way, so each item takes the first of the reference's that it agrees with.
#include "runner/any_order.hpp"

#include <forward_list>
#include <numeric>

#include "base/translation.hpp"
#include "runner/reference.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

// It holds every integer and every double exactly.
using ItemNumber = long double;

class Items {
 public:
  Items(const Workload& workload, std::size_t buffer, std::size_t length)
      : spec_(workload.problem().buffers()[buffer]),
        right_(workload.problem(), workload.views(), {.buffer = buffer, .end = length}),
        data_(workload.data(buffer)) {
    const auto shape = workload.problem().shape(buffer);
    elements_in_item_ = workload.problem().elements(buffer) / (shape.empty() ? 1 : shape[0]);
    count_ = length / elements_in_item_;
    for (std::size_t element = 0; element < elements_in_item_; ++element) {
      for (std::size_t field = 0; field < spec_.fields.size(); ++field)
        keys_.push_back({element, field});
    }
    // Integers go first, since rounding does not move them.
    std::ranges::stable_partition(
        keys_, [&](const Key& key) { return !is_floating(spec_.fields[key.field].element); });
  }

  std::string fault() const {
    const std::vector<std::size_t> sorted = in_order(&Items::highest);
    std::forward_list<std::size_t> unpaired(sorted.begin(), sorted.end());
    for (const std::size_t item : in_order(&Items::got)) {
      auto before = unpaired.before_begin();
      const std::size_t least = unpaired.front();
      if (got(item, keys_[0]) > highest(least, keys_[0]))
        return translatable("{} lacks {}, or has it too few times", spec_.name,
                            text_of(least, &Items::expected));
      while (std::next(before) != unpaired.end() && !agree(item, *std::next(before))) ++before;
      if (std::next(before) == unpaired.end())
        return translatable("{}[{}] is {}, which does not belong there, or not so often",
                            spec_.name, item, text_of(item, &Items::got));
      unpaired.erase_after(before);
    }
    return "";
  }

 private:
  struct Key {
    std::size_t element, field;
  };
  using Side = ItemNumber (Items::*)(std::size_t item, const Key& key) const;

  std::size_t index_of(std::size_t item, const Key& key) const {
    return item * elements_in_item_ + key.element;
  }
  ItemNumber got(std::size_t item, const Key& key) const {
    const std::byte* address = spec_.address_of(data_, index_of(item, key), key.field);
    return with_element_type(spec_.fields[key.field].element, [&]<class T>(T) -> ItemNumber {
      return static_cast<ExpectedType<T>>(load_number<T>(address));
    });
  }
  ItemNumber expected(std::size_t item, const Key& key) const {
    const std::size_t index = index_of(item, key);
    if (is_floating(spec_.fields[key.field].element)) return right_.value(index, key.field);
    return right_.exact<std::int64_t>(index, key.field);
  }
  ItemNumber allowed(std::size_t item, const Key& key) const {
    return right_.allowed(index_of(item, key), key.field);
  }

  // Of several that would do, the one that ends first must be taken, since later values fit it
  // least.
  ItemNumber highest(std::size_t item, const Key& key) const {
    return expected(item, key) + allowed(item, key);
  }

  bool agree(std::size_t own, std::size_t right) const {
    return std::ranges::all_of(keys_, [&](const Key& key) {
      const ItemNumber value = got(own, key), wanted = expected(right, key);
      return value == wanted || std::abs(value - wanted) <= allowed(right, key);
    });
  }

  std::vector<std::size_t> in_order(Side side) const {
    std::vector<std::size_t> items(count_);
    std::iota(items.begin(), items.end(), 0);
    std::ranges::sort(items, [&](std::size_t a, std::size_t b) {
      for (const Key& key : keys_) {
        const ItemNumber first = (this->*side)(a, key), second = (this->*side)(b, key);
        if (std::isnan(first) != std::isnan(second)) return std::isnan(first);
        if (first < second || first > second) return first < second;
      }
      return false;
    });
    return items;
  }

  std::string text_of(std::size_t item, Side side) const {
    constexpr std::size_t most_shown = 8;
    const std::size_t fields = spec_.fields.size();
    Strings numbers;
    for (std::size_t n = 0; n < std::min(keys_.size(), most_shown); ++n) {
      const Key key{n / fields, n % fields};
      numbers.push_back(format_element(spec_.fields[key.field].element,
                                       static_cast<double>((this->*side)(item, key))));
    }
    if (keys_.size() > most_shown) numbers.emplace_back("...");
    return keys_.size() == 1 ? numbers[0] : '{' + join(numbers) + '}';
  }

  const BufferSpec& spec_;
  RightValues right_;
  const std::byte* data_;
  std::size_t elements_in_item_ = 1, count_ = 0;
  std::vector<Key> keys_;  // an item's numbers, in the order in which they sort it
};

}  // namespace

std::string fault_in_any_order(const Workload& workload, std::size_t buffer, std::size_t length) {
  std::string fault = Items(workload, buffer, length).fault();
  for (std::size_t index = 0; !fault.empty() && index < length; ++index) {
    if (workload.is_all_poison(buffer, index))
      return translatable("{} was never written", workload.problem().element_name(buffer, index));
  }
  return fault;
}

}  // namespace gpulab
