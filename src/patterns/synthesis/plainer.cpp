#include "patterns/synthesis/plainer.hpp"

#include <algorithm>

namespace referee::patterns::synthesis {
namespace {

constexpr Effort kForPart{3000, 192, {0, 3'000'000}, 3, true};
constexpr int kMostPartsTried = 10;
constexpr int kAllowanceForPlain = 8;
constexpr std::size_t kShortText = 32;

std::size_t size_in_writing(const Term& term) {
  const std::string text = term.text();
  std::size_t marks = 0;
  for (std::size_t at = 0; (at = text.find(kLoopMark, at)) != std::string::npos; ++at) ++marks;
  return text.size() - marks * kLoopMark.size() -
         2 * static_cast<std::size_t>(std::ranges::count(text, '('));
}

bool is_plain(const Term& term) {
  if (term.primitive() == nullptr) return size_in_writing(term) <= kShortText;
  return term.primitive()->is_plain() && std::ranges::all_of(term.operands(), is_plain);
}

class Rewording {
 public:
  explicit Rewording(rules::Budget& budget) : budget_(budget) {}

  /// The task has the examples that reach the term.
  Term of(const Term& term, const Task& task) {
    if (is_plain(term) || task.size() == 0) return term;
    if (const Term whole =
            is_list(term.sort()) || term.sort() == Sort::character ? Term() : equal_to(term, task))
      return whole;
    if (term.primitive() == nullptr) return term;
    std::vector<Term> operands = term.operands();
    const bool chooses = operands.size() == 3;
    const Column taken = chooses ? operands[0].on(task.rows) : Column();
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const auto reaches = [&](std::size_t place) {
        return !chooses || index == 0 || taken.values[place] == (index == 1 ? 1 : 0);
      };
      operands[index] = of(operands[index], task.where(reaches));
    }
    return Term::call(*term.primitive(), std::move(operands));
  }

 private:
  Term equal_to(const Term& term, Task task) {
    task.answers = term.on(task.rows).values;
    task.sort = term.sort();
    if (++tried_ > kMostPartsTried || std::ranges::count(task.answers, kNone) > 0 ||
        task.information() < 4 * term.length())
      return {};
    std::erase_if(task.seeds, [&](const Term& seed) { return seed.text() == term.text(); });
    Desk desk{budget_, term.length() + kAllowanceForPlain};
    const Term found = enumerated(task, kForPart, desk).formula;
    return found && size_in_writing(found) <
                        size_in_writing(term) + (term.primitive() != nullptr ? 8 : 0)
               ? found
               : Term();
  }

  rules::Budget& budget_;
  int tried_ = 0;
};

}  // namespace

Term made_plainer(const Term& formula, const Task& task, rules::Budget& budget) {
  return Rewording(budget).of(formula, task);
}

}  // namespace referee::patterns::synthesis
