#include <yaml-cpp/emitter.h>

#include "config/yaml.hpp"

namespace gpulab {
namespace {

void emit(YAML::Emitter& out, const Yaml& node) {
  if (node.kind == Yaml::Kind::null) {
    out << YAML::Null;
  } else if (node.kind == Yaml::Kind::scalar) {
    if (node.quoted) out << YAML::DoubleQuoted;
    out << node.text;
  } else {
    const bool is_map = node.kind == Yaml::Kind::map;
    out << (is_map ? YAML::BeginMap : YAML::BeginSeq);
    for (std::size_t i = 0; i < node.items.size(); ++i) {
      if (is_map) emit(out, node.keys[i]);
      emit(out, node.items[i]);
    }
    out << (is_map ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

std::string yaml_text(const Yaml& node) {
  YAML::Emitter out;
  emit(out, node);
  return out.c_str() + std::string("\n");
}

}  // namespace gpulab
