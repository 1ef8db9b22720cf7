#include "course/grading/pages/html.hpp"

#include "course/encoding.hpp"
#include "results/table.hpp"

namespace gpulab {
namespace {

// Of a page's sections, the one that the address names is shown, or else the class's.
constexpr std::string_view page_style = R"(
:root { color-scheme: light dark; --line: #8885; --faint: #8882; --bad: #d33; --warn: #b80; --bar: #37b; }
body { font: 15px/1.45 system-ui, sans-serif; margin: 0 auto; max-width: 75em; padding: 0 1.5em 3em; }
section, section:target ~ #class { display: none; }
section:target, #class { display: block; }
nav { position: sticky; top: 0; background: Canvas; padding: .6em 0; border-bottom: 1px solid var(--line); }
nav a { margin-right: 1.5em; }
h1, h2, h3, td, p, li { overflow-wrap: anywhere; }
h2 { border-bottom: 1px solid var(--line); margin-top: 1.6em; }
table { border-collapse: collapse; width: auto; margin: .5em 0; }
th, td { padding: .2em .7em; border-bottom: 1px solid var(--line); vertical-align: top; text-align: left; }
[align=right] { text-align: right; white-space: nowrap; }
small, .note { opacity: .75; }
.failed { color: var(--bad); }
.pending { color: var(--warn); }
pre, .source { font: 13px/1.4 ui-monospace, monospace; tab-size: 4; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: var(--faint); padding: .6em; }
.command { user-select: all; }
.source { border: 1px solid var(--line); padding-left: 4em; margin: .3em 0 1em; }
.source li { white-space: pre-wrap; min-height: 1.4em; }
.source li::marker { color: GrayText; }
.source .marked { background: #d332; }
.finding { font: 14px/1.4 system-ui, sans-serif; white-space: pre-wrap; margin: 0; padding: .3em .7em;
  background: Canvas; border-left: 4px solid var(--warn); }
.finding.error { border-color: var(--bad); }
iframe { width: 100%; height: 85vh; border: 1px solid var(--line); background: white; }
img, svg { max-width: 100%; }
svg text { fill: currentColor; font-size: 12px; }
svg .final { fill: var(--bar); }
svg .open { fill: var(--bar); opacity: .35; }
)";

std::string page_with(const std::string& policy, const std::string& title, std::string_view style,
                      const std::string& body) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; {}">
<meta name="viewport" content="width=device-width">
<title>{}</title>
<style>{}</style>
{}</html>
)",
                     policy, html_text(title), style, body);
}

}  // namespace

std::string html_text(const std::string& text) { return escape_html(printable(as_utf8(text))); }

std::string html_address(const std::string& path) {
  std::string address;
  for (const unsigned char c : path) {
    const bool is_plain = std::isalnum(c) != 0 || c == '/' || c == '.' || c == '-';
    address += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return address;
}

std::string html_page(const std::string& title, const std::string& body) {
  return page_with("img-src 'self' file:; frame-src 'self' file:", title, page_style, body);
}

// A frame that is given its text is under the policy of the page around it.
std::string sealed_page(const std::string& students_html) {
  return page_with(
      "img-src data:; font-src data:", "A student's page",
      "iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0; }",
      fmt::format("<iframe sandbox srcdoc=\"{}\"></iframe>\n", escape_html(students_html)));
}

}  // namespace gpulab
