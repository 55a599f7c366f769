#include "host/report/paper/latex_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "core/support/wording.hpp"

namespace slalom::report {
namespace {

// The braces round a bracket or a star keep a row's `\\` from taking it as an argument.
const std::map<char32_t, std::string_view> latex_commands{// clang-format off
    {'\\', "\\textbackslash{}"}, {'{', "\\{"}, {'}', "\\}"}, {'%', "\\%"}, {'$', "\\$"}, {'&', "\\&"}, {'#', "\\#"},
    {'_', "\\_"}, {'~', "\\textasciitilde{}"}, {'^', "\\textasciicircum{}"}, {'<', "\\textless{}"},
    {'>', "\\textgreater{}"}, {'|', "\\textbar{}"}, {'`', "\\texttt{\\char18}"}, {'"', "\\texttt{\\char34}"},
    {'[', "{[}"}, {'*', "{*}"}, {U'\u00a0', "~"}, {U'–', "\\textendash{}"}, {U'—', "\\textemdash{}"},
    {U'‘', "{`}"}, {U'’', "{'}"}, {U'“', "{``}"}, {U'”', "{''}"}, {U'…', "\\ldots{}"}};

const std::map<char32_t, std::string_view> latex_symbols{
    {U'α', "\\alpha"}, {U'β', "\\beta"}, {U'γ', "\\gamma"}, {U'δ', "\\delta"}, {U'ε', "\\varepsilon"},
    {U'ϵ', "\\epsilon"}, {U'ζ', "\\zeta"}, {U'η', "\\eta"}, {U'θ', "\\theta"}, {U'ι', "\\iota"}, {U'κ', "\\kappa"},
    {U'λ', "\\lambda"}, {U'μ', "\\mu"}, {U'µ', "\\mu"}, {U'ν', "\\nu"}, {U'ξ', "\\xi"}, {U'ο', "o"}, {U'π', "\\pi"},
    {U'ρ', "\\rho"}, {U'ς', "\\varsigma"}, {U'σ', "\\sigma"}, {U'τ', "\\tau"}, {U'υ', "\\upsilon"},
    {U'φ', "\\varphi"}, {U'ϕ', "\\phi"}, {U'χ', "\\chi"}, {U'ψ', "\\psi"}, {U'ω', "\\omega"}, {U'Γ', "\\Gamma"},
    {U'Δ', "\\Delta"}, {U'Θ', "\\Theta"}, {U'Λ', "\\Lambda"}, {U'Ξ', "\\Xi"}, {U'Π', "\\Pi"}, {U'Σ', "\\Sigma"},
    {U'Υ', "\\Upsilon"}, {U'Φ', "\\Phi"}, {U'Ψ', "\\Psi"}, {U'Ω', "\\Omega"},
    {U'×', "\\times"}, {U'÷', "\\div"}, {U'±', "\\pm"}, {U'−', "-"}, {U'·', "\\cdot"}, {U'°', "^\\circ"},
    {U'≤', "\\leq"}, {U'≥', "\\geq"}, {U'≠', "\\neq"}, {U'≈', "\\approx"}, {U'→', "\\rightarrow"},
    {U'∞', "\\infty"}, {U'√', "\\surd"}, {U'∇', "\\nabla"}, {U'∂', "\\partial"}, {U'ℓ', "\\ell"},
    {U'⁺', "^+"}, {U'⁻', "^-"}};
// clang-format on

// A character of valid UTF-8, which is removed from the text.
std::pair<char32_t, std::string_view> take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto ones = static_cast<unsigned>(std::countl_one(lead));
  const std::string_view bytes = text.substr(0, std::max(ones, 1U));
  text.remove_prefix(bytes.size());
  char32_t code = lead & (0x7fU >> ones);
  for (const unsigned char byte : bytes.substr(1)) code = code << 6U | (byte & 0x3fU);
  return {code, bytes};
}

// The letters that LaTeX's default fonts have, or can build with an accent.
bool is_latin(char32_t code) {
  constexpr std::u32string_view lacking = U"ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
  return code < 0x7f || (code >= 0xc0 && code < 0x180 && lacking.find(code) == std::u32string_view::npos);
}

double glyph_width(char32_t code) {
  const auto among = [&](std::u32string_view set) { return set.find(code) != std::u32string_view::npos; };
  if (among(U" .,:;'!()[]-fijlrst")) return 0.75;
  if (among(U"mwMW%@&#+=<>")) return 1.8;
  return (code >= 'A' && code <= 'Z') || code > 0x7f ? 1.5 : code >= 'a' ? 1.05 : 1;
}

LatexLine glyph_of(char32_t code, std::string_view bytes) {
  if (const auto command = latex_commands.find(code); command != latex_commands.end())
    return {std::string(command->second), glyph_width(code)};
  if (const auto symbol = latex_symbols.find(code); symbol != latex_symbols.end())
    return {fmt::format("\\ensuremath{{{}}}", symbol->second), 1.6};
  if (const std::size_t at = std::u32string_view(U"₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹").find(code);
      at != std::u32string_view::npos)
    return {fmt::format("\\ensuremath{{{}{}}}", at < 10 ? '_' : '^', at % 10), 1};
  if (is_latin(code)) return {std::string(bytes), glyph_width(code)};
  return {fmt::format("\\slalomchar{{{}}}{{{:04X}}}", bytes, static_cast<std::uint32_t>(code)), 10};
}

void extend(LatexLine& line, const LatexLine& more) {
  // Two hyphens or apostrophes would make a ligature.
  for (const char letter : {'-', '\''})
    if (line.markup.ends_with(letter) && more.markup.starts_with(letter)) line.markup += "{}";
  line.markup += more.markup;
  line.width += more.width;
}

}  // namespace

std::vector<LatexLine> latex_lines(std::string_view text, double width) {
  const std::string valid = one_line(text);
  std::vector<LatexLine> lines(1);
  LatexLine word;
  const auto end_word = [&] {
    if (lines.back().width > 0 && lines.back().width + word.width > width) lines.emplace_back();
    extend(lines.back(), word);
    word = {};
  };
  for (std::string_view rest = valid; !rest.empty();) {
    const auto [code, bytes] = take_character(rest);
    const LatexLine glyph = glyph_of(code, bytes);
    if (word.width + glyph.width > width) end_word();
    extend(word, glyph);
    const bool in_number = code == '-' && !rest.empty() && rest.front() >= '0' && rest.front() <= '9';
    if (std::u32string_view(U" ,:-").find(code) != std::u32string_view::npos && !in_number) end_word();
  }
  end_word();
  return lines;
}

std::string latex_text(std::string_view text) { return latex_lines(text, HUGE_VAL).front().markup; }

std::string latex_definitions(std::string_view markup) {
  if (markup.find("\\slalomchar") == std::string_view::npos) return "";
  return "% pdfLaTeX prints the code of a letter that its default fonts lack. If yours have it, define this "
         "as #1.\n"
         "\\providecommand{\\slalomchar}[2]{\\ifdefined\\Umathcode#1\\else{[}U+#2]\\fi}\n";
}

}  // namespace slalom::report
