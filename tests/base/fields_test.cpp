#include "base/fields.hpp"

#include "support/support.hpp"

namespace gpulab {
namespace {

struct Parcel {
  enum class Size : std::uint8_t { small, large };

  Size size = Size::small;
  std::optional<std::string> label = {};
  std::vector<std::variant<int, std::string>> contents = {};
  GPULAB_FIELDS(size, label, contents)
};

TEST(Fields, ComeBackAsTheyWent) {
  const Parcel sent{.size = Parcel::Size::large, .label = "a\nb", .contents = {7, "7"}};
  Parcel received;
  decode(Json::parse(dump(encode(sent))), received);
  EXPECT_TRUE(received.fields() == sent.fields());
}

TEST(Fields, OfAnotherShapeAreRefusedAndNotDropped) {
  for (const char* text :
       {"[]", "{}", "[0, 5, []]", "[0, null, [[2, 1]]]", "[0, null, [[0, \"7\"]]]"}) {
    Parcel received;
    EXPECT_THROW(decode(Json::parse(text), received), std::exception) << text;
  }
}

}  // namespace
}  // namespace gpulab
