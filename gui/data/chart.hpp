// A chart as plain data: what to draw, and nothing about how.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "results/statistics.hpp"

namespace gpulab {

enum class Scale : std::uint8_t { number, seconds, times, percent };

struct ChartAxis {
  std::string title;
  Scale scale = Scale::number;
  bool log = false;
  std::vector<double> marks =
      {};  // the values that were measured, where those make better ticks than round ones
};

struct Style {
  std::uint32_t colour = 0;  // 0xRRGGBB; 0 is the colour of the text
  int marker = -1;           // a shape; -1 for none
  int dash = 0;              // 0 is solid
  bool hollow = false;
};

struct Point {
  double x = 0, y = 0;
  std::optional<Interval> interval = {};  // of y
  std::string tip = {};
};

struct Line {
  std::string name;  // for the legend; "" keeps it out
  Style style;
  std::vector<Point> points;
};

// A straight line across the whole plot.
struct Guide {
  std::string name;
  Style style;
  bool vertical = false;
  double at = 0;
};

struct Bar {
  std::optional<double> from;  // none: from the start of the axis
  double to = 0;
  std::optional<Interval> interval;
  Style style;
  std::string tip;
};

// Bars at one height, with a value written beside the plot.
struct Track {
  std::vector<Bar> bars;
  std::string value;
};

struct Row {
  std::string label;
  std::vector<Track> tracks;
};

struct Key {
  std::string name;
  Style style;
  bool is_bar = false;
};

// It has rows of bars along x, or lines over x and y, or only a notice of why there is nothing to
// draw.
struct Chart {
  std::string title;
  ChartAxis x, y;
  std::vector<Row> rows;
  std::vector<Line> lines;
  std::vector<Guide> guides;
  std::vector<Key> keys;  // beside those of the named lines and guides
  std::string notice;
  Strings caption;
};

}  // namespace gpulab
