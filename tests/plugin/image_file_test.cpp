#include "plugin/image_file.hpp"

#include <random>

#include "support/support.hpp"

namespace gpulab {
namespace {

using namespace std::string_literals;

Picture picture_in(const std::string& bytes) { return read_picture(Desk().write("a.png", bytes)); }

TEST(Pictures, EveryFormGivesTheSamePixels) {
  const Picture right{.height = 1, .width = 2, .rgba = {10, 0, 255, 255, 51, 102, 13, 255}};
  for (const std::string& bytes :
       {encode_png(right), encode_ppm(right),
        "P6\r\n# a comment\r\n2 1\r\n255\r\n\n\0\xff"
        "3f\r"s,
        "P3 2 1 255\n10 0 255  51 102 13"s, "P3 2 1 510 20 0 510 102 204 26\n"s,
        "P6 2 1 65535 \n\n\0\0\xff\xff"
        "33ff\r\r"s}) {
    const Picture picture = picture_in(bytes);
    EXPECT_EQ(picture.width, 2);
    EXPECT_EQ(picture.rgba, right.rgba) << bytes;
  }
  EXPECT_THAT(picture_in("P5 1 1 255 a").rgba, ElementsAre(97, 97, 97, 255));
}

TEST(Pictures, ABadFileIsRefusedWithItsCause) {
  const auto refusal = [](const std::string& bytes) {
    return error_of([&] { picture_in(bytes); });
  };
  EXPECT_THAT(refusal("\xff\xd8\xff"), HasSubstr("a.png: it is no PNG, PPM or PGM"));
  EXPECT_THAT(refusal("P6 100000 100000 255 abc"), HasSubstr("cut short"));
  EXPECT_THAT(refusal("P3 1 1 9 1 2 10"), HasSubstr("over its largest value"));
  EXPECT_THAT(refusal(encode_png({.height = 9, .width = 9}).substr(0, 50)), HasSubstr("damaged"));
}

TEST(Pictures, ADamagedFileIsReadWholeOrRefused) {
  std::minstd_rand random(1);
  const Picture whole{.height = 3, .width = 5};
  for (int round = 0; round < 300; ++round) {
    std::string bytes = round % 2 == 0 ? encode_png(whole) : encode_ppm(whole);
    bytes[random() % 16] = "0 9#\n-"[random() % 6];
    bytes.resize(bytes.size() - random() % 2 * (random() % bytes.size()));
    const std::string refusal = error_of([&] {
      const Picture picture = picture_in(bytes);
      EXPECT_EQ(picture.rgba.size(), 4 * picture.height * picture.width);
    });
    EXPECT_TRUE(refusal == "no error" || mentions(refusal, "a.png: it")) << refusal;
  }
}

}  // namespace
}  // namespace gpulab
