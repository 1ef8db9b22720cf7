#include "emulator/rewrite/directives/rewrite_directives.hpp"

#include "emulator/rewrite/directives/openacc.hpp"
#include "emulator/rewrite/directives/openmp.hpp"

namespace gpulab {
namespace {

bool opens_namespace(const Tokens& tokens, std::size_t brace) {
  std::size_t t = brace - 1;
  while (tokens[t] != "namespace" && (tokens[t].is_word() || tokens[t] == "::")) --t;
  return tokens[t] == "namespace" || tokens[brace - 2] == "extern";
}

// Not its declaration.
bool is_call_to_ask_about_team(const Tokens& tokens, std::size_t t) {
  return tokens[t].is_one_of({"omp_get_thread_num", "omp_get_num_threads"}) &&
         tokens[t - 1] != "int";
}

}  // namespace

RewrittenDirectives rewrite_directives(std::string_view text, Language language) {
  DirectiveSource source(text, language);
  const Tokens& tokens = source.tokens;
  OpenaccRewriter openacc(source);
  for (std::size_t t = 0; t < tokens.size(); ++t) {
    if (is_call_to_ask_about_team(tokens, t))
      source.edits.replace(t, "gpulab_" + std::string(tokens[t].text));
    if (tokens[t] == "register") source.edits.replace(t, "");  // its address may be taken now
  }
  std::size_t function_end = 0;
  for (std::size_t t = 0; t < tokens.size(); ++t) {
    if (tokens[t] == "{" && t >= function_end && !opens_namespace(tokens, t))
      function_end = tokens.partner(t);
    if (!tokens[t].is_directive()) continue;
    const Directive directive(tokens[t]);
    directive.is_openacc ? openacc.rewrite(t, directive, t < function_end)
                         : annotate_openmp(source, t, directive);
  }
  return {.code = source.edits.applied(), .errors = source.errors};
}

}  // namespace gpulab
