#pragma once

#include <functional>
#include <string>

#include "search/engine.hpp"

namespace referee::search {

/// Writes the judge's output for a case: its `output` statements, or else the default line.
class Report {
 public:
  /// Thrown at a question while `may_search` is off.
  struct NeedsSearch {};

  /// All must outlive it. `game`, if not null, is the engine's with another output.
  Report(Engine& engine, rules::Budget& budget, const rules::Game* game = nullptr);

  /// Whole lines, each with its end. The engine is bound to the case.
  [[nodiscard]] std::string lines(const format::Case& asked);
  /// Of a number or a condition that could stand in `output`.
  [[nodiscard]] Int128 value_of(const rules::Expr& item, const format::Case& asked);

  bool may_search = true;

  /// Hears of each question, and its answer as `output` would print it.
  std::function<void(const rules::Expr& question, const Position& about, const std::string& answer)>
      on_question;

 private:
  void bind(const format::Case& asked);
  /// Valid until the next question.
  [[nodiscard]] const Position& position_in(const rules::Code& question);
  /// False unless a finished table has the answer at hand.
  [[nodiscard]] bool recall(Topic topic, const rules::Code& question, Int128& known);
  [[nodiscard]] rules::Word answer(const rules::Code& question);
  void print(const rules::Expr& item, std::string& text, bool& is_first);
  [[nodiscard]] std::string word_for(rules::Outcome for_opener) const;

  Engine& engine_;
  const rules::Game& game_;
  rules::Evaluator evaluator_;
  rules::PositionMaker positions_;
  std::optional<Position> opening_;
  Position asked_;
  std::vector<Int128> asked_part_;
  std::optional<rules::Outcome> known_opening_outcome_;
  std::uint64_t case_number_ = 0;
};

}  // namespace referee::search
