#include "patterns/proof/words/word_proof.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "patterns/proof/words/coding.hpp"
#include "patterns/synthesis/term.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

/// Its letters are those that are read, and it starts after the code's leading 1.
automata::Automaton reader_of_words(const AutomatonDrawing& of_codes, const WordCoding& coding,
                                    rules::Budget& budget) {
  const auto after = [&](automata::StateId state, std::ptrdiff_t digit) {
    return of_codes.next[static_cast<std::size_t>(std::ptrdiff_t{state} * of_codes.radix + digit)];
  };
  return automata::explored(
      static_cast<int>(coding.letters_read.size()), 1, after(0, 1),
      [&](automata::StateId state, const std::vector<int>& read) {
        return after(state, std::ranges::find(coding.letters, coding.letters_read[read[0]]) -
                                coding.letters.begin());
      },
      [&](automata::StateId state) { return of_codes.answers[state]; }, budget);
}

std::string formula_for(const automata::Automaton& machine, const std::string& word,
                        const std::vector<std::string>& letters) {
  std::string digit = fmt::to_string(letters.size() - 1);
  for (std::size_t index = letters.size() - 1; index-- > 0;)
    digit = fmt::format("$c == {} ? {} : {}", letters[index], index, digit);
  const std::vector<std::size_t> accepting = machine.accepting();
  if (accepting.empty()) return "false";
  return synthesis::with_loop_marks(fmt::format(
      "scan([{}][{} * $s + ({})] for $c in {} from $s = 0)[-1] in {{{}}}",
      fmt::join(machine.next, ", "), letters.size(), digit, word, fmt::join(accepting, ", ")));
}

}  // namespace

std::optional<WordAnswer> learn_lost_words(const rules::Game& game, const Aim& aim,
                                           Persistence persistence, rules::Budget& budget) {
  const std::optional<Summary> summary =
      aim.subject == Subject::losing ? summary_of(game, aim, nullptr) : std::nullopt;
  const std::optional<WordCoding> coding = summary ? coding_of(*summary, budget) : std::nullopt;
  const std::optional<Theorem> theorem =
      coding ? theorem_for(coding->game, {}, nullptr) : std::nullopt;
  if (!theorem) return std::nullopt;
  const Learning learning = learn_values(*theorem, coding->game, persistence, budget);
  std::optional<AutomatonAnswer> answer =
      learning.values ? answer_from(*theorem, *learning.values, budget) : std::nullopt;
  if (!answer) return std::nullopt;

  const rules::Variable& word = game.variables[summary->lists[0].named->slot];
  const auto spelled = [&](const std::vector<Int128>& letters) {
    std::vector<std::string> texts;
    texts.reserve(letters.size());
    for (const Int128 each : letters)
      texts.push_back(literal_text(rules::Value(each), word.type.item()));
    return texts;
  };
  const std::vector<std::string> letters = spelled(coding->letters_read);
  const automata::Automaton machine = reader_of_words(answer->drawing, *coding, budget);
  const std::string read = coding->is_reversed ? "reversed(" + word.name + ")" : word.name;
  answer->drawing = {"", machine.radix, {read}, machine.next, machine.labels, letters};
  answer->formula = formula_for(machine, read, letters);
  // The domain holds every code that is read, and automata take no bound so large.
  answer->proof.for_all_values = true;
  answer->proof.method = "induction, decided by automata over words of any length";
  answer->mona = fmt::format(
      "# A word is a number: a 1, and then a digit for each item, from the {}. From 0 up, the\n"
      "# digits stand for the values {}.\n{}",
      coding->is_reversed ? "last" : "first", fmt::join(coding->letters, ", "), answer->mona);
  return WordAnswer{std::move(*answer),
                    synthesis::with_loop_marks(fmt::format("all($c in {{{}}} for $c in {})",
                                                           fmt::join(letters, ", "), word.name))};
}

}  // namespace referee::patterns
