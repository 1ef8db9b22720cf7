// From yaml-cpp's events to a tree, within the limits. The lists and maps that are still open are
// on a stack, and a finished value joins the one on top. An alias is a copy of its anchor's value,
// and is counted before it is made, since aliases of aliases grow exponentially.
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <sstream>

#include "base/json.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "base/utf8.hpp"
#include "config/yaml.hpp"

namespace gpulab {
namespace {

constexpr std::size_t text_bytes_per_value = 100;  // long text counts as several values

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::shared_ptr<const YamlSource> source) : source_(std::move(source)) {
    root.source = source_;
  }

  Yaml at(const YAML::Mark& mark, Yaml::Kind kind) const {
    return {.kind = kind,
            .line = std::max(mark.line, 0) + 1,
            .column = std::max(mark.column, 0) + 1,

            .source = source_};
  }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(at(mark, Yaml::Kind::null), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Yaml node = at(mark, Yaml::Kind::scalar);
    node.text = value;
    node.quoted = tag == "!";
    if (!is_utf8(value) || mentions(value, "\uFFFD")) {
      node.fail("this text is not UTF-8. Save the file as UTF-8.");
    }
    add(std::move(node), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Yaml here = at(mark, Yaml::Kind::null);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) here.fail("this alias refers to a value that holds it");
    charge(here, found->second, open_.size());
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(at(mark, Yaml::Kind::list), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(at(mark, Yaml::Kind::map), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  Yaml root;

 private:
  struct Open {
    Yaml node;
    YAML::anchor_t anchor;
    std::map<std::string, int> key_lines;
  };

  static void require_depth(const Yaml& here, std::size_t depth) {
    if (depth > max_yaml_depth)
      here.fail("values are nested more than {} deep, which is the limit", max_yaml_depth);
  }

  // Counts a copy of `node` against the limits before it is made.
  void charge(const Yaml& here, const Yaml& node, std::size_t depth) {
    require_depth(here, depth);
    values_ += 1 + node.text.size() / text_bytes_per_value;
    if (values_ > max_yaml_values)
      here.fail("with its aliases expanded this is over the limit of {} values",
                format_count(max_yaml_values));
    for (const auto& key : node.keys) charge(here, key, depth + 1);
    for (const auto& item : node.items) charge(here, item, depth + 1);
  }

  void open(Yaml node, YAML::anchor_t anchor) {
    require_depth(node, open_.size() + 1);
    open_.push_back({std::move(node), anchor, {}});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    add(std::move(done.node), done.anchor);
  }

  void add(Yaml node, YAML::anchor_t anchor) {
    charge(node, Yaml(), 0);
    if (anchor != YAML::NullAnchor) {
      charge(node, node, 0);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      if (node.kind == Yaml::Kind::null) return;
      if (root.kind != Yaml::Kind::null)
        node.fail("a second document starts here. Put it in a file of its own.");
      root = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.kind == Yaml::Kind::list ||
        parent.node.keys.size() > parent.node.items.size()) {
      parent.node.items.push_back(std::move(node));
      return;
    }
    if (node.kind != Yaml::Kind::scalar) node.fail("a key must be a name");
    const auto [earlier, fresh] = parent.key_lines.try_emplace(node.text, node.line);
    if (!fresh)
      node.fail("\"{}\" is given twice, here and on line {}. Keep one.", node.text,
                earlier->second);
    parent.node.keys.push_back(std::move(node));
  }

  std::shared_ptr<const YamlSource> source_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Yaml> anchors_;
  std::size_t values_ = 0;
};

}  // namespace

Yaml parse_yaml(YamlSource source) {
  if (source.text.size() > max_yaml_bytes)
    throw Error("{} is larger than the limit of {}", source.name, format_bytes(max_yaml_bytes));
  std::istringstream stream(source.text);
  TreeBuilder builder(std::make_shared<const YamlSource>(std::move(source)));
  try {
    YAML::Parser parser(stream);
    bool more = true;
    while (more) more = parser.HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    builder.at(error.mark, Yaml::Kind::null)
        .fail("this is not valid YAML: {}.{}", error.msg,
              error.msg == YAML::ErrorMsg::MAP_VALUE
                  ? ' ' + translatable(
                              "Check the indentation, and put text that holds \": \" in quotes.")
                  : "");
  }
  return std::move(builder.root);
}

Yaml read_yaml(const fs::path& file) {
  return parse_yaml({file.string(), read_file(file, max_yaml_bytes)});
}

}  // namespace gpulab
