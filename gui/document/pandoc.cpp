#include "document/pandoc.hpp"

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "base/translation.hpp"

namespace gpulab {
namespace {

void call_pandoc(Strings arguments, const fs::path& folder) {
  if (!find_program("pandoc"))
    throw Error(
        "pandoc is not installed. Get it with `sudo apt install pandoc`, with `conda install -c "
        "conda-forge pandoc`, or from pandoc.org.");
  arguments.insert(arguments.begin(), "pandoc");
  const Finished done = run_command({.arguments = arguments, .folder = folder});
  if (!done.ok()) throw Error("pandoc failed: {}", trim(done.output));
}

void collect_formulas(Prose& prose, std::vector<Prose*>& formulas) {
  if (prose.is_formula()) formulas.push_back(&prose);
  for (Prose& part : prose.parts) collect_formulas(part, formulas);
}

}  // namespace

Json pandoc_formula(const Prose& formula) {
  const Json sort = {{"t", formula.kind == Prose::Kind::formula ? "InlineMath" : "DisplayMath"}};
  return pandoc_node("Math", Json::array({sort, formula.detail}));
}

std::string run_pandoc(const Json& meta, const Json& blocks, const Strings& options,
                       const fs::path& folder) {
  // It takes only a tree that has its own version, which an empty document shows.
  call_pandoc({"--from=markdown", "--to=json", "--output=tree.json", "/dev/null"}, folder);
  Json tree = Json::parse(read_file(folder / "tree.json"));
  tree["meta"] = meta;
  tree["blocks"] = blocks;
  write_file(folder / "tree.json", dump(tree));
  Strings arguments = {"--from=json", "--output=written", "tree.json"};
  append(arguments, options);
  call_pandoc(arguments, folder);
  return read_file(folder / "written");
}

void typeset_formulas(Document& document) {
  std::vector<Prose*> formulas;
  for (Block& each : document.blocks) {
    if (auto* prose = std::get_if<Prose>(&each)) collect_formulas(*prose, formulas);
  }
  if (formulas.empty()) return;
  Json paragraphs = Json::array();
  for (const Prose* formula : formulas)
    paragraphs.push_back(pandoc_node("Para", Json::array({pandoc_formula(*formula)})));
  std::string html;
  try {
    html = run_pandoc(Json::object(), paragraphs, {"--to=html", "--mathml"}, TempFolder().path());
  } catch (const Error& error) {
    document.remarks.push_back(tr("The formulas stay as they were typed: {reason}",
                                  {{"reason", translated(error.what())}}));
    return;
  }
  std::size_t at = 0;
  for (Prose* formula : formulas) {
    const std::size_t begin = html.find("<p>", at) + 3;
    at = html.find("</p>", begin);
    if (const std::string written = html.substr(begin, at - begin); written.starts_with("<math")) {
      formula->mathml = written;
    } else {
      document.remarks.push_back(
          tr("This formula cannot be read, and stays as it was typed: {formula}",
             {{"formula", formula->text}}));
    }
  }
}

}  // namespace gpulab
