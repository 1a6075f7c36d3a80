#include "reports/automaton_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "text/display.hpp"

namespace referee::reports {
namespace {

constexpr std::size_t kMostStatesDrawn = 40;

std::string digits_text(std::size_t letter, const patterns::AutomatonDrawing& automaton) {
  if (!automaton.letters.empty()) return automaton.letters[letter];
  std::string digits;
  for (; digits.size() < automaton.variables.size(); letter /= automaton.radix)
    digits += fmt::format("{:x}", letter % automaton.radix);
  return digits;
}

}  // namespace

std::string automaton_summary(const patterns::Finding& finding) {
  const patterns::AutomatonDrawing& automaton = finding.automaton;
  const bool gives_number = finding.aim.subject == patterns::Subject::grundy;
  return fmt::format("{} {}an automaton of {} {} {}{}", lead_in(finding),
                     gives_number ? "what " : "", text::counted(automaton.answers.size(), "state"),
                     gives_number ? "makes of" : "accepts", fmt::join(automaton.variables, ", "),
                     automaton.letters.empty() ? " in " + automaton.numeration : "");
}

std::string automaton_text(const patterns::Finding& finding) {
  const patterns::AutomatonDrawing& automaton = finding.automaton;
  const std::size_t states = automaton.answers.size();
  const std::size_t letters = automaton.next.size() / states;
  const bool gives_number = finding.aim.subject == patterns::Subject::grundy;
  const auto is_dead = [&](std::size_t state) {
    return !gives_number && automaton.answers[state] == 0 &&
           std::ranges::count(std::span(automaton.next).subspan(state * letters, letters), state) ==
               static_cast<std::ptrdiff_t>(letters);
  };
  std::string text = fmt::format("formula: {}\n", automaton_summary(finding));
  if (states > kMostStatesDrawn)
    return text + "  --json has its arrows, and the formula that runs it\n";
  text +=
      fmt::format("  From state 0 it reads {}. {}\n",
                  !automaton.letters.empty()       ? "an item at a time"
                  : automaton.variables.size() > 1 ? "a digit of each at a time, highest first"
                                                   : "a digit at a time, highest first",
                  gives_number ? "The value is that of the last state."
                               : "It accepts in ((a state)), and rejects where there is no arrow.");
  for (std::size_t state = 0; state < states; ++state) {
    if (is_dead(state)) continue;
    std::map<std::size_t, std::vector<std::string>> arrows;
    for (std::size_t letter = 0; letter < letters; ++letter) {
      const std::size_t target = automaton.next[state * letters + letter];
      if (!is_dead(target)) arrows[target].push_back(digits_text(letter, automaton));
    }
    const int answer = automaton.answers[state];
    text += fmt::format("  {:^8}", gives_number  ? fmt::format("({}) = {}", state, answer)
                                   : answer != 0 ? fmt::format("(({}))", state)
                                                 : fmt::format("({})", state));
    for (const auto& [target, digits] : arrows)
      text += fmt::format("  --{}-> {}", fmt::join(digits, ","), target);
    text += '\n';
  }
  return text;
}

}  // namespace referee::reports
