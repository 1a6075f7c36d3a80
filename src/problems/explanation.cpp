#include "problems/explanation.hpp"

#include <fmt/format.h>

#include "text/display.hpp"

namespace referee::problems {
namespace {

figures::Figure titled(const Explanation& explanation, const std::string& lead) {
  const std::string& answer = explanation.answer;
  figures::Figure figure = explanation.figure;
  figure.title = fmt::format(
      "{} {}", lead, answer.find('\n') == std::string::npos ? answer : text::on_one_line(answer));
  return figure;
}

}  // namespace

std::string Explanation::text(std::uint64_t case_number, bool with_colour) const {
  return to_terminal(titled(*this, fmt::format("Case {}:", case_number)), with_colour);
}

std::string Explanation::svg(const std::string& title) const {
  return to_svg(titled(*this, title + (title.ends_with('?') ? "" : ":")));
}

}  // namespace referee::problems
